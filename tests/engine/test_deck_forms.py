"""Decks with suits, in words, as numbers, as JSON and as tables."""

import json
import random

import pytest

from bj_bench.engine import RANKS, InputError, read_decks

NAMES = "Ace Two Three Four Five Six Seven Eight Nine Ten Jack Queen King"
SUITS = {"Spades": "♠", "Hearts": "♥", "Diamonds": "♦", "Clubs": "♣"}
CARDS = [
    {
        "rank": rank,
        "short": rank.replace("10", "T"),
        "name": name,
        "number": number,
        "high": 14 if number == 1 else number,
        "faces": rank.replace("A", "1"),
        "points": 11 if number == 1 else min(number, 10),
        "suit": suit,
        "letter": suit[0],
        "sign": SUITS[suit],
        "order": order,
        "picture": chr(0x1F090 + 16 * order + number + (number > 11)),
    }
    for order, suit in enumerate(SUITS, 1)
    for number, (rank, name) in enumerate(zip(RANKS, NAMES.split(), strict=True), 1)
]
random.Random(1).shuffle(CARDS)
DECK = [card["rank"] for card in CARDS]


def written(form):
    return [form.format(**card) for card in CARDS]


def objects(**fields):
    return [{name: card[field] for name, field in fields.items()} for card in CARDS]


@pytest.mark.parametrize("separator", [" ", ", ", "\n"])
@pytest.mark.parametrize(
    "form",
    [
        "{rank}{letter}",
        "{letter}{rank}",
        "{short}{letter}",
        "{rank}{sign}",
        "{sign}\ufe0f{rank}",
        "{rank} {sign}\ufe0f",
        "{rank}-{letter}",
        "{name}",
        "{name} of {suit}",
        "{name}_of_{suit}",
        "{name}Of{suit}",
        "{suit} {rank}",
        "({rank}, '{suit}')",
        "[{rank}{sign}]",
        "{picture}",
        "{number}",
        "{high}",
        "{number:02}{letter}",
        "{faces}{letter}",
    ],
)
def test_a_way_to_write_a_card(write, form, separator):
    text = separator.join(written(form))
    assert read_decks(write("deck.txt", text)) == [DECK]
    assert read_decks(write("deck.txt", f"Aces high\n{text.lower()}\nThe end")) == [DECK]


FILES = {
    "strings": json.dumps(DECK),
    "strings with suits": json.dumps(written("{name} of {suit}"), indent=2),
    "a deck as one string": json.dumps([";".join(DECK)]),
    "numbers": json.dumps([card["number"] for card in CARDS]),
    "pairs": json.dumps([[card["rank"], card["suit"]] for card in CARDS]),
    "objects": json.dumps(objects(suit="order", Rank="number")),
    "objects with values": json.dumps(objects(suit="suit", value="name")),
    "objects with points": json.dumps(objects(value="points", name="name", symbol="sign")),
    "an object": json.dumps({"tags": [], "cards": objects(code="short", value="points")}),
    "a list from Python": repr(objects(rank="rank", suit="sign")),
    "a table": "\n".join(["face,suit,value", *written("{name},{suit},{points}")]),
    "suits as numbers": "\n".join(["# shuffled", "Suit;Rank;", *written("{order};{high};")]),
    "a data frame": "\n".join([",card", *(f"{at},{rank}" for at, rank in enumerate(DECK))]),
    "points and no heading": "\n".join(written("{name},{suit},{points}")),
    "a padded title": "card" + "," * 51 + "\n" + ",".join(DECK),
    "no separator": "".join(written("{short}{letter}")),
    "bars": "|".join(DECK),
}


@pytest.mark.parametrize("form", FILES)
def test_a_form_of_file(write, form):
    assert read_decks(write("deck.json", FILES[form])) == [DECK]


@pytest.mark.parametrize(
    "text",
    [
        '[["A", "K"], ["2", "3", "4"]]',
        '{"decks": [{"cards": ["AS", "KS"]}, {"cards": [2, 3, 4]}]}',
        "deck,rank,suit\n1,A,S\n1,K,S\n2,2,S\n2,3,S\n2,4,S",
    ],
)
def test_several_decks(write, text):
    assert read_decks(write("decks.txt", text)) == [["A", "K"], ["2", "3", "4"]]


def test_a_line_of_cards_is_not_a_title(write):
    lines = [" ".join(written(form)) for form in ("{rank}{sign}", "{rank}", "{name}")]
    assert read_decks(write("decks.txt", "\n".join(lines))) == [DECK] * 3
    assert read_decks(write("deck.txt", "King\n9\nQueen of Hearts")) == [["K", "9", "Q"]]


@pytest.mark.parametrize(
    "title",
    [
        "Ace High",
        "Deck 1 of 12",
        "[Round two]",
        "[2]",
        "♠ ♥ ♦ ♣",
        "Same as ever",
        "Club night",
        "The Ace of Spades Cup",
        "- " * 20,
    ],
)
def test_a_title_is_not_a_line_of_cards(write, title):
    assert read_decks(write("deck.txt", f"{title}\n{' '.join(DECK)}")) == [DECK]


REFUSED = {
    "points": ("10 11 2", "card 2: unknown card '11': with no 12 or 13, .* write A, J, Q and K"),
    "two aces": ("1 12 14", "either could be the ace"),
    "letters and numbers": ("K 12", "card 2: unknown card '12': the file has both"),
    "up to 52": ("7 45 12", "card 2: unknown card '45' .* could be in any order"),
    "suits as numbers": ("\n".join(written("{order} {number}")), "every other number is 1 to 4"),
    "a suit short": ("A Hearts K Q", "line 1: the ranks and the suits do not pair up"),
    "a slip in the first card": ("Kng of Hearts\n9", "line 1, card 1: unknown card 'Kng'"),
    "an unknown form": (f"{' '.join(written('{rank}-pik'))}\n9", "line 1, card 1: unknown card"),
    "a joker": ('["A", "Joker"]', "card 2: unknown card 'Joker' .* take the jokers out"),
    "null": ('[["A"], ["K", null]]', "deck 2, card 2: unknown card 'null'"),
    "no rank": ('[{"suit": "S"}]', 'no field for the rank; call it "rank"'),
    "two lists": ('{"a": ["A"], "b": ["K"]}', 'no one list of cards; call that "cards"'),
    "an empty list": ("[]", "deck.json: holds no cards"),
    "an empty deck": ('[["A"], []]', "deck 2: holds no cards"),
    "a list cut short": ('["A",\n"K"', "deck.json, line 2, column 4: not JSON"),
    "deep lists": ("[" * 200_000, "nested too deeply|not JSON"),
    "a long list": (json.dumps(["A"] * 10_001), "more than the limit of 10,000 cards"),
    "a long table": ("rank,suit\n" + "A,S\n" * 10_001, "more than the limit of 10,000 cards"),
    "a wide row": ("rank,suit\nA,S\nK,S,Q,S", "the row 'K,S,Q,S' has more cells"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_unclear_is_refused(write, case):
    content, message = REFUSED[case]
    with pytest.raises(InputError, match=message):
        read_decks(write("deck.json", content))
