"""Setting up a table, and playing one game on it in this process."""

from collections.abc import Callable, Iterable

import numpy as np

from bj_bench.engine.betting import BettingTable
from bj_bench.engine.cards import rank_index
from bj_bench.engine.decks import Decks
from bj_bench.engine.errors import InputError
from bj_bench.engine.events import Round, finished_rounds
from bj_bench.engine.money import bet_refusal
from bj_bench.engine.rules import CHIP, DEFAULT_RULES, Rules
from bj_bench.engine.table import Table
from bj_bench.engine.turn import HIT, STAND, Sitting
from bj_bench.engine.view import Action, View, views
from bj_bench.engine.workshop import WorkshopTable

_TABLES: dict[str, Callable[[Decks, Rules], Table]] = {
    "workshop": WorkshopTable,
    "betting": BettingTable,
}


def open_table(decks: Decks, rules: Rules) -> Table:
    """A table that plays these decks by these rules."""
    return _TABLES[rules.preset](decks, rules)


def play_game(
    deck: Iterable[str],
    decide: Callable[[View], str],
    *,
    bet: Callable[[View], int] = lambda view: CHIP,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
) -> tuple[Round, ...]:
    """Play one deck and return its rounds. There is no sandbox, and exceptions reach the caller.

    >>> play_game(["K", "9", "Q", "9"], lambda view: "stand")
    (Round(player=('K', 'Q'), croupier=('9', '9'), winner='player', bet=None),)
    """
    decks = Decks.from_rows([bytes(map(rank_index, deck))]).of_run(str(seed), 0)
    table = open_table(decks, rules)
    sitting = Sitting(rules, decks.contents(), key=b"%d" % seed)
    waiting = table.begin(np.arange(1))
    while waiting.size:
        (view,) = views(sitting, table.turn(waiting))
        if view.hand:
            move = HIT if Action(decide(view)) is Action.HIT else STAND
        elif refusal := bet_refusal(move := bet(view), view.pot or 0, rules.max_bet):
            raise InputError(f"bet {move!r}, which is {refusal}")
        waiting = table.act(waiting, np.array([move], int))
    return finished_rounds(table.log(0))
