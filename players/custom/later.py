"""The table of later wins: what a card of each value is worth, by the number of cards left."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import Rules

FILE = Path(__file__).with_name("later.csv")
COLUMNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")

Worth = NDArray[np.float64]


@cache
def later_wins(rules: Rules) -> Worth:
    """Read the table for these rules, in the form that `action_values` takes."""
    with FILE.open(newline="") as file:
        rows = [
            [float(row[column]) for column in COLUMNS]
            for row in csv.DictReader(file)
            if (row["soft_17"], row["out_of_cards"]) == (rules.soft_17, rules.out_of_cards)
        ]
    return np.array(rows)


def write(tables: Mapping[Rules, Worth], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["soft_17", "out_of_cards", "cards", *COLUMNS])
        for rules, table in tables.items():
            for cards, row in enumerate(table):
                figures = [f"{worth:.4f}" for worth in row]
                writer.writerow([rules.soft_17, rules.out_of_cards, cards, *figures])
