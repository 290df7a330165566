import numpy as np

from bj_bench.engine import Rules
from bj_bench.engine.actions import HIT, STAND
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.game import open_table
from bj_bench.engine.history import finished_rounds
from bj_bench.harness.core.limits import Limits
from bj_bench.harness.jobs.game_loop import GameLoop
from bj_bench.harness.sandbox.process import exited
from bj_bench.harness.seats.seat import Answers, Blame


class Turncoat:
    """Hits on two turns, crashes on the third, and always stands once it is restarted."""

    reads_logs, questions = True, ("decide",)

    def __init__(self):
        self.turns = []

    def prepare(self, decks_left):
        return None

    def ask(self, turn):
        self.turns.append(turn)
        if len(self.turns) == 3:
            return Answers(np.full(2, HIT), exited(1), Blame.GAME_AND_PROCESS)
        return Answers(np.full(turn.size, HIT if len(self.turns) < 3 else STAND))


def test_a_replay_is_no_second_try_and_a_crash_that_does_not_recur_costs_a_deck():
    table, seat = open_table(Decks.from_rows([bytes([1]) * 40] * 5), Rules()), Turncoat()
    loop = GameLoop(table, seat, first_deck=11, lockstep=True, limits=Limits())
    loop.play()

    assert [(fault.deck, fault.round, fault.kind) for fault in loop.faults] == [(13, 1, "crash")]
    first_hands = [finished_rounds(table.log(game))[0].player for game in (0, 1, 3, 4)]
    assert [len(hand) - 2 for hand in first_hands] == [3, 3, 2, 2]
    assert seat.turns[3].game_indexes().tolist() == [0, 1, 3, 4]
    assert table.over.tolist() == [True, True, False, True, True]
