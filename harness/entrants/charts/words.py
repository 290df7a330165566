"""How a chart spells what to do."""

import re
from functools import lru_cache

from ..chart_cells import Preferences

# Answers to the question that a pair row or a surrender row asks.
YES, NO = "yes", "no"
NUMBERS = {"1": "hit", "true": "hit", "0": "stand", "false": "stand"}

_SPELLINGS = {  # in order of preference
    "surrender": "r u sr su sur surr surrender",
    "split": "p sp spl split",
    YES: "y yes",
    "double": "d dd db dbl double doubledown",
    "hit": "h hit draw",
    "stand": "s st std stand stay stick",
    NO: "n no",
}
_ACTIONS = {word: action for action, words in _SPELLINGS.items() for word in words.split()}
# Two spellings that are run together, such as "Dh" and "Rp". A whole word wins: "Sp" is a split.
_CODES = {
    first + second: (_ACTIONS[first], _ACTIONS[second])
    for first, action in _ACTIONS.items()
    if action not in ("hit", "stand", NO)
    for second in ("h", "s", "p", "d", "n", "sp", "hit", "stand", "split")
} | {word: (action,) for word, action in _ACTIONS.items()}
_FILLER = re.compile(
    r"\bif (?:das|double after split)\b"
    r"|\b(?:if not|if|is|allowed|possible|permitted|otherwise|else|or|down)\b"
)
_NO_SPLIT = re.compile(r"(?:no|don'?t|do not)[ _-]?split")
_PUNCTUATION = re.compile(r"[ /,;_()*.>-]+")


@lru_cache(maxsize=1024)
def preferences(word: str) -> Preferences:
    """Read a cell's actions, the most wanted first, or () if it cannot be understood.

    >>> preferences("dh"), preferences("h/r"), preferences("h/s")
    (('double', 'hit'), ('surrender', 'hit'), ())
    """
    if _NO_SPLIT.fullmatch(word):
        return (NO,)
    codes = _FILLER.sub("", _PUNCTUATION.sub(" ", word)).split()
    if not all(code in _CODES for code in codes):
        return ()
    named = {action for code in codes for action in _CODES[code]}
    if len(named & {"hit", "stand", NO}) > 1:
        return ()
    return tuple(action for action in _SPELLINGS if action in named)


def is_move(word: str) -> bool:
    return word in NUMBERS or bool(preferences(word))
