"""The records of a language model's calls."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bj_bench.engine import View
from bj_bench.engine.text import printable_lines

MAX_KEPT = 20_000  # characters of a reply, and of its reasoning


class CallLimits(NamedTuple):
    """These limits change no result, so a run may be resumed under others."""

    calls: int = 10_000  # for each model, in the whole run
    call_seconds: float = 600


@dataclass(frozen=True, kw_only=True)
class Call:
    """One request to a language model, with its reply. It is a line of `calls.jsonl`."""

    player: str
    deck: int
    round: int
    question: str  # "decide", "bet" or "insure"
    position: str  # tells the questions of one game apart
    attempt: int  # 1, or more for a re-ask
    prompt: str  # the request's last message
    reply: str
    reasoning: str
    answer: str | None  # None if the reply named none
    problem: str | None  # why it named none, as a fault's code
    input_tokens: int
    output_tokens: int
    seconds: float

    def is_about(self, view: View) -> bool:
        """Whether this call asked about a view of the same game."""
        return self.position == position_id(view)

    def said(self, most: int = MAX_KEPT) -> str:
        """Return any reasoning and the reply, labelled, with control characters spelled out."""
        label = (
            "reply" + " on the bet" * (self.question == "bet") + " to a re-ask" * (self.attempt > 1)
        )
        parts = {"reasoning": self.reasoning.strip(), label: self.reply.strip() or "(empty)"}
        lines = (f"{name}: {shortened(text, most)}" for name, text in parts.items() if text)
        return printable_lines("\n".join(lines))


@dataclass(frozen=True)
class ModelFigures:
    """What a language model used on the decks that count, and its costliest habits."""

    calls: int = 0
    reasks: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    habits: list[str] = field(default_factory=list)

    def plus(self, calls: Iterable[Call]) -> "ModelFigures":
        """Return these figures with more calls counted in."""
        calls = list(calls)
        return ModelFigures(
            self.calls + len(calls),
            self.reasks + sum(each.attempt > 1 for each in calls),
            self.input_tokens + sum(each.input_tokens for each in calls),
            self.output_tokens + sum(each.output_tokens for each in calls),
        )


class Spending(NamedTuple):
    """The calls that a model has made so far in a run."""

    player: str
    calls: int
    tokens: int
    forecast: str  # a sentence that says how many calls to expect


OnCalls = Callable[[list[Spending]], object]


def position_id(view: View) -> str:
    """Name a point in a game by all that has been shown, and by the actions on offer."""
    return hashlib.sha256(view._log + " ".join(view.actions).encode()).hexdigest()[:16]


def shortened(text: str, most: int) -> str:
    """Cut the middle from a long reply, as its answer comes last."""
    return text if len(text) <= most else f"{text[: most // 2]} [...] {text[-(most // 2) :]}"
