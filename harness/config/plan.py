"""A config with everything that it names found, read and checked."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from bj_bench.engine import InputError, Rules
from bj_bench.engine.errors import quoted
from bj_bench.engine.rules import DEFAULT_RULES
from bj_bench.harness.config.document import Document, Place
from bj_bench.harness.config.paths import expand
from bj_bench.harness.config.players import TOO_MANY, find_entrants, told_apart
from bj_bench.harness.config.schema import MAX_PLAYERS, MAX_TIE_MARGIN, Config, DecksSection
from bj_bench.harness.config.validate import validated
from bj_bench.harness.deck_sources import DeckFiles, DeckSource, GeneratedDecks, choose_seed
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.gates import FaultGate, Gate, StrengthGate
from bj_bench.harness.limits import DEFAULT_LIMITS, Limits
from bj_bench.harness.luck import ADJUSTED_SCALE, LuckMode
from bj_bench.harness.metrics import METRICS, WINS, Metric, default_metric
from bj_bench.harness.stats import MOST_PLAYERS_PAIRED, TIE_MARGIN


@dataclass(frozen=True)
class Plan:
    name: str
    rules: Rules
    seed: str
    decks: DeckSource
    entrants: list[Entrant]
    baseline: str
    metric: Metric = WINS
    transcripts: int = 0  # for this many of the first decks
    limits: Limits = DEFAULT_LIMITS
    luck: LuckMode | None = None  # None: it is not even watched for peeking
    until_decided: bool = False
    tie_margin: float = TIE_MARGIN
    gates: Sequence[Gate] = ()
    config: str = ""  # its path

    @property
    def ranked_scale(self) -> int:
        """The scores that are ranked are whole numbers of one over this."""
        return ADJUSTED_SCALE if self.luck == "remove" else 1


class Overrides(NamedTuple):
    """What a run is told beside its config."""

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


@dataclass(frozen=True)
class Terms:
    """What a contest asks of an entry."""

    rules: Rules = DEFAULT_RULES
    packs: int = 1
    metric: Metric = WINS
    limits: Limits = DEFAULT_LIMITS
    tie_margin: float = TIE_MARGIN


def load_terms(path: Path | None) -> Terms:
    """Those of a config, whose decks and players need not be at hand; or the defaults."""
    return Terms() if path is None else _terms(validated(Document(path), Config))


def _terms(config: Config) -> Terms:
    limits = Limits(**config.limits.model_dump())
    metric = METRICS[config.metric] if config.metric else default_metric(config.rules)
    return Terms(
        config.rules, config.decks.packs, metric, limits, config.tie_margin or metric.tie_margin
    )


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
    entrants, terms = _entrants(document, config, scratch), _terms(config)
    names = [entrant.name for entrant in entrants]
    baseline = _player(document, ("baseline",), config.baseline or names[0], names)
    return Plan(
        name=config.name or path.stem,
        rules=config.rules,
        seed=seed,
        decks=decks,
        entrants=entrants,
        baseline=baseline,
        metric=terms.metric,
        transcripts=min(config.transcripts, len(decks)),
        limits=terms.limits,
        luck=config.luck or ("show" if count is None else "remove"),
        until_decided=until_decided or config.until_decided,
        tie_margin=tie_margin or terms.tie_margin,
        gates=list(_gates(document, config, names, baseline)),
        config=str(path),
    )


def find_decks(document: Document, decks: DecksSection, count: int | None, seed: str) -> DeckSource:
    """So many generated decks, or else the section's files."""
    if count is not None:
        return GeneratedDecks(count, decks.packs, seed)
    folder, files = document.path.parent, []
    for index, pattern in enumerate(decks.files or []):
        matches = expand(pattern, folder)
        if len(matches) == 1 and matches[0].is_dir():
            matches = expand("*.txt", matches[0])
        if not (matches := [match for match in matches if not match.is_dir()]):
            cause = f"no deck file found at {folder / pattern}"
            raise document.problem(("decks", "files", index), cause)
        files += matches
    return DeckFiles(files)


def _entrants(document: Document, config: Config, scratch: Path) -> list[Entrant]:
    found: list[Entrant] = []
    places: list[Place] = []
    for index, entry in enumerate(config.players):
        with blaming(document, ("players", index)):
            found += find_entrants(entry, document.path.parent, scratch, lockstep=config.lockstep)
            places += [("players", index)] * (len(found) - len(places))
            if len(found) > MAX_PLAYERS:
                raise InputError(TOO_MANY)

    entrants: dict[str, Entrant] = {}
    for place, entrant in zip(places, told_apart(found), strict=True):
        if (first := entrants.setdefault(entrant.name, entrant)) is not entrant:
            name, both = quoted(entrant.name), f"{first.source} and {entrant.source}"
            raise document.problem(
                place, f"two players are called {name} ({both}); give one a `name`"
            )
    return list(entrants.values())


def _gates(document: Document, config: Config, names: list[str], baseline: str) -> Iterator[Gate]:
    for index, gate in enumerate(config.gates):
        for key in ("player", "beats", "not_worse_than"):
            if name := getattr(gate, key):
                _player(document, ("gates", index, key), name, names)
        other = gate.beats or gate.not_worse_than
        if not (gate.player and other):
            yield FaultGate(gate.player, gate.max_faults or 0)
        elif gate.player == other:
            raise document.problem(("gates", index), "a player cannot be compared with itself")
        elif len(names) > MOST_PLAYERS_PAIRED and baseline not in (gate.player, other):
            cause = f"with over {MOST_PLAYERS_PAIRED} players, one of the two must be the baseline"
            raise document.problem(("gates", index), cause)
        else:
            margin = None if gate.beats else gate.margin or _terms(config).tie_margin
            yield StrengthGate(gate.player, other, margin)


def _player(document: Document, place: Place, name: str, names: list[str]) -> str:
    if name not in names:
        (nearest,) = get_close_matches(name, names, n=1, cutoff=0)
        subject = f"the baseline {quoted(name)}" if place == ("baseline",) else quoted(name)
        raise document.problem(
            place, f"{subject} is not a player; the nearest is {quoted(nearest)}"
        )
    return name


@contextmanager
def blaming(document: Document, place: Place) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise document.problem(place, str(error)) from None
