"""Testing an entry before it is submitted, as a contest would play it."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.engine.decks.seeds import throwaway_seed
from bj_bench.engine.rulesets.moves import MoveRecord

from ..analysis.habits import Habit, Habits
from ..config.document import Document
from ..config.players import named_entrants
from ..config.schema import Config, Scoring
from ..config.tournament import scored_plan
from ..config.validate import validated
from ..core.arguments import Progress, warn
from ..core.deck_sources import DeckFiles, DeckSource, GeneratedDecks, choose_seed
from ..core.faults import Fault
from ..core.flags import IRREPRODUCIBLE
from ..core.limits import Usage
from ..core.results import PlayerResult, Results
from ..core.scratch import scratch_folder
from ..entrants.entrant import Entrant
from ..tournament.schedule import probe_all, sandbox_for
from ..tournament.scoreboard import Scoreboard
from ..tournament.scorekeeper import ScoreKeeper
from ..tournament.tournament import Tournament
from ..workers.runner import InProcess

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
    scoring = Scoring() if config is None else validated(Document(Path(config)), Config)
    packs, seed = scoring.decks.packs if isinstance(scoring, Config) else 1, choose_seed(seed)
    with scratch_folder() as scratch:
        entrant, *others = named_entrants(player, scratch, params)
        if others:
            raise InputError(f"{player}: {len(others) + 1} players match; check one at a time")
        baseline = Entrant.built_in("cautious")
        if entrant.name == baseline.name:
            baseline = replace(baseline, name="baseline")
        source, entrants = GeneratedDecks(decks, packs, seed), [entrant, baseline]
        plan = scored_plan(scoring, entrant.name, seed, source, entrants, baseline.name)
        plan, confinement = replace(plan, luck="remove"), sandbox_for(plan, sandbox)
        warn(plan.warnings())
        probes = probe_all(plan, confinement, InProcess())
        return _check(Tournament(plan, confinement, InProcess(), probes), packs, progress)


def _check(tournament: Tournament, packs: int, progress: Progress | None) -> Checkup:
    plan, keeper = tournament.plan, tournament.keepers[0]
    scoreboard, habits = Scoreboard(tournament), Habits(plan.rules, plan.metric)
    records: dict[int, MoveRecord] = {}  # of the batch in hand, by each player's number
    for batch in scoreboard.follow(
        progress, lambda _, number, moves: records.update({number: moves})
    ):
        habits.add(batch.decks, records.pop(1, None), batch.scores[plan.name].is_forfeited)
    results = scoreboard.results(Path(), outputs={})
    (player,) = (each for each in results.players if each.name == plan.name)

    awkward = {} if player.never_started else _on_awkward_decks(tournament)
    reproducible = None
    if not (player.faults or any(awkward.values())):
        decks = GeneratedDecks(REPEATED_DECKS, packs, throwaway_seed(plan.seed))
        first, second = (_alone(tournament, decks).moves_hash.digest() for _ in range(2))
        reproducible = first == second and IRREPRODUCIBLE not in player.flags
    output = keeper.output.decode(errors="replace")
    return Checkup(player, results, awkward, reproducible, keeper.usage, output, habits.costliest())


def _on_awkward_decks(tournament: Tournament) -> dict[str, Fault | None]:
    corners = awkward_decks(tournament.plan.rules)
    keeper = _alone(tournament, DeckFiles.of(corners))
    faults = {fault.deck: fault for fault in keeper.faults}
    played = keeper.disqualified_by.deck if keeper.disqualified_by else len(corners)
    return {name: faults.get(number) for number, name in enumerate([*corners][:played], start=1)}


def _alone(tournament: Tournament, decks: DeckSource) -> ScoreKeeper:
    """Play the entry on other decks, in the same way but without the baseline."""
    entry = tournament.keepers[0]
    plan = replace(tournament.plan, decks=decks, entrants=[entry.entrant], luck=None)
    alone = Tournament(plan, tournament.sandbox, InProcess(), [entry.probe])
    for _ in alone.play():
        pass
    return alone.keepers[0]
