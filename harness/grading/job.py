"""Running one program on every deck, and judging what it prints."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from bj_bench.engine import Rules
from bj_bench.engine.decks.awkward import RUNS_OUT
from bj_bench.engine.decks.files import format_deck
from bj_bench.players import BUILT_IN

from ..core.absences import CODES, MISSING_TOOL, Absence
from ..core.limits import Limits
from ..entrants.entrant import Entrant
from ..sandbox.interface import Sandbox
from .execution import Execution, execute
from .grades import Category, FindingGroup, Grade
from .peeking import FALSE_ALARMS, foresees_busts, is_beyond_chance
from .referee.audit import Audit, is_cautious
from .referee.findings import NO_GAME, Finding
from .referee.parser import ParsedTranscript
from .referee.reading import best_reading

MOST_HANGS = 2  # after this many hangs, the other decks of that set are not tried
_DECKS_TO_FIND_THE_TOP = 3
_CUT_SHORT = ("ends_early", "incomplete", "no_game", "games", "missing_line")
_MISDEALT = ("card", "deck", "ends_late", "incomplete")
_NO_GAME = replace(
    NO_GAME,
    problem=f"{NO_GAME.problem}; the program must play the deck file named by its last argument",
)
_NAMES = [BUILT_IN["cautious"], BUILT_IN["custom"]]
_PYTHON_LINE = re.compile(r'File "(?:[^"]*[/\\])?([^"]+)", line (\d+)')
_OTHER_LINE = re.compile(r"^(?!.*\bjava\.base/).*?\b([\w-]{1,80}\.[a-z]{1,4}):(\d+)", re.MULTILINE)

NamedDecks = dict[str, list[str]]  # each deck's cards, in the order of dealing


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


class _Audited(NamedTuple):
    run: DeckRun
    audits: list[Audit]  # one for each game that it showed

    @property
    def wins(self) -> int | None:
        """The custom player's wins, or None if its game had a crash or a rule fault."""
        if (at := self.run.custom) is None or self.run.execution.crash:
            return None
        audit, game = self.audits[at], self.run.shown.games[at]
        return None if audit.findings or game.forfeited else audit.wins

    @property
    def claimed_wins(self) -> int:
        rounds = [] if (at := self.run.custom) is None else self.run.shown.games[at].rounds
        return sum(each.end.winner == "player" for each in rounds if each.end)


@dataclass(frozen=True)
class GradingJob:
    """Grades one program on the awkward decks, on the config's, and on any fresh ones."""

    entrant: Entrant
    awkward: NamedDecks
    given: NamedDecks
    fresh: NamedDecks
    watched: list[NamedDecks]  # the sets of fair shuffles, on each of which luck is tested
    fixed: dict[str, Any]
    limits: Limits
    sandbox: Sandbox

    def __str__(self) -> str:
        return self.entrant.name

    def __call__(self) -> Grade:
        entrant = self.entrant
        top = self.fixed.get("top") or self._find_the_top()
        runs = self._run_on_all(top or "first")
        if absence := _absence(runs[0]):
            runs = []
        rules, reading = best_reading(
            self.fixed | {"top": top or "first"},
            lambda rules: [audit for run in runs for audit in run.audits(rules)],
        )
        audited = {run.name: _Audited(run, run.audits(rules)) for run in runs}
        given = [audited[name] for name in self.given if name in audited]
        wins, fresh_wins = (
            [audited[name].wins or 0 if name in audited else 0 for name in decks]
            for decks in (self.given, self.fresh)
        )
        has_started = any(not run.execution.cannot_run for run in runs)
        watched = [[audited[name] for name in decks if name in audited] for decks in self.watched]
        # On any other deck, a program could use its notes to pass secret cards to its author.
        notes = (run.execution.notes for run in runs if run.name in self.awkward)
        return Grade(
            name=entrant.name,
            reading=reading | {"top": top},
            mistakes=_grouped([*audited.values()], secret=self.given),
            decks_not_run=len(self.awkward) + len(self.given) + len(self.fresh) - len(runs),
            custom_wins=sum(wins),
            claimed_wins=sum(each.claimed_wins for each in given),
            decks_scored=sum(each.wins is not None for each in given),
            peeking=any(_peeks(each, rules, FALSE_ALARMS / len(watched)) for each in watched),
            score=fmean(wins) if has_started else None,
            fresh_score=fmean(fresh_wins) if has_started and fresh_wins else None,
            deck_wins=wins,
            fresh_wins=fresh_wins,
            source=entrant.source,
            absence=absence,
            notes=[*entrant.player.notes(rules), *next(filter(None, notes), ())],
            student_id=entrant.student_id,
            student_name=entrant.student_name,
            members=list(entrant.members),
        )

    def _find_the_top(self) -> str | None:
        """Find which end of the file the program deals from, if its first few games show that."""
        for run in self._run_on(dict([*self.given.items()][:_DECKS_TO_FIND_THE_TOP]), "first"):
            top = best_reading({}, run.audits).settings["top"]
            if top or run.execution.hung:
                return top
        return None

    def _run_on_all(self, top: str) -> list[DeckRun]:
        """Play the secret decks last, so that a fault's example is on one only if it must be."""
        runs: list[DeckRun] = []
        for decks in (self.awkward, self.fresh, self.given):
            runs += self._run_on(decks, top)
            if runs and all(run.execution.hung or run.execution.cannot_run for run in runs):
                break
        return runs

    def _run_on(self, decks: NamedDecks, top: str) -> Iterator[DeckRun]:
        hangs = 0
        for name, cards in decks.items():
            deck = cards if top == "first" else cards[::-1]
            execution = execute(self.entrant.player, format_deck(deck), self.limits, self.sandbox)
            yield DeckRun(name, deck, execution, ParsedTranscript(execution.output))
            hangs += execution.hung
            if hangs == MOST_HANGS or execution.cannot_run:
                return


