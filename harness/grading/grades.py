"""What grading found."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..core.absences import Absence
from ..core.season import Status
from ..core.students import Credited
from ..stats.comparison import Comparison

FORMAT = 1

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
    is_secret: bool = False  # only the config's own decks showed it


@dataclass(frozen=True)
class Grade(Credited):
    """A grade holds one program's mistakes, its reading of the rules, its wins and its rank."""

    name: str
    reading: dict[str, str | None]  # its choice on each open setting; None if no deck showed that
    mistakes: list[FindingGroup]  # crashes, then rule faults, then format faults; commonest first
    decks_not_run: int  # because it would not start, or would not end
    custom_wins: int  # on the shuffled decks; a game with a crash or a rule fault counts nothing
    claimed_wins: int  # as its transcripts say
    decks_scored: int
    peeking: bool  # its custom player's luck is beyond chance
    score: float | None = None  # wins per deck; None if it never started
    fresh_score: float | None = None  # the same, on the fresh decks of `confirm`
    deck_wins: list[int] = field(default_factory=list)  # for each of the config's decks
    fresh_wins: list[int] = field(default_factory=list)
    source: str = ""  # its path, as the config or the export gave it
    status: Status = "did_not_play"
    rank: int | None = None
    absence: Absence | None = None  # why it did not play, if that was not by a fault
    notes: list[str] = field(default_factory=list)  # on how its files were read
    feedback: str = ""  # the path of its page, within the folder

    @property
    def keeps_the_rules(self) -> bool:
        return not (self.count("crash") or self.count("rule"))

    @property
    def could_win(self) -> bool:
        return self.status == "ranked" and self.keeps_the_rules

    def count(self, category: Category) -> int:
        return sum(each.times for each in self.mistakes if each.category == category)


@dataclass(frozen=True)
class Grades:
    """The result of `grade` holds each program's grade, the winners, and the sheet's folder."""

    folder: Path
    name: str
    seed: str
    decks: int  # the config's decks, without the awkward ones
    awkward_decks: int
    cautious_wins: int  # on the shuffled decks, for comparison
    sandbox: list[str]
    programs: list[Grade]  # in the config's order
    warnings: list[str] = field(default_factory=list)
    winners: list[str] = field(default_factory=list)  # several in a tie
    # The leader is compared with each other program that could win, nearest first.
    comparisons: list[Comparison] = field(default_factory=list)
    fresh_decks: int = 0
    fresh_comparisons: list[Comparison] = field(default_factory=list)
    format: int = FORMAT

    @property
    def best_first(self) -> list[Grade]:
        """The programs in order of rank, and then those that have none."""
        last = len(self.programs) + 1
        return sorted(self.programs, key=lambda each: (each.rank or last, each.score is None))

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"folder": str(self.folder)}
