"""Deck files with a structure: JSON, and tables that have a row for each card."""

import csv
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, groupby, islice
from pathlib import Path

from ..cards import MAX_DECK_SIZE, RANKS
from ..errors import InputError, quoted
from ..text import printable
from ..textfile import separator_in
from .spellings import SUIT_WORDS, card_words, one_card, without_suits
from .written import FileDeck, not_a_card, too_long, with_ranks_for_numbers

# The fields that may hold a card's rank. Fields that often hold points come last.
_RANK_FIELDS = ("rank", "face", "symbol", "name", "card", "code", "value", "number")
_LIST_FIELDS = ("decks", "deck", "cards", "shoe")
_OTHER_COLUMNS = {"suit", "suite", "", "index", "position", "id"}
_TOO_MANY = MAX_DECK_SIZE + 1
_FIRST_LINE = re.compile(r"^[ \t]*[^#\s].*", re.MULTILINE)


def decks_in_json(path: Path, text: str) -> list[FileDeck]:
    """Read decks from JSON, or from a list that Python printed. Other text gives no decks."""
    if not text.lstrip().startswith(("[", "{")):
        return []
    try:
        as_json = text if '"' in text else text.replace("'", '"')
        content = json.loads(as_json, parse_int=str, parse_float=str)
    except RecursionError:
        raise InputError(f"{path}: lists are nested too deeply; give a list of cards") from None
    except json.JSONDecodeError as error:
        if path.suffix.lower() != ".json":
            return []
        place = f"{path}, line {error.lineno}, column {error.colno}"
        raise InputError(f'{place}: not JSON ({error.msg}); write it as ["8", "A", ...]') from None
    items = _list_in(str(path), content)
    if not items:
        raise InputError(f"{path}: holds no cards")
    if not all(map(_is_deck, items)):
        return _decks([(str(path), items)])
    sources = (f"{path}, deck {number}" for number in count(1))
    return _decks((each, _list_in(each, item)) for each, item in zip(sources, items, strict=False))


def decks_in_table(path: Path, text: str) -> list[FileDeck]:
    """Read decks from a table headed "rank,suit" or the like. Other text gives no decks."""
    if not (first := _FIRST_LINE.search(text)) or len(heading := first[0].lower()) > 200:
        return []
    separator = separator_in(heading)
    names = [name.strip(' "') for name in heading.rstrip(f"{separator} ").split(separator)]
    if not ({*names} & {*_RANK_FIELDS} and {*names} & _OTHER_COLUMNS):
        return []
    rows = _rows(path, text[first.end() :], separator)
    if not 1 < len(top := next(rows, [])) <= len(names):  # the heading is only a title
        return []
    cards = (_named(path, names, row) for row in chain([top], rows))
    return _decks(
        (f"{path}, deck {printable(name)}" if name else str(path), [*islice(deck, _TOO_MANY)])
        for name, deck in groupby(cards, lambda card: card.get("deck"))
    )


def _rows(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    lines = (line.partition("#")[0].rstrip(f"{separator} ") for line in text.split("\n"))
    try:
        yield from filter(None, csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{path}: not a table of cards: {error}") from None


def _named(path: Path, names: list[str], row: list[str]) -> dict[str, str]:
    if any(row[len(names) :]):
        problem = "has more cells than there are headings; give each card a row"
        raise InputError(f"{path}: the row {quoted(','.join(row))} {problem}")
    return dict(zip(names, row, strict=False))


def _list_in(source: str, content: object) -> list[object]:
    """Return a JSON value as a list, looking inside an object or splitting a string."""
    if isinstance(content, dict):
        fields = _fields(content)
        named = [fields[name] for name in _LIST_FIELDS if name in fields]
        lists = named or [each for each in fields.values() if isinstance(each, list)]
        content = lists[0] if len(lists) == 1 else None
    if isinstance(content, str):
        return [*_cards_in(content)]
    if not isinstance(content, list):
        raise InputError(f'{source}: a JSON object with no one list of cards; call that "cards"')
    return content


def _is_deck(item: object) -> bool:
    if isinstance(item, dict):
        return any(isinstance(_fields(item).get(name), list) for name in _LIST_FIELDS)
    if isinstance(item, str):
        return one_card(item) is None and len(_cards_in(item)) >= len(RANKS)
    return isinstance(item, list) and not _is_rank_and_suit(item)


def _cards_in(text: str) -> list[str]:
    return without_suits(card_words(re.sub("[,;]", " ", text)))


def _is_rank_and_suit(item: list[object]) -> bool:
    words = (card_words(each) for each in item if isinstance(each, str))
    return len(item) == 2 and any(len(each) == 1 and each[0] in SUIT_WORDS for each in words)


def _decks(lists: Iterable[tuple[str, list[object]]]) -> list[FileDeck]:
    return with_ranks_for_numbers([FileDeck(name, _cards(name, items)) for name, items in lists])


def _cards(source: str, items: list[object]) -> bytes:
    if len(items) > MAX_DECK_SIZE:
        raise too_long(source)
    if not items:
        raise InputError(f"{source}: holds no cards; take it out")
    objects = [_fields(item) for item in items if isinstance(item, dict)]
    field = _rank_field(source, objects) if objects else ""
    cards = bytearray()
    for place, item in enumerate(items, 1):
        text = _as_text(_fields(item).get(field) if isinstance(item, dict) else item)
        if (code := one_card(text)) is None:
            raise not_a_card(source, place, text)
        cards.append(code)
    return bytes(cards)


def _rank_field(source: str, cards: list[dict[str, object]]) -> str:
    """Choose the field that holds a rank for every card, or else the likeliest field."""
    if not (fields := [name for name in _RANK_FIELDS if name in cards[0]]):
        raise InputError(f'{source}: the cards have no field for the rank; call it "rank"')
    whole = (
        name
        for name in fields
        if name == "rank" or all(one_card(_as_text(card.get(name))) is not None for card in cards)
    )
    return next(whole, fields[0])


def _fields(item: Mapping[str, object]) -> dict[str, object]:
    return {name.lower(): value for name, value in item.items()}


def _as_text(item: object) -> str:
    match item:
        case str():
            return item
        case [str(rank), str(suit)]:
            return f"{rank} {suit}"
        case list():
            return "[...]"
        case dict():
            return "{...}"
    return json.dumps(item)
