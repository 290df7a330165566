"""From a tournament's config to its plan."""

import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine import InputError, Rules
from bj_bench.engine.errors import quoted

from ..core.calls import CallLimits
from ..core.deck_sources import DeckSource, choose_seed, fresh_decks, packs_like
from ..core.document import Document, Place
from ..core.metrics import METRICS, LuckMode, default_metric, default_tie_margin
from ..entrants.entrant import Entrant, as_text
from ..entrants.names import with_unique_names
from ..entrants.submission import entries_up_to
from ..stats import MOST_PLAYERS_PAIRED
from ..tournament.gates import FaultGate, Gate, StrengthGate
from ..tournament.plan import Plan
from ..tournament.schedule import refuse_if_no_round
from .decks import find_decks
from .entries import TOO_MANY, Finder
from .players import find_entrants, with_default_chart
from .schema import MAX_PLAYERS, MAX_TIE_MARGIN, Config, Scoring
from .validate import validated

MAX_PARAMS_MB = 16  # a sweep or a glob repeats them for every player
_LEAST_CONFIRMING_BATCH = 1024  # with smaller ones, quick players would take twice as long
_LEAST_ROUNDS_IN_A_BATCH = 8192  # where `rounds` makes each game short


class Overrides(NamedTuple):
    """These options override a config. An unfinished run stores the fields by name."""

    decks: int | None = None
    seed: str | int | None = None
    until_decided: bool = False
    tie_margin: float | None = None
    drawn_seed: str | None = None  # used if neither `seed` nor the config gives a seed
    first_release: bool = False  # the run began under the first release, and keeps its behaviour
    history: str | None = None
    began: str | None = None  # when the run began, in ISO 8601
    whole_margin: bool = False  # the run began under a release whose tie margin never shrank

    def or_else(self, earlier: "Overrides") -> "Overrides":
        """Fill each option that is not set from `earlier`."""
        pairs = zip(self, earlier, strict=True)
        merged: list[Any] = [old if new is None or new is False else new for new, old in pairs]
        return Overrides(*merged)

    def to_repeat(self, plan: Plan) -> dict[str, Any]:
        began = self.began or datetime.now(UTC).isoformat()
        return self._replace(drawn_seed=plan.seed, began=began)._asdict()


def load_plan(document: Document, scratch: Path, overrides: Overrides) -> Plan:
    """Read a config. Submissions are copied to `scratch`."""
    count, seed, until_decided, tie_margin, drawn_seed, first_release, history, *_ = overrides
    if tie_margin is not None and not 0 < tie_margin <= MAX_TIE_MARGIN:
        allowed = f"above 0 and at most {MAX_TIE_MARGIN}"
        raise InputError(f"the tie margin must be {allowed}, not {tie_margin}")
    path = document.path
    config = validated(document, Config)
    seed = choose_seed((config.decks.seed or drawn_seed) if seed is None else seed)
    count = config.decks.count if count is None else count
    decks = find_decks(document, config.decks, config.rules, count, seed)
    finder = Finder(path.parent, scratch, first_release=first_release)
    with entries_up_to(config.limits.entry_mb):
        entrants = _entrants(document, config, finder)
    if "rules" not in config.model_fields_set:
        finder.warnings += _for_forgotten_rules(entrants)
    baseline = _player(document, ("baseline",), config.baseline or entrants[0].name, entrants)
    plan = scored_plan(config, config.name or path.stem, seed, decks, entrants, baseline)
    if first_release and config.limits.fault_rate is None:
        plan = replace(plan, limits=replace(plan.limits, fault_rate=0))
    if overrides.whole_margin and not config.tie_margin:
        plan = replace(plan, tie_margin=plan.metric.tie_margin)
    if config.history and not history:
        history = str(path.parent / os.path.expanduser(config.history))
    plan = replace(
        plan,
        entry_warnings=finder.warnings,
        secrets=finder.secrets,
        transcripts=min(config.transcripts, len(decks)),
        luck=config.luck or ("show" if count is None else "remove"),
        until_decided=bool(until_decided or config.until_decided),
        waits_for_pairs=config.until_decided == "all",
        tie_margin=tie_margin or plan.tie_margin,
        bankroll=config.bankroll or plan.bankroll,
        gates=list(_gates(document, config, plan)),
        config=str(path) if document.given is None else "",
        inline_config=document.given,
        history=Path(history) if history else None,
        first_release=first_release,
    )
    if config.confirm and count is None:
        confirmation = _confirmation(plan, config.confirm.count, config.luck)
        with document.errors_at(("confirm",)):
            refuse_if_no_round(plan.rules, confirmation.decks)
        return replace(plan, until_decided=False, confirmation=confirmation)
    return plan


def _for_forgotten_rules(entrants: list[Entrant]) -> list[str]:
    """Warn if a player defines a function that the default rules never call."""
    for function, preset in (("insure", "casino"), ("bet", "betting")):
        if entrant := next((each for each in entrants if each.player.defines(function)), None):
            return [
                f"{entrant.source}: the {Rules.preset} rules never call its `{function}`; to use "
                f"it, play with --rules {preset}, or `rules: {preset}` in a config"
            ]
    return []


