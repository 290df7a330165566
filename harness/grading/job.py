"""Running one program on every deck, and judging what it prints."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bj_bench.engine import Rules
from bj_bench.engine.decks.awkward import RUNS_OUT
from bj_bench.engine.decks.files import format_deck
from bj_bench.players import BUILT_IN

from ..core.limits import Limits
from ..entrants.kinds import Player
from ..sandbox.interface import Sandbox
from .execution import Execution, execute
from .grades import Category, FindingGroup, Grade
from .peeking import is_beyond_chance
from .referee.audit import Audit, is_cautious
from .referee.findings import NO_GAME, Finding
from .referee.parser import ParsedTranscript
from .referee.reading import best_reading

MOST_HANGS = 2  # after this many hangs, the other decks are not tried
_DECKS_TO_FIND_THE_TOP = 3
_CUT_SHORT = ("ends_early", "incomplete", "no_game", "games", "missing_line")
_MISDEALT = ("card", "deck", "ends_late", "incomplete")
_NO_GAME = replace(
    NO_GAME,
    problem=f"{NO_GAME.problem}; the program must play the deck file named by its last argument",
)
_NAMES = [BUILT_IN["cautious"], BUILT_IN["custom"]]


@dataclass(frozen=True)
class DeckRun:
    name: str
    deck: list[str]  # as it was written in the file
    execution: Execution
    shown: ParsedTranscript

    @property
    def cautious(self) -> int:
        """The index of the cautious player's game: the game so named, or else the first."""
        return next((at for at, game in enumerate(self.shown.games) if is_cautious(game.name)), 0)

    @property
    def custom(self) -> int | None:
        return 1 - self.cautious if len(self.shown.games) == len(_NAMES) else None

    def audits(self, rules: Rules) -> list[Audit]:
        games = enumerate(self.shown.games)
        return [Audit(game, self.deck, rules, cautious=at == self.cautious) for at, game in games]

    def findings(self, audits: list[Audit]) -> Iterator[tuple[Category, Finding]]:
        games, last_line = self.shown.games, len(self.shown.texts)
        found: list[tuple[Category, Finding]] = [("format", each) for each in self.shown.findings]
        found += [("rule", fault) for audit in audits for fault in audit.findings]
        if len(games) != len(_NAMES) or any(game.forfeited for game in games):
            problem, expected = "there are not two whole games", " and ".join(_NAMES)
            wrong = Finding(last_line, "games", problem, expected, f"{len(games)} begun")
            found.append(("rule", wrong if games else _NO_GAME))
        for game, name in zip(games, _NAMES, strict=False):
            if game.name not in ("", name):
                problem = "a player has the wrong name, or is out of turn"
                found.append(("format", Finding(game.first_line, "name", problem, name, game.name)))
        # Output that a crash cut short is no further fault.
        cut_short = self.execution.crash is not None
        return (each for each in found if not (cut_short and each[1].kind in _CUT_SHORT))


@dataclass(frozen=True)
class GradingJob:
    """Grades one program on every deck. A deck's cards are listed in the order of dealing."""

    name: str
    program: Player
    shuffled: dict[str, list[str]]
    awkward: dict[str, list[str]]
    fixed: dict[str, Any]
    limits: Limits
    sandbox: Sandbox

    def __str__(self) -> str:
        return self.name

    def __call__(self) -> Grade:
        top = self.fixed.get("top") or self._find_the_top()
        runs = list(self._run_on(self.shuffled | self.awkward, top or "first"))
        rules, reading = best_reading(
            self.fixed | {"top": top or "first"},
            lambda rules: [audit for run in runs for audit in run.audits(rules)],
        )
        audited = [(run, run.audits(rules)) for run in runs]
        customs = [
            (run, audits[run.custom], run.shown.games[run.custom])
            for run, audits in audited[: len(self.shuffled)]
            if run.custom is not None
        ]
        scored = [
            audit.wins
            for run, audit, game in customs
            if not (run.execution.crash or audit.findings or game.forfeited)
        ]
        # Whether a game has a fault depends on its cards, so the clean ones alone would look lucky.
        dealt_fairly = [
            (run.deck, audit.rounds)
            for run, audit, _ in customs
            if not any(fault.kind in _MISDEALT for fault in audit.findings)
        ]
        ends = [shown.end for _, _, game in customs for shown in game.rounds if shown.end]
        return Grade(
            name=self.name,
            reading=reading | {"top": top},
            mistakes=_grouped(audited),
            decks_not_run=len(self.shuffled) + len(self.awkward) - len(runs),
            custom_wins=sum(scored),
            claimed_wins=sum(end.winner == "player" for end in ends),
            decks_scored=len(scored),
            peeking=is_beyond_chance(dealt_fairly, rules),
        )

    def _find_the_top(self) -> str | None:
        """Find which end of the file the program deals from, if its first few games show that."""
        for run in self._run_on(dict([*self.shuffled.items()][:_DECKS_TO_FIND_THE_TOP]), "first"):
            top = best_reading({}, run.audits).settings["top"]
            if top or run.execution.hung:
                return top
        return None

    def _run_on(self, decks: dict[str, list[str]], top: str) -> Iterator[DeckRun]:
        hangs = 0
        for name, cards in decks.items():
            deck = cards if top == "first" else cards[::-1]
            execution = execute(self.program, format_deck(deck), self.limits, self.sandbox)
            yield DeckRun(name, deck, execution, ParsedTranscript(execution.output))
            hangs += execution.hung
            cannot_run = execution.crash and execution.crash.kind in ("start", "unsupported")
            if hangs == MOST_HANGS or cannot_run:
                return


def _grouped(audited: list[tuple[DeckRun, list[Audit]]]) -> list[FindingGroup]:
    firsts: dict[str, FindingGroup] = {}
    times: Counter[str] = Counter()
    failed = [run.name for run, _ in audited if run.execution.crash]
    when = ", on some decks, one of which runs out in mid-round"
    when = when if RUNS_OUT in failed and len(failed) < len(audited) else ""
    for run, audits in sorted(audited, key=lambda each: each[0].name != RUNS_OUT):
        example = FindingGroup(
            "crash", "", 0, run.name, format_deck(run.deck), run.execution.output
        )
        found = [
            replace(example, category=category, **vars(each))
            for category, each in run.findings(audits)
        ]
        if crash := run.execution.crash:
            found.append(replace(example, problem=crash.message + when, found=crash.traceback))
        for group in found:
            firsts.setdefault(group.problem, group)
            times[group.problem] += 1
    order = {"crash": 0, "rule": 1, "format": 2}
    groups = [replace(firsts[problem], times=count) for problem, count in times.most_common()]
    return sorted(groups, key=lambda group: order[group.category])
