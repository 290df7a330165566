"""Names: who gets one that several share, and what the public sees."""

import re
from collections import Counter
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from .entrant import Entrant

_FIRST_CLAIM = (".py", "", ".csv", ".ipynb", ".zip")  # by suffix; a folder has none
_STUDENT_NUMBER = re.compile(r"[\s_(-]*\d{5,}\)?(?:_assignsubmission.*)?")
ANONYMOUS = "entrant"


def without_numbers(name: str) -> str:
    """Remove anything that could be a student's number from a name that came from a file."""
    rest, found = _STUDENT_NUMBER.subn("", name)
    if not found:
        return name
    return rest.strip(" _-") if sum(map(str.isalpha, rest)) > 1 else ANONYMOUS


def with_unique_names(entrants: list[Entrant], *, rename_all: bool = False) -> list[Entrant]:
    """Let one of the entrants that share a name keep it, and name the others by their paths.

    So no new entry can stop a run, or break a gate that names another. Names that the config gives
    are never changed, and may still clash.
    """
    uses = Counter(each.name for each in entrants)
    taken = {each.name for each in entrants if not each.name_on_clash}
    names = [each.name for each in entrants]
    for at in sorted(range(len(entrants)), key=lambda at: _claim(entrants[at])):
        if path := entrants[at].name_on_clash:
            own = [] if rename_all and uses[names[at]] > 1 else [names[at]]
            spares = chain([path], (f"{path} ({number})" for number in count(2)))
            choices = chain(own, (name for name in spares if name not in uses))
            taken.add(name := next(name for name in choices if name not in taken))
            names[at] = name
    return [replace(each, name=name) for each, name in zip(entrants, names, strict=True)]


def _claim(entrant: Entrant) -> int:
    suffix = Path(entrant.source).suffix
    return _FIRST_CLAIM.index(suffix) if suffix in _FIRST_CLAIM else len(_FIRST_CLAIM)