def _confirmation(plan: Plan, count: int, luck: LuckMode | None) -> Plan:
    decks = fresh_decks(plan.decks, count, plan.seed)
    return replace(
        plan,
        seed=decks.seed,
        decks=decks,
        luck=luck or "remove",
        transcripts=0,
        gates=(),
        least_batch=max(_LEAST_CONFIRMING_BATCH, plan.least_batch),
    )


def scored_plan(
    scoring: Scoring,
    name: str,
    seed: str,
    decks: DeckSource,
    entrants: list[Entrant],
    baseline: str,
) -> Plan:
    """Make a plan for these entrants, with the rules, metric and limits of a config."""
    refuse_if_no_round(scoring.rules, decks)
    metric = METRICS[scoring.metric] if scoring.metric else default_metric(scoring.rules)
    usual_margin = default_tie_margin(scoring.rules, metric.name, packs_like(decks))
    rounds = scoring.rules.rounds
    return Plan(
        name=name,
        rules=scoring.rules,
        seed=seed,
        decks=decks,
        entrants=[with_default_chart(each, scoring.rules, decks) for each in entrants],
        baseline=baseline,
        metric=metric,
        limits=scoring.limits.resolved(),
        call_limits=CallLimits(scoring.limits.calls, scoring.limits.call_seconds),
        tie_margin=scoring.tie_margin or usual_margin,
        least_batch=_LEAST_ROUNDS_IN_A_BATCH // rounds if rounds else Plan.least_batch,
    )


def _entrants(
    document: Document, config: Config, finder: Finder, *, only_models: bool = False
) -> list[Entrant]:
    """Find all of a config's entrants, and give each a unique name."""
    found: list[Entrant] = []
    places: list[Place] = []
    size_of_params = 0
    for index, entry in enumerate(config.players):
        if only_models and not entry.model:
            continue
        with document.errors_at(("players", index)):
            new = find_entrants(entry, finder, lockstep=config.lockstep)
            found, places = found + new, places + [("players", index)] * len(new)
            if len(found) > MAX_PLAYERS:
                raise InputError(TOO_MANY)
            for entrant in new:
                size_of_params += len(as_text(entrant.params))
                if size_of_params > MAX_PARAMS_MB * 2**20:
                    raise InputError(
                        f"all the players' params pass the limit of {MAX_PARAMS_MB} MB"
                    )

    if not found:
        raise document.problem(("players",), f"nobody can play: {'; '.join(finder.warnings)}")
    entrants: dict[str, Entrant] = {}
    renamed = with_unique_names(found, rename_all=finder.first_release)
    for place, entrant in zip(places, renamed, strict=True):
        if (first := entrants.setdefault(entrant.name, entrant)) is not entrant:
            name, both = quoted(entrant.name), f"{first.source} and {entrant.source}"
            raise document.problem(
                place, f"two players are called {name} ({both}); give one a `name`"
            )
    finder.warnings += [
        f"{old.source} goes by its path, as {entrants[old.name].source} has the name "
        + quoted(old.name, 100)
        for old, name in zip(found, entrants, strict=True)
        if name != old.name and old.name in entrants
    ]
    return list(entrants.values())


def models_in(document: Document, config: Config, scratch: Path) -> list[Entrant]:
    """Find a config's language models, and take in none of its other players."""
    finder = Finder(document.path.parent, scratch)
    if not any(entry.model for entry in config.players):
        return []
    return _entrants(document, config, finder, only_models=True)


def _gates(document: Document, config: Config, plan: Plan) -> Iterator[Gate]:
    for index, gate in enumerate(config.gates):
        player, beaten, matched = (
            _player(document, ("gates", index, key), name, plan.entrants)
            if (name := getattr(gate, key))
            else None
            for key in ("player", "beats", "not_worse_than")
        )
        if not (player and (other := beaten or matched)):
            yield FaultGate(player, gate.max_faults or 0)
        elif player == other:
            raise document.problem(("gates", index), "a player cannot be compared with itself")
        elif len(plan.entrants) > MOST_PLAYERS_PAIRED and plan.baseline not in (player, other):
            cause = f"with over {MOST_PLAYERS_PAIRED} players, one of the two must be the baseline"
            raise document.problem(("gates", index), cause)
        else:
            margin = None if beaten else gate.margin or plan.tie_margin
            yield StrengthGate(player, other, margin, plan.metric)


def _player(document: Document, place: Place, name: str, entrants: list[Entrant]) -> str:
    """Return the name of the entrant that a config refers to by name or by path."""
    names = {each.name_on_clash: each.name for each in entrants if each.name_on_clash}
    names |= {each.name: each.name for each in entrants}
    if name not in names:
        (nearest,) = get_close_matches(name, names, n=1, cutoff=0)
        subject = f"the baseline {quoted(name)}" if place == ("baseline",) else quoted(name)
        raise document.problem(
            place, f"{subject} is not a player; the nearest is {quoted(nearest)}"
        )
    return names[name]
