"""Cards as people write them: with suits, in words, or as numbers."""

import re
from functools import cache, lru_cache
from itertools import product

from ..cards import RANK_NAMES, RANKS, SPELLINGS

# These numbers get codes past the ranks' indexes, until the whole file shows what they mean.
NUMBER_CODES = {number: code for code, number in enumerate((1, 11, 12, 13, 14), len(RANKS))}

_SUIT_NAMES = ("spade", "heart", "diamond", "club")
_SUIT_LETTERS = ("s", "h", "d", "c")
SUIT_SIGNS = "♠♥♦♣♤♡♢♧❤"
SUIT_WORDS = {*_SUIT_NAMES, *(f"{name}s" for name in _SUIT_NAMES), *_SUIT_LETTERS, *SUIT_SIGNS}

_JOINTS = ("", "-", "_", ":", ".", "/", "of", "_of_", "-of-")
_IGNORED = str.maketrans("[](){}|", " " * 7, "\ufe0e\ufe0f")  # the last two make a sign an emoji
_RUN_CARD = re.compile(rf"(10|[2-9tjqka])[shdc{SUIT_SIGNS}]?[-/]?")

RANK_CODES = (
    {spelling.lower(): index for spelling, index in SPELLINGS.items()}
    | {name: RANKS.index(rank) for name, rank in RANK_NAMES.items()}
    | {f"0{number}": SPELLINGS[str(number)] for number in range(2, 10)}
    | {form: code for n, code in NUMBER_CODES.items() for form in (f"{n}", f"{n:02}", f"{n}.0")}
)


@cache
def suited_codes() -> dict[str, int]:
    """Map every one-word spelling of a rank with a suit, in lower case, to the rank's code."""
    codes = {}
    for rank, joint, suit in product(RANK_CODES, _JOINTS, SUIT_WORDS):
        if joint or suit not in _SUIT_LETTERS or rank not in RANK_NAMES:  # "kings" is no card
            codes[rank + joint + suit] = codes[suit + joint + rank] = RANK_CODES[rank]
    # Unicode has a character for each card, and a knight between the jack and the queen.
    places = enumerate((*range(1, 12), 13, 14))
    aces = range(0x1F0A0, 0x1F0E0, 16)
    return codes | {chr(row + place): index for (index, place), row in product(places, aces)}


def card_words(text: str) -> list[str]:
    """Split text into lower-case words without brackets, or a run such as "8a5k..." into cards."""
    words = text.lower().translate(_IGNORED).split()
    if len(words) == 1 and not words[0].isdecimal() and not _RUN_CARD.sub("", words[0]):
        ranks = _RUN_CARD.findall(words[0])
        return ranks if len(ranks) >= len(RANKS) else words
    return words


def code_of(word: str) -> int | None:
    return RANK_CODES[word] if word in RANK_CODES else suited_codes().get(word)


def without_suits(words: list[str]) -> list[str]:
    """Drop the words for suits, so that "ace of spades" becomes "ace", and "hearts 9" "9"."""
    following = [*words[1:], ""]
    return [
        word
        for word, after in zip(words, following, strict=False)
        if word not in SUIT_WORDS and not (word == "of" and after in SUIT_WORDS)
    ]


@lru_cache(maxsize=1024)
def one_card(text: str) -> int | None:
    """Return the code of the card in a cell or a JSON string, or None unless it is one card."""
    words = without_suits(card_words(text.replace(",", " ")))
    return code_of(words[0]) if len(words) == 1 else None
