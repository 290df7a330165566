"""Charts with doubles, splits and surrender, in the layouts that books and programs give them."""

import time

import pytest

from bj_bench.engine import Rules
from bj_bench.harness.entrants.charts import is_chart, load_chart
from support.runs import ROOT

UPS = [*map(str, range(2, 11)), "A"]
ACTIONS = {
    "H": ("hit",),
    "S": ("stand",),
    "D": ("double", "hit"),
    "B": ("double", "stand"),
    "R": ("surrender", "hit"),
    "P": ("split",),
}
WORDS = {"D": "Dh", "B": "Ds", "R": "Rh"}
STRATEGY = {
    **{("hard", total): "HHHHHHHHHH" for total in range(4, 9)},
    ("hard", 9): "HDDDDHHHHH",
    ("hard", 10): "DDDDDDDDHH",
    ("hard", 11): "DDDDDDDDDH",
    ("hard", 12): "HHSSSHHHHH",
    ("hard", 13): "SSSSSHHHHH",
    ("hard", 14): "SSSSSHHHHH",
    ("hard", 15): "SSSSSHHHRH",
    ("hard", 16): "SSSSSHHRRR",
    **{("hard", total): "SSSSSSSSSS" for total in range(17, 21)},
    ("soft", 12): "HHHHHHHHHH",
    **{("soft", total): "HHHDDHHHHH" for total in range(13, 18)},
    ("soft", 18): "SBBBBSSHHH",
    ("soft", 19): "SSSSSSSSSS",
    ("soft", 20): "SSSSSSSSSS",
    ("pair", 2): "PPPPPPHHHH",
    ("pair", 5): "DDDDDDDDHH",
    ("pair", 9): "PPPPPSPPSS",
    ("pair", 10): "SSSSSSSSSS",
    ("pair", 11): "PPPPPPPPPP",
}
CELLS = {
    (*hand, up): ACTIONS[code] for hand, row in STRATEGY.items() for up, code in enumerate(row, 2)
}
KINDS = ("hard", "soft", "pair")
# No book prints these.
PRINTED = [hand for hand in STRATEGY if hand[0] != "hard" or 8 <= hand[1] <= 17]
PRINTED.remove(("soft", 12))


