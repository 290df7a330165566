"""How a chart names hands, up cards and its sections."""

import re
from functools import lru_cache

from bj_bench.engine.cards import BLACKJACK, RANK_NAMES, VALUES

from ..chart_cells import ACE
from .words import preferences

UP_VALUES = range(2, ACE + 1)
FACE = ACE + 1  # the up value of a column for J, Q or K, which stands in for a missing ten

# "hard" or "soft" and a total; "pair" and a card's value; or "paired" and a number that may be
# either that value or the pair's total.
Holding = tuple[str, int]

KIND_WORDS = {
    word: kind
    for kind, words in {
        "hard": "hard h",
        "soft": "soft s",
        "pair": "pairs pair splits split p",
        "surrender": "surrender",
    }.items()
    for word in words.split()
}

_LONGEST = 60  # no label is longer, which keeps the patterns quick
_CARD_VALUES = (
    {name: VALUES[rank] for name, rank in RANK_NAMES.items()}
    | {rank.lower(): value for rank, value in VALUES.items()}
    | {"t": 10, "1": ACE, "11": ACE}
)
_FACES = {"j", "q", "k", "jack", "queen", "king"}
_CARD = "|".join(sorted(_CARD_VALUES, key=len, reverse=True))
_KIND = "|".join(sorted(KIND_WORDS, key=len, reverse=True))
_NOUN = r"(?: (?:totals?|hands?|of))?"
_KIND_FIRST = re.compile(rf"(?P<kind>{_KIND}){_NOUN}[ _:.-]*(?P<rest>.*)")
_KIND_LAST = re.compile(rf"(?P<rest>.*[\d+])[ _(-]*(?P<kind>{_KIND})\)?")
_UP_CARD = re.compile(
    rf"(?:(?:dealer|croupier|up|card|vs|v|d|x)[ _.:]*)*(?P<card>{_CARD})"
    rf"(?:[ /(,-]+(?:or )?(?:{_CARD})\)?)*"
)
_ALL_FACES = re.compile(r"(?:(?:10|t)[ /,+&]*)?(?:jqk|(?:face|picture|court)(?:s| cards?)?)")
_GLOSSED = re.compile(r"(.+?) ?(?:[(\[]|= ?)(.+?)[)\]]?")
_TWO_CARDS = re.compile(rf"[(\[]?({_CARD})[\W_]*({_CARD})[)\]]?")
_PLURAL = re.compile(rf"({_CARD})(?:'?s|es)")
_ACE_AND = r"a(?:ce)?\W*"
_SOFT_RANGE = re.compile(
    rf"{_ACE_AND}(?P<low>[2-9]) ?"
    rf"(?:\+|or more|and up|(?:-|\u2013|to) ?(?:{_ACE_AND})?(?P<high>[2-9]|10|t))"
)
_PAIR_LIST = re.compile(rf"({_CARD})[,-]?\1[ /&,;]+({_CARD})[,-]?\2")
_PAIR_RANGE = re.compile(r"([2-9]),?\1 ?(?:-|\u2013|to) ?([2-9]|10),?\2")
_TOTALS = re.compile(
    r"\W*?(?:(?P<below><=?|≤|up to|under)|(?P<above>>=?|≥|over))? ?(?P<low>\d{1,2}) ?"
    r"(?:(?:-|\u2013|to) ?(?P<high>\d{1,2})"
    r"|(?P<up>\+|(?:or|and|&) (?:more|up|above|over|higher|greater))"
    r"|(?P<down>-|(?:or|and|&) (?:less|below|under|lower|fewer)))?"
)
_HARD_OR_SOFT = re.compile(r"(?<![a-z])(hard|soft)(?![ -]?17)")
_OTHER_SECTION = re.compile(
    r"\W*(?:player\W?s? |late )?(?:(?P<pair>pair|split)|surrender)(?:s|ting)?"
    r"(?:[ _]?(?:pairs?|split(?:s|ting)?|hands?|totals?|table|chart|strategy))*\W*"
)


@lru_cache(maxsize=1024)
def up_value(label: str) -> int | None:
    """Read the up card's value from a heading such as "7", "ace", "dealer 10" or "10/J/Q/K"."""
    if _ALL_FACES.fullmatch(label[:_LONGEST]):
        return 10 if label.startswith(("10", "t")) else FACE
    if len(label) > _LONGEST or not (found := _UP_CARD.fullmatch(label)):
        return None
    values = {_CARD_VALUES[card] for card in re.findall(_CARD, label[found.start("card") :])}
    return None if len(values) > 1 else FACE if found["card"] in _FACES else values.pop()


