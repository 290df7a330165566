"""Putting graded programs in order, and testing whether the first one's lead is more than luck."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..core.season import Status
from ..stats.compare import compare
from ..stats.comparison import Comparison
from ..stats.sample import Sample
from .grades import Grade


def with_ranks(programs: list[Grade]) -> list[Grade]:
    """Rank programs by their wins, but put any with a crash or a rule fault after all the others.

    Programs that are level share the better place.
    """

    def merit(grade: Grade) -> tuple[bool, int]:
        return grade.keeps_the_rules, grade.custom_wins

    programs = [replace(each, status=_status(each)) for each in programs]
    merits = sorted((merit(each) for each in programs if each.status == "ranked"), reverse=True)
    return [
        replace(each, rank=merits.index(merit(each)) + 1) if each.status == "ranked" else each
        for each in programs
    ]


def _status(grade: Grade) -> Status:
    if grade.score is None:
        return "did_not_play"
    if grade.peeking:
        return "peeking"
    return "ranked" if grade.decks_scored else "disqualified"


def winners(programs: list[Grade]) -> list[str]:
    return [each.name for each in programs if each.rank == 1 and each.could_win]


def leader_against_others(wins: Mapping[str, list[int]], most_rounds: int) -> list[Comparison]:
    """Compare the program with the most wins with each other one, deck by deck, nearest first."""
    order = sorted(wins, key=lambda name: -sum(wins[name]))
    differences = {
        (leader, other): Sample.of(np.subtract(wins[leader], wins[other]))
        for leader in order[:1]
        for other in order[1:]
    }
    return compare(differences, most_rounds)
