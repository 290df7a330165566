"""A grading config, with its programs found and copied."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.rules import DEFAULT_RULES
from bj_bench.engine.specs import SPECS

from ..core.deck_sources import DeckSource, GeneratedDecks, choose_seed, fresh_decks
from ..core.document import Document
from ..core.limits import Limits
from ..entrants.entrant import Entrant
from ..entrants.kinds import Source
from ..entrants.submission import MAX_MB, entries_up_to
from .decks import find_decks
from .entries import TOO_MANY, Finder
from .schema import (
    MAX_PLAYERS,
    ConfirmSection,
    DecksSection,
    EntrySection,
    Megabytes,
    ScratchMegabytes,
    Seconds,
    Section,
    Text,
)
from .validate import validated

MAX_CARDS = 5000 * 52  # in `decks`, and again in `confirm`: each program is started for each deck


class ProgramSection(EntrySection):
    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if not self.has_files:
            raise ValueError("give `path`, `command` or `submissions`")
        return self


class FixedRules(Section):
    top: Literal["first", "last"] | None = None
    soft_17: Literal["stand", "hit"] | None = None
    out_of_cards: Literal["compare", "void"] | None = None

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        """Accept the preset `workshop` as a tournament's config names it, and refuse any other."""
        preset = value.get("preset") if isinstance(value, dict) else value
        if preset != "workshop" and preset in list(SPECS):
            raise ValueError(
                f"`grade` referees only the workshop rules; to rank players under the {preset} "
                "rules, use `run`"
            )
        if isinstance(value, dict):
            return {
                key: item for key, item in value.items() if (key, item) != ("preset", "workshop")
            }
        return {} if value == "workshop" else value


class RunLimits(Section):
    deck_seconds: Seconds = 5
    memory_mb: Megabytes = Limits.memory_mb
    scratch_mb: ScratchMegabytes = Limits.scratch_mb
    build_seconds: Seconds = Limits.build_seconds
    entry_mb: ScratchMegabytes = MAX_MB


class GradingConfig(Section):
    name: Text | None = None
    rules: FixedRules = FixedRules()
    decks: DecksSection
    programs: Annotated[list[ProgramSection], Field(min_length=1, max_length=MAX_PLAYERS)]
    limits: RunLimits = RunLimits()
    confirm: ConfirmSection | None = None


@dataclass(frozen=True)
class Assignment:
    name: str
    seed: str
    decks: DeckSource
    fresh: GeneratedDecks | None  # those of `confirm`
    fixed: dict[str, Any]  # the settings that the organiser does not leave open
    programs: list[Entrant]
    limits: Limits
    warnings: list[str]
    secrets: list[Path]  # what no program may read


def load_assignment(document: Document, scratch: Path, seed: str | int | None) -> Assignment:
    config = validated(document, GradingConfig)
    seed = choose_seed(config.decks.seed if seed is None else seed)
    decks = find_decks(document, config.decks, DEFAULT_RULES, config.decks.count, seed)
    fresh = fresh_decks(decks, config.confirm.count, seed) if config.confirm else None
    for key, source in (("decks", decks), ("confirm", fresh)):
        if source and len(source) * source.longest > MAX_CARDS:
            raise document.problem((key,), f"more than the limit of {MAX_CARDS:,} cards in all")
    finder = Finder(document.path.parent, scratch, whole_programs=True)
    with entries_up_to(config.limits.entry_mb):
        programs = _programs(document, config.programs, finder)
    return Assignment(
        name=config.name or document.path.stem,
        seed=seed,
        decks=decks,
        fresh=fresh,
        fixed=config.rules.model_dump(exclude_none=True),
        programs=programs,
        limits=Limits(**config.limits.model_dump(exclude={"entry_mb"})),
        warnings=[*decks.warnings, *finder.warnings],
        secrets=[*decks.paths, *finder.secrets, *document.files],
    )


def _programs(document: Document, entries: list[ProgramSection], finder: Finder) -> list[Entrant]:
    found: list[tuple[int, Entrant]] = []
    for index, entry in enumerate(entries):
        with document.errors_at(("programs", index)):
            named = (replace(each, name=entry.name or each.name) for each in finder.find(entry))
            found += [(index, each) for each in named]
            if len(found) > MAX_PLAYERS:
                raise InputError(TOO_MANY)
    if not found:
        raise document.problem(("programs",), f"nothing to grade: {'; '.join(finder.warnings)}")

    # Programs that share a name go by their paths, but `ana.cpp` does not take the name of `ana`.
    uses = Counter(each.name for _, each in found)
    uses_by_code = Counter(each.name for _, each in found if _is_ready(each))
    programs = {}
    for index, each in found:
        is_shared = (uses_by_code if _is_ready(each) else uses)[each.name] > 1
        name = each.source if is_shared and not entries[index].name else each.name
        if name in programs:
            raise document.problem(("programs", index), f"two programs are called {quoted(name)}")
        programs[name] = replace(each, name=name)
    return list(programs.values())


def _is_ready(program: Entrant) -> bool:
    return program.player.is_confined and not isinstance(program.player, Source)
