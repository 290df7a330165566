"""Testing an entry before it is submitted, as a contest would play it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from bj_bench.engine import InputError, Rules
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.engine.decks.seeds import throwaway_seed
from bj_bench.engine.rulesets.moves import MoveRecord

from ..analysis.changes import Habit
from ..analysis.distance import Distance, distance
from ..analysis.habits import USUAL_PACKS, Habits
from ..building import built
from ..config.arguments import (
    default_baseline,
    distinct_entrants,
    named_entrants,
    names_a_config,
    preset_for,
)
from ..config.inline import FromArguments, config_document
from ..config.schema import Config, Scoring
from ..config.tournament import models_in, scored_plan
from ..config.validate import validated
from ..core.arguments import Progress, type_checked, warn
from ..core.calls import Call
from ..core.deck_sources import DeckFiles, DeckSource, GeneratedDecks, choose_seed
from ..core.faults import Fault
from ..core.flags import IRREPRODUCIBLE
from ..core.limits import Usage
from ..core.results import PlayerResult, Results
from ..core.scratch import scratch_folder
from ..entrants.entrant import Entrant
from ..entrants.submission import entries_up_to
from ..tournament.plan import Plan
from ..tournament.schedule import probe_all, sandbox_for
from ..tournament.scoreboard import Scoreboard
from ..tournament.scorekeeper import ScoreKeeper
from ..tournament.tournament import Tournament
from ..workers.pool import worker_count
from ..workers.runner import InProcess
from .models import Models

DEFAULT_DECKS = 200
REPEATED_DECKS = 32
_ROUNDS_FOR_A_MODEL = 20  # unless another number of decks is asked for
_MOST_PACKS_VALUED = 2000
_MOST_LOST_PROCESSES = 3  # in one stage; each may be a hang, which takes seconds

_T = TypeVar("_T")
_Word = str | PathLike[str]
_ConfigGiven = _Word | Mapping[str, Any] | None


@dataclass(frozen=True)
class Checkup:
    """What `check` found out about one entry."""

    player: PlayerResult  # on the ordinary decks
    results: Results  # of the entry and the baseline, on the ordinary decks
    awkward: dict[str, Fault | None]  # each corner tried, with the fault that it caused
    reproducible: bool | None  # None: not tried, as it has faults or is a language model
    usage: Usage
    output: str  # what it printed; or a language model's first prompt and reply
    habits: list[Habit]  # the changes that clearly gain, with the largest gain first
    cost_of_mistakes: float | None = None  # in all, for each deck that it finished
    distance: Distance | None = None  # from perfect play, where that is known
    stopped_early: bool = False  # after a few faults that cost a process; no later stage was tried
    untested_bet: bool = False  # its code defines `bet`, and these rules have no bets
    untested_insure: bool = False  # it defines `insure`, and these rules have no insurance
    cost_of_not_watching: float | None = None  # the part of `cost_of_mistakes` that no chart saves
    remarks: list[str] = field(default_factory=list)  # on its bets, and on swapped answers

    @property
    def passed(self) -> bool:
        return not self.player.faults if self.player.model else bool(self.reproducible)

    def as_json(self) -> dict[str, Any]:
        found, results = asdict(self), self.results.as_json()
        player = next(each for each in results["players"] if each["name"] == self.player.name)
        return {"passed": self.passed} | found | {"player": player, "results": results}


@type_checked
def check(
    player: str | PathLike[str],
    *,
    params: dict[str, Any] | None = None,
    config: str | PathLike[str] | Mapping[str, Any] | None = None,
    rules: Rules | str | None = None,
    limits: Mapping[str, float] | None = None,
    decks: int = DEFAULT_DECKS,
    seed: str | int | None = None,
    sandbox: str = "full",
    progress: Progress | None = None,
) -> Checkup:
    """Play one entry, a path or a built-in's name, on ordinary and awkward decks.

    A language model is tried on a few hands. Give its config's path, or its name and `config`.

    Args:
        params: Arguments for the entry's `Player` class, or for its command line.
        config: A contest's config, whose rules, packs, metric and limits then apply.
        rules: The rules, or a preset's name, if there is no config. By default, the workshop's,
            or the casino's for a counting system.
        limits: Limits to override, under the names that a config gives them.
        decks: How many ordinary decks to play.
    """
    config, rules = _config_and_rules([player], config, rules)
    checker = Checker.of(config, rules, limits, decks, seed, sandbox)
    with scratch_folder() as scratch, entries_up_to(checker.scoring.limits.entry_mb):
        models = _models([player], config, scratch, params)
        entrant, *others = models or named_entrants(player, scratch, params)
        if others:
            raise InputError(f"{player}: {len(others) + 1} players match; use `check_each`")
        return checker.check(checker.built([entrant])[0], progress)


@type_checked
def check_each(
    players: Iterable[str | PathLike[str]],
    *,
    params: dict[str, Any] | None = None,
    config: str | PathLike[str] | Mapping[str, Any] | None = None,
    rules: Rules | str | None = None,
    limits: Mapping[str, float] | None = None,
    decks: int = DEFAULT_DECKS,
    seed: str | int | None = None,
    sandbox: str = "full",
    progress: Progress | None = None,
) -> list[Checkup]:
    """Run `check` on several entries, globs or exports of a class. All get the same decks."""
    words: list[_Word] = [players] if isinstance(players, str) else list(players)
    config, rules = _config_and_rules(words, config, rules)
    checker = Checker.of(config, rules, limits, decks, seed, sandbox)
    with scratch_folder() as scratch, entries_up_to(checker.scoring.limits.entry_mb):
        models = _models(words, config, scratch, params)
        entrants = models or distinct_entrants(words, scratch, params)
        return [checker.check(entrant, progress) for entrant in checker.built(entrants)]


def _config_and_rules(
    words: list[_Word], config: _ConfigGiven, rules: Rules | str | None
) -> tuple[_ConfigGiven, Rules | str | None]:
    """A config may stand alone in place of the players, for all of its language models."""
    if config is None and len(words) == 1 and names_a_config(fspath(words[0])):
        config = words[0]
    return config, preset_for(words) if config is None and rules is None else rules


def _models(
    words: list[_Word], config: _ConfigGiven, scratch: Path, params: dict[str, Any] | None
) -> list[Entrant]:
    """Return the config's language models that the words name, if they name nothing else."""
    if config is None:
        return []
    document = config_document(config)
    if (
        not (found := models_in(document, validated(document, Config), scratch))
        and [config] == words
    ):
        raise InputError(f"{config}: has no `model`; name a player, and pass this as --config")
    models = {each.name: replace(each, params=each.params | (params or {})) for each in found}
    names = [*models] if [config] == words else [fspath(word) for word in words]
    return [models[name] for name in names] if models.keys() >= {*names} else []


