"""Recognising a person by an id or a name: in a roster, in a gradebook or in a season's past."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

_MOST_WORDS = 10  # of a name

PersonT = TypeVar("PersonT")
SeekerT = TypeVar("SeekerT")


class People(Generic[PersonT]):
    """An index of people, by their ids and by each spelling of their names."""

    def __init__(self) -> None:
        self._by_id: dict[str, set[PersonT]] = defaultdict(set)
        self._by_name: dict[str, set[PersonT]] = defaultdict(set)

    def add(self, person: PersonT, name: str = "", ids: Iterable[str] = ()) -> None:
        for each in filter(None, ids):
            self._by_id[plain_id(each)].add(person)
        for spelling in _spellings(name):
            self._by_name[spelling].add(person)

    def with_id(self, text: str) -> set[PersonT]:
        return {*self._by_id[plain_id(text)]} if text else set()

    def named(self, name: str) -> set[PersonT]:
        turned = (self._by_name[spelling] for spelling in _spellings(name))
        return {*self._by_name[squashed(name)]} or set().union(*turned)


def one_to_one(*rounds: Mapping[SeekerT, set[PersonT]]) -> dict[SeekerT, PersonT]:
    """Pair each seeker that has one candidate with that person, unless another may mean them too.

    Each round gives the candidates by weaker evidence, and is for those who are still unpaired.
    """
    pairs: dict[SeekerT, PersonT] = {}
    for candidates in rounds:
        taken = {*pairs.values()}
        free = {one: found - taken for one, found in candidates.items() if one not in pairs}
        claims = Counter(person for found in free.values() for person in found)
        sole = {one: found.pop() for one, found in free.items() if len(found) == 1}
        pairs |= {one: person for one, person in sole.items() if claims[person] == 1}
    return pairs


def plain_id(text: str) -> str:
    """Strip from an id whatever a spreadsheet, or Moodle's grading sheet, may add or drop."""
    return text.lower().removeprefix("participant ").removesuffix(".0").lstrip("0")


def is_one_name(one: str, other: str) -> bool:
    """Tell whether two names differ only in their order or spelling, or by words left out."""
    return any(
        {*words(name)} <= {*words(full)}
        or squashed(name) in _spellings(full) | _spellings(in_ascii(full))
        for name, full in [(one, other), (other, one)]
    )


def share_a_word(one: str, other: str) -> bool:
    """Tell whether two names have anything in common, as Bob Smith does with `smithrobert`."""
    return _has_a_word_of(one, other) or _has_a_word_of(other, one)


def _has_a_word_of(name: str, other: str) -> bool:
    own, others = (words(re.sub("[-_]", " ", each)) for each in (name, other))
    for word in (each for each in others if each.isalpha() and len(each) > 1):
        if word in own or (len(own) == 1 and len(word) > 2 and own[0].startswith(word)):
            return True
    return squashed(name) in _spellings(other)


def _spellings(name: str) -> set[str]:
    """Spell a name with its words in each rotation: Ana Pérez is `anaperez` or `perezana`."""
    parts = words(name)[:_MOST_WORDS]
    return {"".join(parts[at:] + parts[:at]) for at in range(len(parts))}


def in_ascii(name: str) -> str:
    """Drop the letters that a Canvas quiz drops."""
    return name.encode("ascii", "ignore").decode()


def squashed(name: str) -> str:
    return "".join(words(name))


def words(name: str) -> list[str]:
    spelled = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in spelled if char.isalnum() or char.isspace()).split()
