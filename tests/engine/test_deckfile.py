import pytest

from bj_bench.engine import RANKS, InputError, read_decks
from bj_bench.engine.decks.files import MAX_FILE_MB, format_deck, irregularity

PACK = list(RANKS) * 4
CLEAN = ";".join(PACK) + ";"

VARIANTS = {
    "clean": CLEAN,
    "no last separator": CLEAN[:-1],
    "commas and spaces": ", ".join(PACK),
    "tabs": "\t".join(PACK),
    "no-break spaces": "\u00a0".join(PACK),
    "a card a line": "\n".join(PACK),
    "a suit a line": "\n".join([" ".join(RANKS)] * 4),
    "lower case": CLEAN.lower(),
    "T for ten": CLEAN.replace("10", "T"),
    "numbers from a data frame": CLEAN.replace("7", "7.0").replace("10", "10.0"),
    "quoted cells": ",".join(f'"{rank}"' for rank in PACK),
    "blank lines": f"\n\n{CLEAN}\n;;;\n \n",
    "comments": f"# deck 2 of 5\n{CLEAN} # 52 cards, 4 aces\n",
    "a title": f"Autumn qualifier 2026\n=====\n{CLEAN}",
    "a column heading": "\n".join(["rank", *PACK]),
    "a footer": f"{CLEAN}\nend of file",
    "CRLF": "\r\n".join(PACK),
    "CR": "\r".join(["# old Mac", *PACK]),
    "a UTF-8 mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": f"{CLEAN}\r\n".encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "a title in a code page": f"Talia ćwiczebna\n{CLEAN}".encode("cp1250"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_reads_as_the_clean_file(write, variant):
    assert read_decks(write("deck.txt", VARIANTS[variant])) == [PACK]


def test_lines_are_decks_once_any_holds_a_pack(write):
    text = f"First\n{CLEAN}\nSecond\n{format_deck(PACK[::-1])}A;K;Q;J\n"
    assert read_decks(write("decks.txt", text)) == [PACK, PACK[::-1], ["A", "K", "Q", "J"]]


BAD = {
    "an unknown card": ("A;K\n2;3;X;4", "deck.txt, line 2, card 3: unknown card 'X'"),
    "a slip on the first line": ("11\nA\nK", "deck.txt, line 1, card 1: unknown card '11'"),
    "an unknown suit": ("AS KX 10D", "deck.txt, line 1, card 2: unknown card 'KX'"),
    "a word among cards": ("A\nJoker\nK", "deck.txt, line 2, card 1: unknown card 'Joker'"),
    "a title with a card": ("Deck 2\nA;K", "line 1, card 1: unknown card 'Deck' .*begin it with #"),
    "nothing": ("# to do\n", "deck.txt: holds no cards"),
    "a long line": ("A;" * 10_001, "deck.txt, line 1: more than the limit of 10,000 cards"),
    "many lines": ("A\n" * 10_001, "deck.txt: more than the limit of 10,000 cards"),
    "a workbook": (b"PK\x03\x04\x14\x00", "deck.txt: not a text file"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_its_place(write, case):
    content, message = BAD[case]
    with pytest.raises(InputError, match=message):
        read_decks(write("deck.txt", content))


def test_the_limits(write):
    assert len(read_decks(write("deck.txt", "A;" * 10_000))[0]) == 10_000
    with pytest.raises(InputError, match=f"larger than the limit of {MAX_FILE_MB} MB"):
        read_decks(write("huge.txt", b" " * (MAX_FILE_MB * 2**20 + 1)))


def test_a_missing_file():
    with pytest.raises(InputError, match=r"absent\.txt: cannot be read: No such file"):
        read_decks("absent.txt")


def test_what_is_missing_or_extra_is_named():
    pack = bytes(range(13)) * 4
    assert irregularity(pack) is irregularity(pack * 3) is None
    assert irregularity(pack[1:] + bytes([12, 12])) == (
        "53 cards, not 1 whole pack: missing A; extra K (x2)"
    )
