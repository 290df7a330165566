"""Prints the exact figures for one pack: `python -m bj_bench.players.solver`."""

import argparse
from collections.abc import Iterator

from bj_bench.engine import RANKS, Rules, expected_return
from bj_bench.engine.cards import SUITS

from .. import basic, cautious, custom, threshold
from ..custom.later import COLUMNS
from . import betting
from .problem import Strategy
from .rating import chart_of, estimated_wins, exact_wins

CARDS = RANKS * SUITS
GAMES = 10_000  # how many games `custom` plays for its estimate

STRATEGIES = {
    "threshold": chart_of(threshold.Player().decide),
    "basic": chart_of(basic.decide),
    "cautious": chart_of(cautious.decide),
    "counter": Strategy(this_round_only=True),
    "perfect": Strategy(),
}
PLAYERS = (*STRATEGIES, "custom")


def workshop_figures(players: list[str], rules: Rules) -> Iterator[str]:
    yield f"Workshop rules, soft_17: {rules.soft_17}, out_of_cards: {rules.out_of_cards}"
    yield "Rounds won from one shuffled pack"
    for name in players:
        if name in STRATEGIES:
            yield f"  {name:10} {exact_wins(CARDS, rules, STRATEGIES[name]):.5f}"
        else:
            wins, error = estimated_wins(CARDS, rules, custom.decide, GAMES)
            yield f"  {name:10} {wins:.5f} (from {GAMES:,} decks; standard error {error:.5f})"


def betting_figures() -> Iterator[str]:
    yield "Betting rules, default settings"
    yield "Gain for each unit bet on the first hand of a pack"
    yield f"  cautious   {betting.return_standing_on(12):.7f}"
    yield f"  perfect    {expected_return(betting.PACK):.7f}"
    yield "The croupier's final total, given no natural"
    yield "  up" + "".join(f"{total:>10}" for total in (17, 18, 19, 20, 21, "bust"))
    for up_card in COLUMNS:
        chances = betting.croupier_totals(up_card).values()
        yield f"  {up_card:2}" + "".join(f"{chance:10.6f}" for chance in chances)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m bj_bench.players.solver",
        description="Solve the game for one pack. Each player takes minutes, and 4 to 6 GB.",
    )
    parser.add_argument(
        "players",
        nargs="*",
        metavar="PLAYER",
        help=f"{', '.join(PLAYERS)}; by default all, after the figures of the betting rules",
    )
    parser.add_argument("--soft-17", choices=("stand", "hit"), default="stand")
    parser.add_argument("--out-of-cards", choices=("compare", "void"), default="compare")
    options = parser.parse_args(arguments)
    if unknown := [name for name in options.players if name not in PLAYERS]:
        parser.error(f"unknown player {unknown[0]!r} (choose from {', '.join(PLAYERS)})")

    if not options.players:
        print(*betting_figures(), "", sep="\n")
    rules = Rules(soft_17=options.soft_17, out_of_cards=options.out_of_cards)
    for line in workshop_figures(options.players or [*PLAYERS], rules):
        print(line, flush=True)


if __name__ == "__main__":
    main()
