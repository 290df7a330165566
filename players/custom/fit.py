"""Rebuilds the table of later wins: `python -m bj_bench.players.custom.fit`.

Row n is fitted once the rows for fewer cards are known. Draw n cards from a pack, deal a round
from them, and value it with `action_values` on those rows. Then regress that value on how many
cards of each value were drawn.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules, action_values, hand_total, make_view, play_game

from .later import COLUMNS, FILE, Worth, write

PACK = np.minimum(np.arange(52) % 13, 9)  # each card's column
MOST_CARDS = 48  # the most that a round can leave of one pack
DEALS = 4000  # for each row
SETTINGS = [
    Rules(soft_17="stand", out_of_cards="compare"),
    Rules(soft_17="stand", out_of_cards="void"),
    Rules(soft_17="hit", out_of_cards="compare"),
    Rules(soft_17="hit", out_of_cards="void"),
]

Cards = NDArray[np.intp]
_ONE_HOT = np.eye(len(COLUMNS))


def fit(rules: Rules, deals: int = DEALS, most_cards: int = MOST_CARDS) -> Worth:
    rng = np.random.default_rng(0)
    table = np.zeros((most_cards + 1, len(COLUMNS)))  # fewer than four cards win nothing
    for size in range(4, most_cards + 1):
        decks = rng.permuted(np.tile(PACK, (deals, 1)), axis=1)[:, :size]
        values = [_value(deck, table, rules) for deck in decks]
        counts = _ONE_HOT[decks].sum(axis=1)
        weights = np.linalg.lstsq(np.hstack([counts, _luck(decks, counts)]), values, rcond=1e-9)[0]
        table[size] = weights[: len(COLUMNS)]
    return table


def _value(deck: Cards, table: Worth, rules: Rules) -> float:
    """Return the wins to expect from a deck, once its first three cards are shown."""
    first, up_card, second, *unseen = ranks = [COLUMNS[card] for card in deck]
    if len(unseen) == 1:  # there is nothing to decide
        return play_game(ranks, lambda _: "stand", rules=rules)[0].winner == "player"
    if hand_total([first, second])[0] == 21:  # won, and any one of the unseen cards is gone
        return 1 + float(table[len(unseen) - 1, deck[3:]].sum()) * (1 - 1 / len(unseen))
    view = make_view([first, second], up_card, unseen=Counter(unseen), rules=rules)
    return max(action_values(view, table))


def _luck(decks: Cards, counts: Worth) -> Worth:
    """Return a column for each hand and up card: whether it was dealt, less its chance.

    These columns average zero for any counts, so they bias nothing. They take up the luck of the
    deal, which would otherwise drown the effect of the counts.
    """
    size = decks.shape[1]
    dealt = _ONE_HOT[decks[:, 0], :, np.newaxis] * _ONE_HOT[decks[:, 2], np.newaxis, :]
    chances = counts[:, :, np.newaxis] * (counts[:, np.newaxis, :] - _ONE_HOT) / (size * (size - 1))
    hands = dealt - chances
    in_either_order = (hands + hands.transpose(0, 2, 1)).reshape(len(decks), -1)
    return np.hstack([in_either_order, _ONE_HOT[decks[:, 1]] - counts / size])


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the custom player's table.")
    parser.add_argument("--out", type=Path, default=FILE, help="by default, the player's own file")
    parser.add_argument("--deals", type=int, default=DEALS, help="sampled for each row")
    options = parser.parse_args()
    with ProcessPoolExecutor(len(SETTINGS)) as pool:
        tables = pool.map(partial(fit, deals=options.deals), SETTINGS)
        write(dict(zip(SETTINGS, tables, strict=True)), options.out)
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()