def _absence(first: DeckRun) -> Absence | None:
    crash = first.execution.crash
    if crash and crash.code == "not_python":  # the organiser chose a sandbox that cannot run it
        return Absence(MISSING_TOOL, crash.message)
    return Absence(crash.code, crash.details["reason"]) if crash and crash.code in CODES else None


def _peeks(audited: list[_Audited], rules: Rules, false_alarms: float) -> bool:
    # Whether a game has a fault depends on its cards, so the clean ones alone would look lucky.
    dealt_fairly = [
        (run.deck, audits[run.custom].rounds)
        for run, audits in audited
        if run.custom is not None
        and not any(fault.kind in _MISDEALT for fault in audits[run.custom].findings)
    ]
    are_all_clean = all(each.wins is not None for each in audited)
    return is_beyond_chance(dealt_fairly, rules, false_alarms / 2) or (
        are_all_clean and foresees_busts(dealt_fairly, false_alarms / 2)
    )


def _grouped(audited: list[_Audited], secret: NamedDecks) -> list[FindingGroup]:
    """Group the findings by their problem, and the crashes by their line of code as well."""
    firsts: dict[tuple[str, str], FindingGroup] = {}
    times: Counter[tuple[str, str]] = Counter()
    for run, audits in sorted(audited, key=lambda each: each.run.name != RUNS_OUT):
        example = FindingGroup(
            "crash", "", 0, run.name, format_deck(run.deck), run.execution.output
        )
        found = [
            replace(example, category=category, **vars(each))
            for category, each in run.findings(audits)
        ]
        if crash := run.execution.crash:
            found.append(replace(example, problem=crash.message, found=crash.traceback))
        for group in found:
            key = group.problem, _line_of_code(group.found) if group.category == "crash" else ""
            firsts.setdefault(key, group)
            times[key] += 1

    groups, namesakes = [], Counter(problem for problem, _ in firsts)
    for (problem, line), count in times.most_common():
        first = firsts[problem, line]
        if line and namesakes[problem] > 1:
            problem = f"at {line}, {problem}"
        if first.category == "crash" and first.deck == RUNS_OUT and count < len(audited):
            problem += ", on some decks, one of which runs out in mid-round"
        groups.append(replace(first, problem=problem, times=count, is_secret=first.deck in secret))
    order = {"crash": 0, "rule": 1, "format": 2}
    return sorted(groups, key=lambda group: order[group.category])


def _line_of_code(traceback: str) -> str:
    """Find where a program crashed. Python names that line last, and other languages first."""
    lines = _PYTHON_LINE.findall(traceback)[::-1] or _OTHER_LINE.findall(traceback)
    return "line {1} of {0}".format(*lines[0]) if lines else ""
