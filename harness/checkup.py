"""Testing an entry before it is submitted, as a contest would play it."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.awkward import awkward_decks
from bj_bench.engine.seeds import throwaway_seed
from bj_bench.harness.config.plan import Plan, load_terms
from bj_bench.harness.config.players import named_entrants
from bj_bench.harness.contest import Contest, Progress
from bj_bench.harness.deck_sources import DeckFiles, DeckSource, GeneratedDecks, choose_seed
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.faults import Fault
from bj_bench.harness.flags import IRREPRODUCIBLE
from bj_bench.harness.habits import Habit, Habits
from bj_bench.harness.limits import Usage
from bj_bench.harness.results import PlayerResult, Results
from bj_bench.harness.sandbox.policy import Policy
from bj_bench.harness.schedule import policy_for, probed
from bj_bench.harness.scoreboard import Scoreboard
from bj_bench.harness.standing import Standing
from bj_bench.harness.workers.runner import InProcess

DEFAULT_DECKS = 200
REPEATED_DECKS = 32


@dataclass(frozen=True)
class Checkup:
    player: PlayerResult  # on the ordinary decks
    results: Results  # of it and the baseline, on those
    awkward: dict[str, Fault | None]  # each corner tried, with the fault that it caused
    reproducible: bool | None  # None: it has faults, so this was not tried
    usage: Usage
    output: str  # what it printed
    habits: list[Habit]  # the costliest first

    @property
    def passed(self) -> bool:
        return bool(self.reproducible)


def check(
    player: str | PathLike[str],
    *,
    params: dict[str, Any] | None = None,
    config: str | PathLike[str] | None = None,
    decks: int = DEFAULT_DECKS,
    seed: str | int | None = None,
    sandbox: str = "full",
    progress: Progress | None = None,
) -> Checkup:
    """Play one entry, a path or a built-in's name, on ordinary and awkward decks.

    Args:
        params: For its `Player` class, or its command line.
        config: A contest's config, whose rules, packs, metric and limits then apply.
        decks: How many ordinary decks to play.
    """
    terms, seed = load_terms(None if config is None else Path(config)), choose_seed(seed)
    with TemporaryDirectory(prefix="bj-bench-") as scratch:
        entrant, *others = named_entrants(player, Path(scratch), params)
        if others:
            raise InputError(f"{player}: {len(others) + 1} players match; check one at a time")
        baseline = Entrant("cautious" if entrant.name != "cautious" else "baseline", "cautious")
        plan = Plan(
            name=entrant.name,
            rules=terms.rules,
            seed=seed,
            decks=GeneratedDecks(decks, terms.packs, seed),
            entrants=[entrant, baseline],
            baseline=baseline.name,
            metric=terms.metric,
            limits=terms.limits,
            luck="remove",
            tie_margin=terms.tie_margin,
        )
        policy = policy_for(plan, sandbox, secrets=[])
        return _check(probed(plan, policy, InProcess()), policy, terms.packs, progress)


def _check(plan: Plan, policy: Policy | None, packs: int, progress: Progress | None) -> Checkup:
    contest = Contest(plan, policy, InProcess())
    scoreboard, habits = Scoreboard(contest), Habits(plan.rules, plan.metric)
    for batch in contest.play(progress):
        scoreboard.add(batch)
        habits.add(batch.decks, batch.scores[plan.name])
    results, standing = scoreboard.results(Path(), outputs={}), contest.standings[0]
    (player,) = (each for each in results.players if each.name == plan.name)

    awkward = {} if player.never_started else _on_awkward_decks(plan, policy)
    reproducible = None
    if not (player.faults or any(awkward.values())):
        decks = GeneratedDecks(REPEATED_DECKS, packs, throwaway_seed(plan.seed))
        first, second = (_alone(plan, policy, decks).fingerprint.digest() for _ in range(2))
        reproducible = first == second and IRREPRODUCIBLE not in player.flags
    output = standing.output.decode(errors="replace")
    return Checkup(
        player, results, awkward, reproducible, standing.usage, output, habits.costliest()
    )


def _on_awkward_decks(plan: Plan, policy: Policy | None) -> dict[str, Fault | None]:
    corners = awkward_decks(plan.rules)
    standing = _alone(plan, policy, DeckFiles.of(corners))
    faults = {fault.deck: fault for fault in standing.faults}
    played = standing.disqualified_by.deck if standing.disqualified_by else len(corners)
    return {name: faults.get(number) for number, name in enumerate([*corners][:played], start=1)}


def _alone(plan: Plan, policy: Policy | None, decks: DeckSource) -> Standing:
    plan = replace(plan, decks=decks, entrants=plan.entrants[:1], luck=None)
    contest = Contest(plan, policy, InProcess())
    for _ in contest.play():
        pass
    return contest.standings[0]
