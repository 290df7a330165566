"""A config with everything that it names found, read and checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from bj_bench.engine import InputError, Rules
from bj_bench.engine.errors import quoted
from bj_bench.harness.config.document import Document, Place
from bj_bench.harness.config.paths import expand
from bj_bench.harness.config.players import find_entrants
from bj_bench.harness.config.schema import MAX_PLAYERS, Config
from bj_bench.harness.config.validate import validated
from bj_bench.harness.deck_sources import DeckFiles, DeckSource, GeneratedDecks, choose_seed
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.limits import Limits
from bj_bench.harness.metrics import METRICS, Metric


@dataclass(frozen=True)
class Plan:
    name: str
    rules: Rules
    seed: str
    decks: DeckSource
    entrants: list[Entrant]
    baseline: str
    metric: Metric
    transcripts: int  # for this many of the first decks
    limits: Limits


def load_plan(path: Path, scratch: Path, *, count: int | None, seed: str | int | None) -> Plan:
    """Read a config. `count` and `seed` override its own; submissions are copied to `scratch`."""
    document = Document(path)
    config = validated(document)
    seed = choose_seed(config.decks.seed if seed is None else seed)
    count = config.decks.count if count is None else count
    decks: DeckSource
    if count is None:
        decks = DeckFiles(_deck_files(document, config))
    else:
        decks = GeneratedDecks(count, config.decks.packs, seed)
    entrants = _entrants(document, config, scratch)
    return Plan(
        name=config.name or path.stem,
        rules=config.rules,
        seed=seed,
        decks=decks,
        entrants=entrants,
        baseline=_baseline(document, config, [entrant.name for entrant in entrants]),
        metric=METRICS[config.metric],
        transcripts=min(config.transcripts, len(decks)),
        limits=Limits(**config.limits.model_dump()),
    )


def _deck_files(document: Document, config: Config) -> list[Path]:
    folder, files = document.path.parent, []
    for index, pattern in enumerate(config.decks.files or []):
        matches = expand(pattern, folder)
        if len(matches) == 1 and matches[0].is_dir():
            matches = expand("*.txt", matches[0])
        if not (matches := [match for match in matches if not match.is_dir()]):
            cause = f"no deck file found at {folder / pattern}"
            raise document.problem(("decks", "files", index), cause)
        files += matches
    return files


def _entrants(document: Document, config: Config, scratch: Path) -> list[Entrant]:
    entrants: dict[str, Entrant] = {}
    folder = document.path.parent
    for index, entry in enumerate(config.players):
        with _blaming(document, ("players", index)):
            for entrant in find_entrants(entry, folder, scratch, lockstep=config.lockstep):
                if entrant.name in entrants:
                    both = f"{entrants[entrant.name].source} and {entrant.source}"
                    name = quoted(entrant.name)
                    raise InputError(f"two players are called {name} ({both}); give one a `name`")
                entrants[entrant.name] = entrant
            if len(entrants) > MAX_PLAYERS:
                raise InputError(f"more than the limit of {MAX_PLAYERS:,} players")
    return list(entrants.values())


def _baseline(document: Document, config: Config, names: list[str]) -> str:
    baseline = config.baseline or names[0]
    if baseline not in names:
        (nearest,) = get_close_matches(baseline, names, n=1, cutoff=0)
        cause = f"the baseline {quoted(baseline)} is not a player; the nearest is {quoted(nearest)}"
        raise document.problem(("baseline",), cause)
    return baseline


@contextmanager
def _blaming(document: Document, place: Place) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise document.problem(place, str(error)) from None
