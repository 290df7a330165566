"""Running one program on every deck, and judging what it prints."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from bj_bench.engine import Rules
from bj_bench.engine.awkward import RUNS_OUT
from bj_bench.engine.deckfile import format_deck
from bj_bench.harness.grading.grades import Category, Grade, Mistake
from bj_bench.harness.grading.luck import is_beyond_chance
from bj_bench.harness.limits import Limits
from bj_bench.harness.sandbox.policy import Policy
from bj_bench.harness.sandbox.whole_program import Outcome, run_whole
from bj_bench.harness.submission import Submission
from bj_bench.harness.verification import NO_GAME
from bj_bench.harness.verification.audit import Audit, is_cautious
from bj_bench.harness.verification.findings import Finding
from bj_bench.harness.verification.reading import Reading
from bj_bench.harness.verification.readings import best_reading
from bj_bench.players import BUILT_IN

MOST_HANGS = 2  # after so many, the other decks are not tried
_DECKS_TO_FIND_THE_TOP = 3
_CUT_SHORT = ("ends_early", "incomplete", "no_game", "games", "missing_line")
_MISDEALT = ("card", "deck", "ends_late", "incomplete")
_NAMES = [BUILT_IN["cautious"], BUILT_IN["custom"]]


@dataclass(frozen=True)
class Paper:
    """What a program printed for one deck."""

    name: str
    deck: list[str]  # as it was written in the file
    outcome: Outcome
    shown: Reading

    @property
    def cautious(self) -> int:
        """Which game is the cautious player's: the one so named, or else the first."""
        return next((at for at, game in enumerate(self.shown.games) if is_cautious(game.name)), 0)

    @property
    def custom(self) -> int | None:
        return 1 - self.cautious if len(self.shown.games) == len(_NAMES) else None

    def audits(self, rules: Rules) -> list[Audit]:
        games = enumerate(self.shown.games)
        return [Audit(game, self.deck, rules, cautious=at == self.cautious) for at, game in games]

    def faults(self, audits: list[Audit]) -> Iterator[tuple[Category, Finding]]:
        games, last_line = self.shown.games, len(self.shown.texts)
        found: list[tuple[Category, Finding]] = [("format", each) for each in self.shown.faults]
        found += [("rule", fault) for audit in audits for fault in audit.faults]
        if len(games) != len(_NAMES) or any(game.forfeited for game in games):
            problem, expected = "it does not play two whole games", " and ".join(_NAMES)
            wrong = Finding(last_line, "games", problem, expected, f"{len(games)} begun")
            found.append(("rule", wrong if games else NO_GAME))
        for game, name in zip(games, _NAMES, strict=False):
            if game.name not in ("", name):
                problem = "a player has the wrong name, or is out of turn"
                found.append(("format", Finding(game.first_line, "name", problem, name, game.name)))
        # Output that a crash cut short is no further fault.
        cut_short = self.outcome.failure is not None
        return (each for each in found if not (cut_short and each[1].kind in _CUT_SHORT))


@dataclass(frozen=True)
class Examination:
    """A job. Every deck is given in the order in which it is to be dealt."""

    name: str
    submission: Submission
    shuffled: dict[str, list[str]]
    awkward: dict[str, list[str]]
    fixed: dict[str, Any]
    limits: Limits
    policy: Policy

    def __str__(self) -> str:
        return self.name

    def __call__(self) -> Grade:
        top = self.fixed.get("top") or self._find_the_top()
        papers = list(self._sit(self.shuffled | self.awkward, top or "first"))
        rules, reading = best_reading(
            self.fixed | {"top": top or "first"},
            lambda rules: [audit for paper in papers for audit in paper.audits(rules)],
        )
        marked = [(paper, paper.audits(rules)) for paper in papers]
        customs = [
            (paper, audits[paper.custom], paper.shown.games[paper.custom])
            for paper, audits in marked[: len(self.shuffled)]
            if paper.custom is not None
        ]
        scored = [
            (paper.deck, audit.rounds)
            for paper, audit, game in customs
            if not (paper.outcome.failure or audit.faults or game.forfeited)
        ]
        # Whether a game has a fault depends on its cards, so the clean ones alone would look lucky.
        dealt_fairly = [
            (paper.deck, audit.rounds)
            for paper, audit, _ in customs
            if not any(fault.kind in _MISDEALT for fault in audit.faults)
        ]
        ends = [shown.end for _, _, game in customs for shown in game.rounds if shown.end]
        return Grade(
            name=self.name,
            reading=reading | {"top": top},
            mistakes=_mistakes(marked),
            decks_not_run=len(self.shuffled) + len(self.awkward) - len(papers),
            custom_wins=sum(each.winner == "player" for _, rounds in scored for each in rounds),
            claimed_wins=sum(end.winner == "player" for end in ends),
            decks_scored=len(scored),
            peeking=is_beyond_chance(dealt_fairly, rules),
        )

    def _find_the_top(self) -> str | None:
        """Which end of the file it deals from, if its first few games show that."""
        for paper in self._sit(dict([*self.shuffled.items()][:_DECKS_TO_FIND_THE_TOP]), "first"):
            top = best_reading({}, paper.audits).settings["top"]
            if top or paper.outcome.hung:
                return top
        return None

    def _sit(self, decks: dict[str, list[str]], top: str) -> Iterator[Paper]:
        hangs = 0
        for name, cards in decks.items():
            deck = cards if top == "first" else cards[::-1]
            outcome = run_whole(self.submission, format_deck(deck), self.limits, self.policy)
            yield Paper(name, deck, outcome, Reading(outcome.output))
            hangs += outcome.hung
            if hangs == MOST_HANGS or self.submission.refusal:
                return


def _mistakes(marked: list[tuple[Paper, list[Audit]]]) -> list[Mistake]:
    firsts: dict[str, Mistake] = {}
    times: Counter[str] = Counter()
    failed = [paper.name for paper, _ in marked if paper.outcome.failure]
    when = ", on some decks, one of which runs out in mid-round"
    when = when if RUNS_OUT in failed and len(failed) < len(marked) else ""
    for paper, audits in sorted(marked, key=lambda each: each[0].name != RUNS_OUT):
        example = Mistake("crash", "", 0, paper.name, format_deck(paper.deck), paper.outcome.output)
        found = [
            replace(
                example,
                category=category,
                problem=each.problem,
                line=each.line,
                expected=each.expected,
                found=each.found,
            )
            for category, each in paper.faults(audits)
        ]
        if failure := paper.outcome.failure:
            found.append(replace(example, problem=failure.message + when, found=failure.traceback))
        for mistake in found:
            firsts.setdefault(mistake.problem, mistake)
            times[mistake.problem] += 1
    order = {"crash": 0, "rule": 1, "format": 2}
    mistakes = [replace(firsts[problem], times=count) for problem, count in times.most_common()]
    return sorted(mistakes, key=lambda mistake: order[mistake.category])
