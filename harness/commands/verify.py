"""Refereeing another program's transcript."""

import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError, Rules, read_decks
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.specs import SPECS
from bj_bench.engine.text import alternatives, listed
from bj_bench.engine.textfile import read_stream, read_text

from ..core.arguments import type_checked
from ..grading.referee.audit import Audit, is_cautious
from ..grading.referee.findings import NO_GAME, Finding
from ..grading.referee.parser import ParsedTranscript
from ..grading.referee.reading import best_reading, opening_pot
from ..grading.referee.rulings import RULINGS

MAX_MB = 2


@dataclass(frozen=True)
class GameSummary:
    player: str
    line: int
    rounds: int
    wins: int  # by the rules, whatever the transcript says


@dataclass(frozen=True)
class Verification:
    """The result of `verify` lists a transcript's games, and its faults of rules and of format."""

    reading: dict[str, str | None]  # each setting as fixed or found; None if the games do not show
    games: list[GameSummary]
    rule_faults: list[Finding]
    format_faults: list[Finding]

    @property
    def clean(self) -> bool:
        return not (self.rule_faults or self.format_faults)

    def as_json(self) -> dict[str, Any]:
        return {"clean": self.clean, **asdict(self)}


@type_checked
def verify(
    deck: str | PathLike[str],
    transcript: str | PathLike[str],
    *,
    rules: Mapping[str, Any] | None = None,
) -> Verification:
    """Check another program's transcript against its deck file, the rules and the format.

    Args:
        transcript: A file, or "-" for standard input.
        rules: Settings to fix, such as `{"top": "last"}`. The others are worked out, except
            that `cut_card` is 4 and there is no `max_bet` unless they are given.
    """
    decks, shown = read_decks(deck), ParsedTranscript(_text(transcript))
    fixed = {"preset": "betting" if shown.has_bets else "workshop", **(rules or {})}
    refereed = f"verify referees only the {listed(RULINGS)} rules"
    if shown.has_bets and shown.first_action and "preset" not in (rules or {}):
        name = "standard input" if transcript == "-" else transcript
        raise InputError(
            f"{name}, line {shown.first_action}: this is a game under the casino rules, and "
            f"{refereed}; if it is meant as a betting game, pass --rules betting"
        )
    if fixed["preset"] in SPECS.keys() - RULINGS.keys():
        raise InputError(f"{refereed}, not the {fixed['preset']} rules")
    if fixed["preset"] not in RULINGS:
        raise InputError(f"preset must be {alternatives(RULINGS)}, not {fixed['preset']!r}")
    if fixed.get("reshuffle"):
        raise InputError("a game with `reshuffle` cannot be verified: its cards are in no file")
    if SPECS[fixed["preset"]].has_bets:
        fixed = {"pot": opening_pot(shown.games), "max_bet": MAX_BET} | fixed
    games_a_deck = max(1, -(-len(shown.games) // len(decks)))

    def audit_all(reading: Rules) -> list[Audit]:
        return [
            Audit(game, decks[index // games_a_deck], reading, cautious=is_cautious(game.name))
            for index, game in enumerate(shown.games)
        ]

    best = best_reading(fixed, audit_all)
    audits = audit_all(best.rules)
    rule_faults = [fault for audit in audits for fault in audit.findings]
    return Verification(
        reading=best.settings,
        games=[
            GameSummary(game.name, game.first_line, len(game.rounds), audit.wins)
            for game, audit in zip(shown.games, audits, strict=True)
        ],
        rule_faults=rule_faults if audits else [NO_GAME],
        format_faults=shown.findings,
    )


def _text(transcript: str | PathLike[str]) -> str:
    if transcript != "-":
        return read_text(Path(transcript), max_mb=MAX_MB, errors="replace")
    stream = sys.stdin.buffer if sys.stdin else BytesIO()  # standard input may be closed
    return read_stream(stream, "standard input", max_mb=MAX_MB, errors="replace")
