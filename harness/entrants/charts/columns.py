"""The columns that together say which hand a row is for."""

import re

from .labels import KIND_WORDS, is_hand
from .unused import Unused

TRUE, FALSE = {"true", "yes", "y", "t", "1"}, {"false", "no", "n", "f", "0"}
ABSENT = {"", "na", "n/a", "nan", "none", "null", "-", "*"}
_FLAG = re.compile(r"(?:is|has|player)?(soft|hard|pair|ace|use?able(?:ace)?)(?:hand)?")
_NOUN = re.compile(r"[ _](?:total|hand)s?$")
COUNTERS = {"", "index", "id", "row", "unnamed"}


def letters(name: str) -> str:
    """Keep only the letters of a column's name, so that "is_soft" equals "is soft"."""
    return re.sub(r"[^a-z]", "", name)


def flag_of(name: str) -> str | None:
    """Return the kind of hand that a yes means in a column such as "is_soft" or "usable ace"."""
    found = _FLAG.fullmatch(letters(name))
    return found and KIND_WORDS.get(found[1], "soft")


def hand_in(fields: list[tuple[str, str]], unused: Unused) -> tuple[str, str | None]:
    """Read a hand's label, and its kind if a column gives one, from (column name, cell) pairs."""
    kinds: list[str] = []
    labels: list[tuple[str, str]] = []
    for name, cell in fields:
        if len(fields) > 1 and cell in TRUE | FALSE and (flag := flag_of(name)):
            kinds.append(flag if cell in TRUE else "soft" if flag == "hard" else "hard")
        elif kind := KIND_WORDS.get(_NOUN.sub("", cell)):
            kinds.append(kind)
        elif cell not in ABSENT:
            labels.append((name, cell))
    used = _naming_the_hand(labels)
    label = ",".join(cell for _, cell in used)
    for name, cell in labels:
        if (name, cell) not in used and letters(name) not in COUNTERS:
            unused.add_column(name)
    if {"pair", "soft"} <= {*kinds} and label == "12":
        return "a,a", "pair"
    return label, max(kinds, key=["hard", "soft", "pair", "surrender"].index, default=None)


def _naming_the_hand(labels: list[tuple[str, str]]) -> list[tuple[str, str]]:
    if len(cards := [(name, cell) for name, cell in labels if "card" in name]) == 2:
        return cards
    named = [
        (name, cell) for name, cell in labels if letters(name) not in COUNTERS and is_hand(cell)
    ]
    return (named or labels)[:1]
