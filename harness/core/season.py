"""Standings over time. A history file holds each `RunRecord`, with its fields under these names."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple, Self

Status = Literal["ranked", "peeking", "disqualified", "did_not_play"]
SameEntry = Callable[[str, str], bool]  # takes an earlier hash and the present one

MOST_RUNS = 100  # the most of a season's runs that one run's results hold


class _Figures(NamedTuple):
    place: int
    score: float
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class PlayerRecord:
    name: str
    sha256: str  # the entry's hash; empty if nothing was handed in
    params_sha256: str  # empty if the player had no parameters
    status: Status
    place: int | None  # this and the fields below are None unless the player was ranked
    score: float | None
    low: float | None
    high: float | None

    def __post_init__(self) -> None:
        if self.status == "ranked" and not self._figures():
            raise ValueError("a ranked player needs a place, a score, a low and a high")

    @property
    def has_entry(self) -> bool:
        return bool(self.sha256) or self.status != "did_not_play"

    def _figures(self) -> _Figures | None:
        if self.place is None or self.score is None or self.low is None or self.high is None:
            return None
        return _Figures(self.place, self.score, self.low, self.high)


@dataclass(frozen=True, kw_only=True)
class RunRecord:
    id: str
    date: str  # when it began, such as "2026-03-01T09:30:00Z"
    name: str
    conditions: dict[str, Any]  # scores compare only between runs in which these are equal
    decks: int
    players: list[PlayerRecord]

    def __post_init__(self) -> None:
        datetime.fromisoformat(self.date)
        if len({player.name for player in self.players}) < len(self.players):
            raise ValueError("two players have one name")


@dataclass(frozen=True)
class Movement:
    """What has happened to a player since the last run in which it had an entry."""

    entry: Literal["new", "changed", "same", "missing"]
    # The places and the score gained are None unless the player was ranked in both runs.
    places: int | None = None
    difference: float | None = None
    outcome: Literal["better", "worse", "undecided"] = "undecided"

    @classmethod
    def between(
        cls, before: PlayerRecord | None, now: PlayerRecord, same_entry: SameEntry = operator.eq
    ) -> Self:
        """Only a changed entry can be judged better or worse, as any other differs by luck."""
        if not now.has_entry:
            return cls("missing")
        if before is None or (now.sha256 and not before.sha256):
            return cls("new")
        is_same = (
            same_entry(before.sha256, now.sha256) and before.params_sha256 == now.params_sha256
        )
        entry: Literal["changed", "same"] = "same" if is_same else "changed"
        if not ((old := before._figures()) and (new := now._figures())):
            return cls(entry)
        places, difference = old.place - new.place, new.score - old.score
        if is_same or (new.low <= old.high and old.low <= new.high):
            return cls(entry, places, difference)
        return cls(entry, places, difference, "better" if difference > 0 else "worse")


@dataclass(frozen=True, kw_only=True)
class Season:
    """A run, and the earlier ones in its history that it can be compared with."""

    runs: list[RunRecord]  # oldest first, and this one last
    movements: dict[str, Movement]  # by player; empty in a season's first run
    other_runs: int  # how many were left out for their other conditions

    @property
    def absent_winners(self) -> list[str]:
        """The players who came first in the last run, and did not play in this one."""
        played = {each.name for each in self.runs[-1].players if each.status != "did_not_play"}
        before = (player for run in self.runs[-2:-1] for player in run.players)
        return [each.name for each in before if each.place == 1 and each.name not in played]

    @classmethod
    def of(
        cls, earlier: list[RunRecord], run: RunRecord, same_entry: SameEntry = operator.eq
    ) -> Self:
        alike = [each for each in earlier if each.conditions == run.conditions]
        movements = {}
        if alike:
            records = (player for each in alike for player in each.players)
            last = {player.name: player for player in records if player.has_entry}
            movements = {
                e.name: Movement.between(last.get(e.name), e, same_entry) for e in run.players
            }
        return cls(
            runs=[*alike, run][-MOST_RUNS:],
            movements=movements,
            other_runs=len(earlier) - len(alike),
        )
