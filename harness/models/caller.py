"""Getting one model's answer to a question: from the calls already made, or else by calling."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field

from bj_bench.engine import InputError
from bj_bench.engine.text import counted, printable

from ..core.calls import MAX_KEPT, Call, CallLimits, ModelFigures, position_id, shortened
from ..entrants.entrant import Entrant
from ..entrants.model import Model, Question
from ..runtime.protocol import FaultCause
from .endpoint import Endpoint
from .prompts import Prompter
from .replies import correction, fault_of, move_of, read_answer, without_thinking

ATTEMPTS = 3


class OutOfCallsError(InputError):
    """A model has reached `limits.calls`."""


@dataclass
class CallBook:
    """The calls of one stage of a run. All of its models share this."""

    prompter: Prompter
    keep: Callable[[Call], None]  # stores a new call
    known: dict[tuple[str, int, str, int], Call] = field(default_factory=dict)
    closed: bool = False  # no more calls may begin


class Caller:
    """Any thread may use a caller. It serves all the stages of a run, which share its limit."""

    def __init__(self, entrant: Entrant, limits: CallLimits) -> None:
        assert isinstance(entrant.player, Model)
        self.name, self.model, self._limit = entrant.name, entrant.player, limits.calls
        self.spent = ModelFigures()  # in the whole run, whether or not the decks count
        self._endpoint = Endpoint(self.model, entrant.params, limits.call_seconds)
        self._begun = 0
        self._counting = threading.Lock()
        # The other slots open once a call has worked, so a wrong key or name costs only one.
        self._slots, self._unopened = threading.Semaphore(1), self.model.concurrency - 1

    def recall(self, calls: Iterable[Call], book: CallBook) -> None:
        """Take this model's calls from those that were made before the run was resumed."""
        own = [call for call in calls if call.player == self.name]
        book.known |= {(self.name, e.deck, e.position, e.attempt): e for e in own}
        self.spent, self._begun = self.spent.plus(own), self._begun + len(own)

    def answer(self, question: Question, book: CallBook) -> tuple[int | FaultCause, list[Call]]:
        """Return a move or the cause of a fault, with the calls that it took."""
        view, calls = question.view, list[Call]()
        for attempt in range(1, ATTEMPTS + 1):
            call = book.known.pop((self.name, question.deck, position_id(view), attempt), None)
            if call is None:
                if calls:
                    prompt: str | FaultCause = correction(calls[-1], view)
                else:
                    prompt = book.prompter.prompt(self.model, question)
                if isinstance(prompt, FaultCause):
                    return prompt, calls
                with self._slots:
                    call = self._call(question, calls, prompt, book)
            calls.append(call)
            if call.answer is not None:
                return move_of(call.answer), calls
            if call.problem == "rejected_prompt":
                break
        return fault_of(calls[-1], view), calls

    def close(self) -> None:
        self._endpoint.close()

    def _call(self, question: Question, earlier: list[Call], prompt: str, book: CallBook) -> Call:
        self._take_from_limit(book)
        messages = []
        for each in earlier:
            reply = without_thinking(each.reply) or "(no answer)"
            messages += [_message("user", each.prompt), _message("assistant", reply)]
        began = time.monotonic()
        try:
            completion = self._endpoint.complete([*messages, _message("user", prompt)])
        except InputError:
            book.closed = True
            raise
        answer, problem = read_answer(completion, question.view)
        call = Call(
            player=self.name,
            deck=question.deck,
            round=len(question.view.history) + 1,
            question=question.kind,
            position=position_id(question.view),
            attempt=len(earlier) + 1,
            prompt=prompt,
            reply=shortened(completion.text, MAX_KEPT),
            reasoning=shortened(completion.reasoning, MAX_KEPT),
            answer=answer,
            problem=problem,
            input_tokens=completion.input_tokens,
            output_tokens=completion.output_tokens,
            seconds=round(time.monotonic() - began, 3),
        )
        book.keep(call)
        with self._counting:
            self.spent = self.spent.plus([call])
            if self._unopened:
                self._slots.release(self._unopened)
                self._unopened = 0
        return call

    def _take_from_limit(self, book: CallBook) -> None:
        with self._counting:
            if book.closed:
                raise CancelledError
            if self._begun >= self._limit:
                raise OutOfCallsError(
                    f"{printable(self.name)} has reached its limit of "
                    f"{counted(self._limit, 'call')}; raise `calls` under `limits` to go on"
                )
            self._begun += 1


def _message(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}