def section_of(titles: list[str]) -> str | None:
    """Return the kind of hand that a title announces. "Dealer hits soft 17" announces none."""
    is_a_key = sum(map(bool, map(preferences, titles))) > 1  # as in "P,Split"
    for title in titles:
        if found := _HARD_OR_SOFT.search(title):
            return found[1]
        if not is_a_key and len(title) <= _LONGEST and (found := _OTHER_SECTION.fullmatch(title)):
            return "pair" if found["pair"] else "surrender"
    return None


@lru_cache(maxsize=1024)
def read_hands(label: str, section: str = "hard") -> tuple[str, tuple[Holding, ...]]:
    """Return a label's kind of hand, which is by default its section's, and the hands it names."""
    if len(label) > _LONGEST:
        return section, ()
    if (section == "pair" or _PLURAL.fullmatch(label)) and (hands := _pairs(label)):
        return section, hands
    found = _KIND_FIRST.fullmatch(label) or _KIND_LAST.fullmatch(label)
    if found and (hands := _hands(found["rest"], kind := KIND_WORDS[found["kind"]], True)):
        return kind, hands
    return section, _hands(label, section, False) or _glossed(label)


def is_hand(label: str) -> bool:
    return bool(read_hands(label)[1])


def _hands(label: str, kind: str, kind_is_given: bool) -> tuple[Holding, ...]:
    if kind == "pair":
        return _pairs(label) or _by_cards(label)
    totals = tuple(("soft" if kind == "soft" else "hard", total) for total in _totals(label))
    # "hard 8-8" is a range of totals, and a bare "8-8" a pair.
    return (totals or _by_cards(label)) if kind_is_given else (_by_cards(label) or totals)


def _glossed(label: str) -> tuple[Holding, ...]:
    """Read a hand that is named by its cards and its total, as "A-2 (13)", if they agree."""
    if not (found := _GLOSSED.fullmatch(label)):
        return ()
    for cards, total in (found.groups(), found.groups()[::-1]):
        match _by_cards(cards):
            case [("soft", number)] if read_hands(total, "soft")[1] == (("soft", number),):
                return (("soft", number),)
            case [("soft", number)] if total in (
                f"{number - 10}/{number}",
                f"{number - 10} or {number}",
            ):
                return (("soft", number),)
            case [("pair", value)] if total in (
                ("2", "12", "22") if value == ACE else (str(2 * value),)
            ):
                return (("pair", value),)
    return ()


def _pairs(label: str) -> tuple[Holding, ...]:
    """Read a pair that is named by one card, or by its total."""
    if label.isdecimal() and 1 <= int(label) <= 2 * ACE:
        return (("paired", int(label)),)
    card = plural[1] if (plural := _PLURAL.fullmatch(label)) else label
    return (("pair", _CARD_VALUES[card]),) if card in _CARD_VALUES else ()


def _by_cards(label: str) -> tuple[Holding, ...]:
    if label != "11" and (found := _TWO_CARDS.fullmatch(label)):
        low, high = sorted(_CARD_VALUES[card] for card in found.groups())
        if low == high and label not in ("1-11", "111"):
            return (("pair", low),)
        if low != high == ACE and {"a", "ace"} & {*found.groups()}:
            return (("soft", ACE + low),)
    if found := _SOFT_RANGE.fullmatch(label):
        low, high = int(found["low"]), _CARD_VALUES[found["high"] or "10"]
        return tuple(("soft", ACE + value) for value in range(low, high + 1))
    if found := _PAIR_LIST.fullmatch(label):
        return tuple(("pair", _CARD_VALUES[card]) for card in found.groups())
    if found := _PAIR_RANGE.fullmatch(label):
        return tuple(("pair", value) for value in range(int(found[1]), int(found[2]) + 1))
    return ()


def _totals(label: str) -> range:
    if not (found := _TOTALS.fullmatch(label)):
        return range(0)
    low = int(found["low"]) + (found["above"] in (">", "over"))
    high = int(found["high"] or found["low"]) - (found["below"] in ("<", "under"))
    return range(
        2 if found["below"] or found["down"] else low,
        (BLACKJACK if found["above"] or found["up"] else min(high, BLACKJACK)) + 1,
    )
