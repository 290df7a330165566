"""What grading found."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

Category = Literal["crash", "rule", "format"]


@dataclass(frozen=True)
class FindingGroup:
    """A group counts the findings of one problem, and keeps the first as an example."""

    category: Category
    problem: str
    times: int
    deck: str  # the name of the example's deck
    cards: str  # the file that the program was given
    output: str
    line: int | None = None  # the example's line in `output`
    expected: str = ""
    found: str = ""  # for a crash, the end of the program's standard error
    kind: str = ""  # a `FindingKind`, or empty for a crash


@dataclass(frozen=True)
class Grade:
    """A grade holds one program's mistakes, its reading of the rules, and its wins."""

    name: str
    reading: dict[str, str | None]  # its choice on each open setting; None if no deck showed that
    mistakes: list[FindingGroup]  # crashes, then rule faults, then format faults; commonest first
    decks_not_run: int  # because it would not start, or would not end
    custom_wins: int  # on the shuffled decks; a game with a crash or a rule fault counts nothing
    claimed_wins: int  # as its transcripts say
    decks_scored: int
    peeking: bool  # its custom player's luck is beyond chance

    def count(self, category: Category) -> int:
        return sum(each.times for each in self.mistakes if each.category == category)


@dataclass(frozen=True)
class Grades:
    """The result of `grade` holds each program's grade, and the folder of the grade sheet."""

    folder: Path
    name: str
    seed: str
    decks: int  # the config's decks, without the awkward ones
    awkward_decks: int
    cautious_wins: int  # on the shuffled decks, for comparison
    sandbox: list[str]
    programs: list[Grade]  # in the config's order
    warnings: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}