def table(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def moves(hand, words=WORDS):
    return [words.get(code, code) for code in STRATEGY[hand]]


def in_words(kind, number):
    return [f"{kind} {number}"]


def by_cards(joint, quote="", ten="10"):
    def label(kind, number):
        card = {10: ten, 11: "A"}.get(number, number)
        cards = {"hard": [number], "soft": ["A", number - 11], "pair": [card, card]}[kind]
        return [quote + joint.join(map(str, cards)) + quote]

    return label


def as_total(kind, number):
    return number if kind != "pair" else 12 if number == 11 else 2 * number


def grid(label=in_words, corner=("hand",), ups=UPS, words=WORDS, hands=PRINTED):
    return [[*corner, *ups], *([*label(*hand), *moves(hand, words)] for hand in hands)]


def section(kind, title):
    hands = [hand for hand in PRINTED if hand[0] == kind]
    return grid(lambda _, number: [number], [title], hands=hands)


def records(heading, row):
    cells = ((*hand, *cell) for hand in PRINTED for cell in zip(UPS, moves(hand), strict=True))
    return table([heading, *(row(*cell) for cell in cells)])


def side_by_side():
    tables = [section(kind, kind) + [[""] * 11] * 10 for kind in KINDS]
    return [[*hard, "", *soft, "", *pair] for hard, soft, pair in zip(*tables, strict=False)]


def spelled(double_hit, double_stand, surrender, split, **others):
    return table(grid(words=dict(D=double_hit, B=double_stand, R=surrender, P=split, **others)))


NAMES = "Two Three Four Five Six Seven Eight Nine Ten Ace"
FORMS = {
    "every row": table(grid(hands=STRATEGY)),
    "the customary rows": table(grid()),
    "from the top down": table(grid(hands=PRINTED[::-1])),
    "cards in quotes": table(grid(by_cards(",", '"'))),
    "cards that a comma cuts": table(grid(by_cards(","))),
    "cards with dashes": table(grid(by_cards("-"))),
    "cards run together": table(grid(by_cards(""))),
    "T for ten": table(grid(by_cards("", ten="T"))),
    "a letter first": table(grid(lambda kind, number: [f"{kind[0]}{number}"])),
    "a letter last": table(grid(lambda kind, number: [f"{number}{kind[0]}"])),
    "bare codes": spelled("D", "D", "R", "SP"),
    "slashes": spelled("D/H", "D/S", "H/R", "Y"),
    "other codes": spelled("DD", "DS", "SUR", "Spl", S="St"),
    "words": spelled("Double", "Double down", "Surrender", "Split", S="Stay", H="Hit"),
    "phrases": spelled("double or hit", "double if allowed else stand", "Uh", "P*"),
    "sections": table(row for kind in KINDS for row in section(kind, f"{kind} hands")),
    "titles": table(row for kind in KINDS for row in [["", f"{kind}s"], *section(kind, "")]),
    "a title that names a rule": table([["Late surrender"], *grid(by_cards(""))]),
    "side by side": table(side_by_side()),
    "a key": table([["P", "Split"], *grid(by_cards("")), ["Key"], ["Dh", "Double or hit"]]),
    "a column for the kind": table(grid(lambda *hand: hand, ["type", "value"])),
    "pairs by total": table(
        grid(lambda kind, n: [kind, 2 if n == 11 and kind == "pair" else as_total(kind, n)], "ab")
    ),
    "an index": table([at - 1 if at else "", *row] for at, row in enumerate(grid())),
    "up cards in words": table(grid(ups=NAMES.split()), ";"),
    "up cards with a prefix": table(grid(ups=[f"Dealer {up}" for up in UPS])),
    "a column for each ten": table(
        [*row, *("JQK" if row[0] == "hand" else [row[9]] * 3)] for row in grid()
    ),
    "no corner": table(grid(corner=[])),
    "spaces": table(grid(by_cards(","), corner=[]), "   "),
    "spaces in labels too": table(grid(corner=["Your own hand"]), " "),
    "Markdown": table(
        (["", *row, ""] for row in [grid()[0], ["---"] * 11, *grid()[1:]]), separator=" | "
    ),
    "up cards down the side": table(zip(*grid(by_cards("-")), strict=True)),
    "down the side, in sections": table(
        row for kind in KINDS for row in zip(*section(kind, kind), strict=True)
    ),
    "down the side, under kinds": table(zip(*grid(lambda *hand: hand, "  "), strict=True)),
    "a row for each cell": records(["kind", "total", "up", "move"], lambda *cell: cell),
    "rows with other columns": records(
        ["Dealer Card", "EV_Hit", "Best Action", "PlayerHand"],
        lambda kind, number, up, move: [up, -0.25, move, *by_cards(":")(kind, number)],
    ),
    "a heading after a comment mark": "#" + table(grid(corner=[""])),
    "titles after comment marks": table(
        row for kind in KINDS for row in [[f"## {kind}s"], *section(kind, "")]
    ),
    "one column for the faces": table(grid(ups=[*UPS[:8], "JQK", "A"])),
    "totals in brackets": table(
        grid(
            lambda kind, n: (
                [n] if kind == "hard" else [f"{by_cards('-')(kind, n)[0]} ({as_total(kind, n)})"]
            )
        )
    ),
    "rows with flags": records(
        ["player_sum", "usable_ace", "is_pair", "dealer", "action"],
        lambda kind, n, *cell: [
            as_total(kind, n),
            kind == "soft" or (kind, n) == ("pair", 11),
            int(kind == "pair"),
            *cell,
        ],
    ),
}
CASINO = ROOT / "configs/charts/casino.csv"
CLEAN = CASINO.read_text().partition("\n")[2]  # less its comment
HITS_AND_STANDS = load_chart(CASINO).cells


@pytest.mark.parametrize("form", FORMS)
def test_a_form_keeps_every_cell_and_falls_back(write, form):
    chart = load_chart(write("chart.csv", FORMS[form]))
    assert getattr(chart, "reason", None) is None
    assert chart.cells == CELLS
    unused = ["These columns of the chart are not used: 'ev_hit'."] * ("other columns" in form)
    assert chart.notes(Rules()) == [
        *unused,
        "These rules have only hit and stand, so the chart's double and surrender cells fall back "
        "to one of those, and its pair rows are passed over.",
    ]
    assert chart.notes(Rules(preset="casino")) == unused


@pytest.mark.parametrize(
    ("label", "word", "hand", "actions"),
    [
        ("hard 17", "R", ("hard", 17), "surrender stand"),
        ("hard 17", "Rh", ("hard", 17), "surrender hit"),
        ("soft 20", "Dh", ("soft", 20), "double hit"),
        ("soft 12", "P", ("soft", 12), "split"),
        ("A,A", "S", ("soft", 12), "stand"),
        ("A,9+", "D", ("soft", 20), "double stand"),
        (">16", "H", ("hard", 20), "hit"),
        ("7 or lower", "S", ("hard", 4), "stand"),
        ("8,8", "Rp", ("pair", 8), "surrender split"),
        ("8s", "Ph", ("pair", 8), "split hit"),
        ("6,6 7,7", "P", ("pair", 7), "split"),
        ("split 6", "Y/N", ("pair", 6), "split hit"),
        ("pair of kings", "N", ("pair", 10), "stand"),
        ("surrender 14", "Y", ("hard", 14), "surrender stand"),
        ("surrender 14", "N", ("hard", 14), "stand"),
    ],
)
def test_what_a_row_means(write, label, word, hand, actions):
    hands = [each for each in PRINTED if each not in [("hard", 17), ("soft", 20)]]
    rows = [*grid(hands=[each for each in hands if each[0] != "pair"]), [label, *[word] * 10]]
    assert load_chart(write("c.csv", table(rows, ";"))).cells[*hand, 2] == tuple(actions.split())


def test_one_hits_and_zero_stands(write):
    chart = load_chart(write("chart.csv", CLEAN.replace(",H", ",1").replace(",S", ",0.0")))
    assert (chart.cells, chart.notes(Rules())) == (HITS_AND_STANDS, [])


def test_a_row_may_be_for_several_up_cards(write):
    rows = "hand,dealer,action\n4-16,2-6,S\n4-16,7-A,H\nsoft 12+,*,S\n"
    cells = load_chart(write("chart.csv", rows)).cells
    assert [cells["hard", 16, up][0] for up in (2, 6, 7, 11)] == ["stand", "stand", "hit", "hit"]


def test_a_king_that_differs_from_the_ten_is_noted(write):
    text = CLEAN.replace("\n", ",S\n").replace("A,S", "A,K")
    chart = load_chart(write("chart.tsv", text.replace(",", "\t")))
    assert chart.cells == HITS_AND_STANDS
    assert chart.note.startswith("The chart's moves against 10, J, Q and K differ")
    assert is_chart(ROOT / "chart.TSV")


@pytest.mark.parametrize("piece", ["1", "a ", "-", "vs", "10/", "if ", "pairs", "0."])
def test_long_cells_take_little_time(write, piece):
    cell = piece * 20_000 + "?"
    began = time.process_time()
    for text in (f"{cell},{cell}\n{CLEAN}{cell},H\n", f"{CLEAN}12,{cell}\n"):
        assert load_chart(write("chart.csv", text)).reason
    assert time.process_time() - began < 2
