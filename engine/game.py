"""Setting up a table, and playing one game on it in this process."""

from collections.abc import Callable, Iterable

import numpy as np

from bj_bench.engine.cards import rank_index
from bj_bench.engine.decks import Decks
from bj_bench.engine.events import Round, finished_rounds
from bj_bench.engine.rules import DEFAULT_RULES, Rules
from bj_bench.engine.table import Table
from bj_bench.engine.turn import Sitting
from bj_bench.engine.view import Action, View, views
from bj_bench.engine.workshop import WorkshopTable

_TABLES = {"workshop": WorkshopTable}


def open_table(decks: Decks, rules: Rules) -> Table:
    """A table that plays these decks by these rules."""
    return _TABLES[rules.preset](decks, rules)


def play_game(
    deck: Iterable[str],
    decide: Callable[[View], str],
    *,
    rules: Rules = DEFAULT_RULES,
    seed: int = 0,
) -> tuple[Round, ...]:
    """Play one deck and return its rounds. There is no sandbox, and exceptions reach the caller.

    >>> play_game(["K", "9", "Q", "9"], lambda view: "stand")
    (Round(player=('K', 'Q'), croupier=('9', '9'), winner='player'),)
    """
    decks = Decks.from_rows([bytes(map(rank_index, deck))])
    table = open_table(decks, rules)
    sitting = Sitting(rules, decks.contents(), key=b"%d" % seed)
    waiting = table.begin(np.arange(1))
    while waiting.size:
        (view,) = views(sitting, table.turn(waiting))
        action = Action(decide(view))
        waiting = table.act(waiting, np.array([action is Action.HIT]))
    return finished_rounds(table.log(0))
