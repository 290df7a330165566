"""The parts of a table that are not played, so that its author can be told."""

import re

from bj_bench.engine.errors import quoted
from bj_bench.engine.text import some_of

from .rows import ChartError, ChartRow
from .words import NO, YES, preferences

_AN_ORDER = re.compile(
    r"\b(?:always|never|except|unless|insur[ea]|bet\b|true count)"
    r"|(?<!dealer )(?<!must )\b(?:split|double|surrender|hit|stand)"
    r" (?:on |with |hard |soft |pairs? |of )*(?:\d|aces|eights|a\b)"
)
_DEFINITION = re.compile(r"\b([a-z]{1,3}) ?[=:] ?([a-z]+)")
_A_COUNT = re.compile(r"count|^[tr]c$|^index$|hi.?lo")


class Unused:
    def __init__(self) -> None:
        self._columns: dict[str, None] = {}
        self._orders: list[str] = []

    @property
    def count_column(self) -> str | None:
        """The name of a column that seems to make moves depend on a count of the cards."""
        return next(filter(_A_COUNT.search, self._columns), None)

    def add_column(self, name: str) -> None:
        self._columns[name] = None

    def add_text(self, row: ChartRow) -> None:
        """Look at a title, a key or a remark, in case it says how to play."""
        text = " ".join(filter(None, row.cells))[:500]
        for code, meaning in _DEFINITION.findall(text):
            refuse_redefinition(code, meaning, row)
        if _AN_ORDER.search(text):
            self._orders.append(text)

    def notes(self) -> list[str]:
        notes = []
        if names := [quoted(each) if each else "one with no heading" for each in self._columns]:
            notes.append(f"These columns of the chart are not used: {some_of(names)}.")
        if orders := [quoted(each, 60) for each in self._orders]:
            notes.append(f"Only the chart's cells are played, and not its text {some_of(orders)}.")
        return notes


def refuse_redefinition(code: str, meaning: str, row: ChartRow) -> None:
    """Refuse a key that gives a code another meaning than it is played with."""
    played, meant = preferences(code), preferences(meaning)
    if played and meant and meant[0] not in played and not {YES, NO} & {*played, *meant}:
        problem = f"{quoted(code)} means {played[0]}, not {quoted(meaning)}"
        raise ChartError(f"{problem}; write those cells as words", row.place)
