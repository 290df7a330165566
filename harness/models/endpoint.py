"""One model at an endpoint that speaks OpenAI's chat completions. Only this file handles a key."""

import json
import os
import re
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.text import printable

from ..core.secrets import redacted
from ..entrants.model import Model

RETRIES = 5  # the client waits about 15 seconds in all, or as long as the endpoint asks
_MOST_BYTES = 8 * 2**20  # of a response
_MOST_QUOTED = 500  # characters of an error
_BAD_PROMPT = r"(?i)context.(length|size|window)|prompt is too long|content.filter|invalid_prompt"


class Completion(NamedTuple):
    text: str
    reasoning: str = ""
    problem: str | None = None  # a fault's code, if the endpoint says that the text is no answer
    input_tokens: int = 0
    output_tokens: int = 0


def key_of(model: Model) -> str:
    """Read a model's key. A server that needs none is still sent a word, as the client insists."""
    if (name := model.key_variable) is None:
        return "none"
    key = os.environ.get(name, "").strip()
    if not re.fullmatch(r"[!-~]+", key):
        # A name that does not look like a variable's may be a key that was pasted in.
        variable = name if re.fullmatch(r"[A-Z]+(_[A-Z0-9]+)*", name) else "in `api_key_env`"
        raise InputError(
            f"{printable(model.name)}: the environment variable {variable} holds no key; set it, "
            "or for a server that needs none, give `base_url` and no `api_key_env`"
        )
    return key


class Endpoint:
    def __init__(self, model: Model, params: dict[str, Any], seconds: float) -> None:
        try:
            import openai
        except ImportError as error:
            raise InputError(f"a model needs bj-bench's extra [llm]: {error}") from None
        self._model, self._params, self._seconds = model, params, seconds
        self._client = openai.OpenAI(
            api_key=(key := key_of(model)),
            base_url=model.base_url,
            max_retries=RETRIES,
            timeout=openai.Timeout(seconds, connect=min(seconds, 10)),
            http_client=openai.DefaultHttpxClient(event_hooks={"response": [self._bound]}),
        )
        self._headers: dict[str, Any] = {}
        if model.base_url:  # the headers that the client takes from the environment are OpenAI's
            custom = re.findall(r"(?m)^\s*(\S+?)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""))
            names = "OpenAI-Organization", "OpenAI-Project", *custom
            self._headers = {n: openai.Omit() for n in names if n.lower() != "authorization"}
            self._headers["Authorization"] = f"Bearer {key}"

    def complete(self, messages: list[dict[str, str]]) -> Completion:
        """Make one call, with the client's retries. Raise `InputError` if it gets no reply."""
        import openai

        body = {**self._params, "model": self._model.name, "messages": messages}
        try:
            text = self._client.post(
                "/chat/completions", body=body, cast_to=str, options={"headers": self._headers}
            )
        except openai.APIStatusError as error:
            status, words = error.status_code, self._words(error.body)
            is_bad_prompt = status == 413 or (status == 400 and re.search(_BAD_PROMPT, str(error)))
            if is_bad_prompt and self._model.has_own_prompt:
                return Completion(words, problem="rejected_prompt")
            if status in (408, 409, 429) or status >= 500:
                raise self._failure(f"still answers {status} after retries: {words}") from None
            raise self._failure(
                f"answers {status}: {words}\ncheck the key, `base_url`, `model` and `params`; "
                "after a change to either of the last two, start again in place of resuming"
            ) from None
        except (openai.APIConnectionError, TimeoutError) as error:
            cause = error.__cause__ or error
            if isinstance(error, openai.APITimeoutError) or isinstance(cause, TimeoutError):
                limit = f"{self._seconds:g} s (limits.call_seconds)"
                raise self._failure(f"timed out, with no reply in {limit}") from None
            words = self._words(str(cause))
            raise self._failure(f"cannot be reached: {words}; is its server running?") from None
        try:
            return self._completion(json.loads(text))
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError):
            raise self._failure(f"sent no chat completion: {self._words(text)}") from None

    def close(self) -> None:
        self._client.close()

    def _completion(self, body: Any) -> Completion:
        choice, usage = body["choices"][0], body.get("usage") or {}
        message, ending = choice["message"], choice.get("finish_reason")
        if ending == "error":
            raise ValueError("a gateway has reported an outage with the status 200")
        text, refusal = message.get("content") or "", message.get("refusal")
        if isinstance(text, list):
            text = "".join(part["text"] for part in text if part["type"] == "text")
        is_refused = refusal or ending == "content_filter"
        return Completion(
            self._safe(refusal or text),
            self._safe(str(message.get("reasoning_content") or message.get("reasoning") or "")),
            "refused_reply" if is_refused else "cut_off_reply" if ending == "length" else None,
            *(int(usage.get(name) or 0) % 2**32 for name in ("prompt_tokens", "completion_tokens")),
        )

    def _bound(self, response: Any) -> None:
        """Limit the size and time of a response's body, which the client would read for ever."""
        read, deadline = response.iter_bytes, time.monotonic() + self._seconds

        def within_limits() -> Iterator[bytes]:
            room = _MOST_BYTES
            for chunk in read():
                if time.monotonic() > deadline:
                    raise TimeoutError
                yield chunk[:room]
                if (room := room - len(chunk)) <= 0:
                    response.close()
                    return

        response.iter_bytes = within_limits

    def _safe(self, text: str) -> str:
        """Remove the key, which an endpoint may echo, and whatever is not valid Unicode."""
        variables = filter(None, [self._model.key_variable])
        return redacted(text.encode(errors="replace").decode(), variables)

    def _words(self, error: object) -> str:
        words = error.get("message", error) if isinstance(error, dict) else error
        return printable(self._safe(str(words or "(no words)").replace("\\/", "/"))[:_MOST_QUOTED])

    def _failure(self, what: str) -> InputError:
        address = self._client.base_url.copy_with(userinfo=b"", query=None)
        return InputError(f"{printable(self._model.name)} at {self._safe(str(address))} {what}")
