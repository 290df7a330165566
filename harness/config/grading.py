"""A grading config, with its programs found and copied."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.deck_sources import DeckSource, choose_seed
from ..core.limits import Limits
from ..entrants.intake import default_name, take_code, take_command
from ..entrants.kinds import Player, Program, Unplayable
from ..entrants.programs import is_program
from .decks import find_decks
from .document import Document
from .paths import expand
from .players import TOO_MANY
from .schema import MAX_PLAYERS, Command, DecksSection, Megabytes, Name, Seconds, Section, Text
from .validate import validated

MAX_CARDS = 1000 * 52  # in all the decks: each deck is a run of every program


class ProgramSection(Section):
    path: Text | None = None
    command: Command | None = None
    name: Name | None = None

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_a_source(self) -> Self:
        if self.path is None and self.command is None:
            raise ValueError("give `path` or `command`")
        return self


class FixedRules(Section):
    top: Literal["first", "last"] | None = None
    soft_17: Literal["stand", "hit"] | None = None
    out_of_cards: Literal["compare", "void"] | None = None

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        """Grading is for the workshop rules, which a config may name as a tournament's does."""
        if isinstance(value, dict):
            return {
                key: item for key, item in value.items() if (key, item) != ("preset", "workshop")
            }
        return {} if value == "workshop" else value


class RunLimits(Section):
    deck_seconds: Seconds = 5
    memory_mb: Megabytes = Limits.memory_mb


class GradingConfig(Section):
    name: Text | None = None
    rules: FixedRules = FixedRules()
    decks: DecksSection
    programs: Annotated[list[ProgramSection], Field(min_length=1, max_length=MAX_PLAYERS)]
    limits: RunLimits = RunLimits()


@dataclass(frozen=True)
class Assignment:
    name: str
    seed: str
    decks: DeckSource
    fixed: dict[str, Any]  # the settings that the organiser does not leave open
    programs: dict[str, Player]
    limits: Limits


def load_assignment(path: Path, scratch: Path, seed: str | int | None) -> Assignment:
    document = Document(path)
    config = validated(document, GradingConfig)
    seed = choose_seed(config.decks.seed if seed is None else seed)
    decks = find_decks(document, config.decks, config.decks.count, seed)
    if len(decks) * decks.longest > MAX_CARDS:
        raise document.problem(("decks",), f"more than the limit of {MAX_CARDS:,} cards in all")
    return Assignment(
        name=config.name or path.stem,
        seed=seed,
        decks=decks,
        fixed=config.rules.model_dump(exclude_none=True),
        programs=_programs(document, config.programs, scratch),
        limits=Limits(**config.limits.model_dump()),
    )


def _programs(
    document: Document, entries: list[ProgramSection], scratch: Path
) -> dict[str, Player]:
    found: list[tuple[int, str, Path, Player]] = []
    for index, entry in enumerate(entries):
        with document.errors_at(("programs", index)):
            for path, program in _find(entry, document.path.parent, scratch):
                found.append((index, entry.name or default_name(path), path, program))
            if len(found) > MAX_PLAYERS:
                raise InputError(TOO_MANY)

    uses, programs = Counter(name for _, name, _, _ in found), {}
    for index, name, path, program in found:
        name = name if uses[name] == 1 or entries[index].name else str(path)
        if name in programs:
            raise document.problem(("programs", index), f"two programs are called {quoted(name)}")
        programs[name] = program
    return programs


def _find(entry: ProgramSection, folder: Path, scratch: Path) -> list[tuple[Path, Player]]:
    if entry.path is None:
        return [take_command(entry.command or [], folder, scratch)]
    matches = expand(entry.path, folder)[: MAX_PLAYERS + 1]
    paths = [path for path in matches if path.is_dir() or (not entry.command and _runs(path))]
    if not paths:
        wanted = "folder" if entry.command else "compiled program, script or folder"
        raise InputError(f"no {wanted} found at {folder / entry.path}")
    return [(path, _take(path, entry.command, scratch)) for path in paths]


def _runs(file: Path) -> bool:
    return file.suffix == ".py" or file.is_symlink() or is_program(file)


def _take(path: Path, command: list[str] | None, scratch: Path) -> Player:
    if path.is_dir():
        taken = take_code(path, scratch, command or ["python", "main.py"])
        if isinstance(taken, Program) and not (command or (path / "main.py").is_file()):
            reason = f"{path} has no main.py, and no `command` says what to run"
            return Unplayable(reason, taken.sha256())
        return taken
    if path.suffix == ".py":
        return take_code(path, scratch, ["python", f"./{path.name}"], folder=path.parent)
    return take_code(path, scratch)
