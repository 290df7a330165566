"""Filling in a prompt's template.

Jinja's sandbox keeps a template from files and variables, but lets it take any time and memory.
So one that is not ours is filled in by a worker process, which is ended if it passes a limit.
"""

import os
import threading
import traceback
from collections.abc import Callable
from functools import lru_cache, partial

import jinja2
import psutil
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..core.limits import TICK, Limits, Usage
from ..entrants.model import Model, Question, shipped_templates
from ..runtime.protocol import MAX_MESSAGE, FaultCause
from ..workers.worker import Worker
from .replies import answers_on_offer

MAX_PROMPT = 50_000  # characters
_REMEDY = "look for an endless loop or a huge value in the template"


class Prompter:
    """Makes the prompts of all of a run's models. Any thread may use it."""

    def __init__(self, metric: str, limits: Limits) -> None:
        self._metric, self._limits = metric, limits
        self._lock = threading.Lock()
        self._worker: Worker | None = None

    def flaw_in(self, model: Model) -> FaultCause | None:
        """Return why a model's template cannot be compiled, if it cannot."""
        found = self._outcome(model, partial(_compile, model.template))
        return found if isinstance(found, FaultCause) else None

    def prompt(self, model: Model, question: Question) -> str | FaultCause:
        return self._outcome(model, partial(_fill, model.template, question, self._metric))

    def close(self) -> None:
        with self._lock:
            self._stop_worker()

    def _outcome(self, model: Model, task: Callable[[], str]) -> str | FaultCause:
        if not model.has_own_prompt:
            return task()
        with self._lock:
            if self._worker is None:
                self._worker = Worker(0)
                self._worker.pipe.send(_prepare_worker)
                self._process = psutil.Process(self._worker.pipe.recv())
            is_spent = True
            try:
                before = self._used()
                self._worker.pipe.send(partial(_explained, task))
                while not self._worker.pipe.poll(TICK):
                    if overrun := self._overrun(before):
                        return overrun.with_remedy(_REMEDY)
                found: str | FaultCause = self._worker.pipe.recv()
                is_spent = self._used().memory_mb > self._limits.memory_mb
                return found
            except (EOFError, OSError, psutil.Error):
                return FaultCause("crash", "exited", "its prompt crashed").with_remedy(_REMEDY)
            finally:
                if is_spent:
                    self._stop_worker()

    def _used(self) -> Usage:
        seconds, size = sum(self._process.cpu_times()[:2]), self._process.memory_info().rss
        return Usage(seconds=seconds, memory_mb=size / 2**20)

    def _overrun(self, before: Usage) -> FaultCause | None:
        now, limits = self._used(), self._limits
        if now.memory_mb - before.memory_mb > limits.memory_mb:
            message = f"its prompt took over {limits.memory_mb} MB (limits.memory_mb)"
            return FaultCause("memory", "large_prompt", message)
        if now.seconds - before.seconds > limits.deck_seconds:
            message = f"its prompt took over {limits.deck_seconds:g} s (limits.deck_seconds)"
            return FaultCause("time", "slow_prompt", message)
        return None

    def _stop_worker(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None


def _prepare_worker() -> int:
    os.environ.clear()
    return os.getpid()


@lru_cache(maxsize=1024)
def _template(source: str) -> jinja2.Template:
    environment = ImmutableSandboxedEnvironment(
        loader=jinja2.DictLoader(shipped_templates()),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.from_string(source)


def _compile(source: str) -> str:
    _template(source)
    return ""


def _fill(source: str, question: Question, metric: str) -> str:
    view, text = question.view, ""
    for part in _template(source).generate(
        view=view, question=question.kind, answers=answers_on_offer(view), metric=metric
    ):
        if len(text := text + part) > MAX_PROMPT:
            raise ValueError(f"the text is longer than {MAX_PROMPT:,} characters")
    if not text.strip():
        raise ValueError("the text is empty")
    return text.strip().encode(errors="replace").decode()


def _explained(task: Callable[[], str]) -> str | FaultCause:
    try:
        return task()
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [each.lineno for each in frames if each.filename in ("<template>", "<unknown>")]
        place = f" on line {lines[0]}" if lines else ""
        message = f"its prompt failed{place}: {type(error).__name__}: {error}"[:MAX_MESSAGE]
        return FaultCause("exception", "broken_prompt", message).with_remedy("correct the template")