class Checker(NamedTuple):
    scoring: Scoring
    decks: int
    packs: int
    seed: str
    sandbox: str

    @classmethod
    def of(
        cls,
        config: str | PathLike[str] | Mapping[str, Any] | None,
        rules: Rules | str | None,
        limits: Mapping[str, float] | None,
        decks: int,
        seed: str | int | None,
        sandbox: str,
    ) -> Self:
        if config is None:
            given = FromArguments() if rules is None else FromArguments(rules=rules)
            scoring = validated(config_document(given), Scoring)
        elif rules is None:
            scoring = validated(config_document(config), Config)
        else:
            raise InputError("a config has its own rules; give --rules or --config, not both")
        packs = (
            scoring.decks.packs_under(scoring.rules)
            if isinstance(scoring, Config)
            else scoring.rules.spec.packs
        )
        if limits:
            merged = scoring.limits.model_dump(exclude_unset=True) | dict(limits)
            changed = validated(config_document(FromArguments(limits=merged)), Scoring).limits
            scoring = scoring.model_copy(update={"limits": changed})
        return cls(scoring, decks, packs, choose_seed(seed), sandbox)

    def built(self, entrants: list[Entrant]) -> list[Entrant]:
        seconds = self.scoring.limits.build_seconds
        entrants, warnings = built(entrants, self.sandbox, [], seconds, worker_count(None))
        warn(warnings)
        return entrants

    def check(self, entrant: Entrant, progress: Progress | None) -> Checkup:
        baseline = Entrant.built_in(default_baseline(self.scoring.rules))
        decks = GeneratedDecks(self.decks, self.packs, self.seed)
        if entrant.name == baseline.name:
            baseline = replace(baseline, name="baseline")
        entrants = [entrant, baseline]
        plan = scored_plan(self.scoring, entrant.name, self.seed, decks, entrants, baseline.name)
        plan, confinement = replace(plan, luck="remove"), sandbox_for(plan, self.sandbox)
        warn(plan.warnings())
        if plan.models:
            few = -(-_ROUNDS_FOR_A_MODEL // plan.most_rounds)
            decks = GeneratedDecks(few, self.packs, self.seed)
            return _check_model(
                replace(plan, decks=decks) if self.decks == DEFAULT_DECKS else plan, progress
            )
        probes = probe_all(plan, confinement, InProcess())
        return _check(Tournament(plan, confinement, InProcess(), probes), self.packs, progress)


def _check(tournament: Tournament, packs: int, progress: Progress | None) -> Checkup:
    plan = tournament.plan
    played, (results, habits) = _briefly(tournament, partial(_on_ordinary_decks, progress=progress))
    warn(played.warnings())
    keeper = played.keepers[0]
    (player,) = (each for each in results.players if each.name == plan.name)
    if not (gave_up := _keeps_losing_its_process(keeper)):
        results = replace(results, limits=plan.limits)

    awkward = {} if gave_up or player.never_started else _on_awkward_decks(tournament)
    reproducible = None
    if not (player.faults or player.absence or any(awkward.values())):
        decks = GeneratedDecks(REPEATED_DECKS, packs, throwaway_seed(plan.seed))
        first, second = (_alone(tournament, decks).moves_hash.digest() for _ in range(2))
        reproducible = first == second and IRREPRODUCIBLE not in player.flags
    return Checkup(
        player=player,
        results=results,
        awkward=awkward,
        reproducible=reproducible,
        usage=keeper.usage,
        output=keeper.output.decode(errors="replace"),
        habits=habits.costliest(),
        cost_of_mistakes=habits.total_cost(),
        cost_of_not_watching=habits.cost_of_not_watching(),
        remarks=habits.remarks(),
        distance=distance(results, player),
        stopped_early=gave_up and not player.never_started,
        untested_bet=not plan.rules.spec.has_bets and keeper.entrant.player.defines("bet"),
        untested_insure=not plan.rules.spec.has_insurance
        and keeper.entrant.player.defines("insure"),
    )


def _check_model(plan: Plan, progress: Progress | None) -> Checkup:
    """Calls cost money, so a model meets no awkward decks, and plays nothing twice."""
    calls: list[Call] = []
    with (
        closing(Models(plan, on_calls=None)) as models,
        models.playing(plan, InProcess(), [], calls.append) as runner,
    ):
        results, habits = _on_ordinary_decks(Tournament(plan, None, runner), progress)
    (player,) = (each for each in results.players if each.name == plan.name)
    first = "\n".join(f"{each.prompt}\n\n{each.said()}" for each in calls[:1])
    return Checkup(
        player=player,
        results=results,
        awkward={},
        reproducible=None,
        usage=Usage(seconds=sum(each.seconds for each in calls)),
        output=first,
        habits=habits.costliest(),
        cost_of_mistakes=habits.total_cost(),
        cost_of_not_watching=habits.cost_of_not_watching(),
    )


def _on_ordinary_decks(tournament: Tournament, progress: Progress | None) -> tuple[Results, Habits]:
    plan = tournament.plan
    packs = min(max(len(plan.decks), USUAL_PACKS), _MOST_PACKS_VALUED)
    scoreboard, habits = Scoreboard(tournament), Habits(plan.rules, plan.metric.of_a_game, packs)
    records: dict[int, MoveRecord] = {}  # of the batch in hand, by each player's number
    for batch in scoreboard.follow(
        progress, lambda _, number, moves: records.update({number: moves})
    ):
        habits.add(batch.decks, records.pop(1, None), batch.scores[plan.name].is_forfeited)
    return scoreboard.results(Path(), outputs={}), habits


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
    played, _ = _briefly(alone, lambda each: list(each.play()))
    return played.keepers[0]


def _briefly(tournament: Tournament, play: Callable[[Tournament], _T]) -> tuple[Tournament, _T]:
    """Play a stage that ends after a few faults, if any of those cost the entry its process.

    Other faults are quick, so they are played out as the contest would.
    """
    plan, probes = tournament.plan, [each.probe for each in tournament.keepers]
    limits = replace(plan.limits, faults=min(plan.limits.faults, _MOST_LOST_PROCESSES))
    brief = Tournament(replace(plan, limits=limits), tournament.sandbox, InProcess(), probes)
    found, entry = play(brief), brief.keepers[0]
    if entry.disqualified_by and not _keeps_losing_its_process(entry):
        return tournament, play(tournament)
    return brief, found


def _keeps_losing_its_process(entry: ScoreKeeper) -> bool:
    return bool(entry.disqualified_by) and any(fault.lost_process for fault in entry.faults)
