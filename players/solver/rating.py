"""The wins that a player can expect from a shuffled deck, under the workshop rules."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from bj_bench.engine import RANKS, Action, Rules, View, hand_total, make_view, play_game
from bj_bench.engine.arrays import Counts
from bj_bench.engine.odds.draws import CARD_VALUES, by_value

from ..custom.later import COLUMNS
from ..custom.network import HANDS
from .problem import Strategy
from .requirements import solve_or_exit

Decide = Callable[[View], Action]


def chart_of(decide: Decide) -> Strategy:
    """Tabulate the moves of a player who looks only at its total, softness and the up card."""
    pairs = {hand_total([one, other]): [one, other] for one in COLUMNS for other in COLUMNS}
    moves = [[decide(make_view(pairs[hand], up_card)) for up_card in COLUMNS] for hand in HANDS]
    return Strategy(chart=np.array(moves) == Action.HIT.value)


def exact_wins(cards: Sequence[str], rules: Rules, strategy: Strategy) -> float:
    return solve_or_exit(_counts(cards), rules, strategy).wins


def estimated_wins(
    cards: Sequence[str], rules: Rules, decide: Decide, games: int
) -> tuple[float, float]:
    """Return perfect play's wins less the mean cost of a player's moves, and the standard error."""
    rng, sets, moves = Random(0), [], []

    def recorded(view: View) -> Action:
        action = decide(view)
        sets.append(by_value([*view.unseen.values()]))
        hand, up_card = HANDS.index((view.total, view.soft)), CARD_VALUES.index(view.up_value)
        moves.append((game, hand, up_card, action == Action.HIT))
        return action

    for game in range(games):  # noqa: B007 (`recorded` reads it)
        play_game(rng.sample(cards, len(cards)), recorded, rules=rules)
    game_of_move, hands, up_cards, hits = np.array(moves).T
    perfect = solve_or_exit(_counts(cards), rules, Strategy(), np.array(sets))
    gains = perfect.gains[np.arange(len(moves)), hands, up_cards]
    costs = np.bincount(game_of_move, np.maximum(np.where(hits, -gains, gains), 0), games)
    return perfect.wins - float(costs.mean()), float(costs.std(ddof=1)) / games**0.5


def _counts(cards: Sequence[str]) -> Counts:
    return by_value([cards.count(rank) for rank in RANKS])
