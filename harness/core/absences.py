"""Not playing, with no fault: there was no entry, or the organiser has something to put right."""

from dataclasses import dataclass
from typing import Self

from .faults import Fault

NO_ENTRY = "no_entry"
OWNER_IN_DOUBT = "owner_in_doubt"  # an entry may be this student's
MISSING_TOOL = "missing_tool"  # such as a compiler
CODES = NO_ENTRY, OWNER_IN_DOUBT, MISSING_TOOL
NOTHING_HANDED_IN = "nothing was handed in"  # the reason, if no stray entry could be the student's


@dataclass(frozen=True)
class Absence:
    code: str
    reason: str

    @classmethod
    def behind(cls, fault: Fault | None) -> Self | None:
        """A seat reports an absence as a failure to start, with one of these codes."""
        if fault is None or fault.code not in CODES:
            return None
        return cls(fault.code, fault.explanation.removeprefix("could not start: "))

    @property
    def is_excused(self) -> bool:
        """Whether the student may have done all that was asked."""
        return self.code != NO_ENTRY
