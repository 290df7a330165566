"""Setting up a table, playing one game on it in this process, and replaying stored moves."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from .actions import BLANK, code_of
from .cards import rank_index
from .decks.array import Decks
from .errors import InputError
from .events import Round, finished_rounds
from .rules import CHIP, DEFAULT_RULES, Rules
from .rulesets.hands import Games
from .rulesets.moves import MoveRecord
from .rulesets.registry import rule_set
from .rulesets.table import Moves, Table
from .text import alternatives
from .turn import BatchInfo
from .typecheck import type_checked
from .view import View, views


def open_table(decks: Decks, rules: Rules) -> Table:
    """A table that plays these decks by these rules."""
    return rule_set(rules).table(decks, rules)


@type_checked
def play_game(
    deck: Iterable[str],
    decide: Callable[[View], object],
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
    batch = BatchInfo(rules, decks.contents(), key=b"%d" % seed)
    waiting = table.begin(np.arange(1))
    while waiting.size:
        (view,) = views(batch, table.turn(waiting))
        move = _code(decide(view), rules) if view.hand else bet(view)
        if refusals := table.refusals(waiting, np.array([move])):
            raise InputError(refusals[0])
        waiting = table.act(waiting, np.array([move], int))
    return finished_rounds(table.log(0))


def _code(answer: object, rules: Rules) -> int:
    if (code := code_of(answer, rules.spec.answers)) is None:
        raise InputError(f"the player answered {answer!r}, not {alternatives(rules.spec.actions)}")
    return code


def replay_moves(table: Table, record: MoveRecord) -> Iterator[tuple[Games, Moves]]:
    """Yield the waiting games with their moves, then make those. Past a fault they mean nothing."""
    waiting = table.begin(np.arange(len(table.over)))
    for moves in rule_set(table.rules).moves.unpack(record):
        if not (waiting := waiting[moves[waiting] != BLANK]).size:
            return
        yield waiting, moves[waiting]
        waiting = table.act(waiting, moves[waiting])
