"""From a tournament's config to its plan."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.deck_sources import DeckSource, choose_seed
from ..core.limits import Limits
from ..core.metrics import METRICS, default_metric
from ..entrants.entrant import Entrant
from ..stats import MOST_PLAYERS_PAIRED
from ..tournament.gates import FaultGate, Gate, StrengthGate
from ..tournament.plan import Plan
from .decks import find_decks
from .document import Document, Place
from .players import TOO_MANY, find_entrants, with_unique_names
from .schema import MAX_PLAYERS, MAX_TIE_MARGIN, Config, Scoring
from .validate import validated


class Overrides(NamedTuple):
    """What a run is told beside its config. An unfinished run stores these fields by name."""

    decks: int | None = None
    seed: str | int | None = None
    until_decided: bool = False
    tie_margin: float | None = None
    drawn_seed: str | None = None  # for when neither this nor the config gives one

    def or_else(self, earlier: "Overrides") -> "Overrides":
        pairs = zip(self, earlier, strict=True)
        merged: list[Any] = [old if new is None or new is False else new for new, old in pairs]
        return Overrides(*merged)

    def to_repeat(self, plan: Plan) -> dict[str, Any]:
        return self._replace(drawn_seed=plan.seed)._asdict()


def load_plan(path: Path, scratch: Path, overrides: Overrides) -> Plan:
    """Read a config. Submissions are copied to `scratch`."""
    count, seed, until_decided, tie_margin, drawn_seed = overrides
    if tie_margin is not None and not 0 < tie_margin <= MAX_TIE_MARGIN:
        allowed = f"above 0 and at most {MAX_TIE_MARGIN}"
        raise InputError(f"the tie margin must be {allowed}, not {tie_margin}")
    document = Document(path)
    config = validated(document, Config)
    seed = choose_seed((config.decks.seed or drawn_seed) if seed is None else seed)
    count = config.decks.count if count is None else count
    decks = find_decks(document, config.decks, count, seed)
    entrants = _entrants(document, config, scratch)
    names = [entrant.name for entrant in entrants]
    baseline = _player(document, ("baseline",), config.baseline or names[0], names)
    plan = scored_plan(config, config.name or path.stem, seed, decks, entrants, baseline)
    return replace(
        plan,
        transcripts=min(config.transcripts, len(decks)),
        luck=config.luck or ("show" if count is None else "remove"),
        until_decided=until_decided or config.until_decided,
        tie_margin=tie_margin or plan.tie_margin,
        gates=list(_gates(document, config, plan)),
        config=str(path),
    )


def scored_plan(
    scoring: Scoring,
    name: str,
    seed: str,
    decks: DeckSource,
    entrants: list[Entrant],
    baseline: str,
) -> Plan:
    """A plan for these entrants, with the rules, metric and limits of a config."""
    metric = METRICS[scoring.metric] if scoring.metric else default_metric(scoring.rules)
    return Plan(
        name=name,
        rules=scoring.rules,
        seed=seed,
        decks=decks,
        entrants=entrants,
        baseline=baseline,
        metric=metric,
        limits=Limits(**scoring.limits.model_dump()),
        tie_margin=scoring.tie_margin or metric.tie_margin,
    )


def _entrants(document: Document, config: Config, scratch: Path) -> list[Entrant]:
    found: list[Entrant] = []
    places: list[Place] = []
    for index, entry in enumerate(config.players):
        with document.errors_at(("players", index)):
            found += find_entrants(entry, document.path.parent, scratch, lockstep=config.lockstep)
            places += [("players", index)] * (len(found) - len(places))
            if len(found) > MAX_PLAYERS:
                raise InputError(TOO_MANY)

    entrants: dict[str, Entrant] = {}
    for place, entrant in zip(places, with_unique_names(found), strict=True):
        if (first := entrants.setdefault(entrant.name, entrant)) is not entrant:
            name, both = quoted(entrant.name), f"{first.source} and {entrant.source}"
            raise document.problem(
                place, f"two players are called {name} ({both}); give one a `name`"
            )
    return list(entrants.values())


def _gates(document: Document, config: Config, plan: Plan) -> Iterator[Gate]:
    names = [entrant.name for entrant in plan.entrants]
    for index, gate in enumerate(config.gates):
        for key in ("player", "beats", "not_worse_than"):
            if name := getattr(gate, key):
                _player(document, ("gates", index, key), name, names)
        other = gate.beats or gate.not_worse_than
        if not (gate.player and other):
            yield FaultGate(gate.player, gate.max_faults or 0)
        elif gate.player == other:
            raise document.problem(("gates", index), "a player cannot be compared with itself")
        elif len(names) > MOST_PLAYERS_PAIRED and plan.baseline not in (gate.player, other):
            cause = f"with over {MOST_PLAYERS_PAIRED} players, one of the two must be the baseline"
            raise document.problem(("gates", index), cause)
        else:
            margin = None if gate.beats else gate.margin or plan.tie_margin
            yield StrengthGate(gate.player, other, margin)


def _player(document: Document, place: Place, name: str, names: list[str]) -> str:
    if name not in names:
        (nearest,) = get_close_matches(name, names, n=1, cutoff=0)
        subject = f"the baseline {quoted(name)}" if place == ("baseline",) else quoted(name)
        raise document.problem(
            place, f"{subject} is not a player; the nearest is {quoted(nearest)}"
        )
    return name
