"""Faulting never pays: a forfeit's luck is taken out like any other."""

import numpy as np
import pytest

from bj_bench.engine import Rules
from bj_bench.engine.actions import DECLINE, STAND
from bj_bench.engine.game import open_table
from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.specs import SPECS
from bj_bench.harness.core.deck_sources import GeneratedDecks
from bj_bench.harness.core.limits import Limits, Usage
from bj_bench.harness.core.metrics import ADJUSTED_SCALE, default_metric
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.sandbox.process import exited
from bj_bench.harness.seats.seat import Answers, Blame
from bj_bench.harness.tournament.plan import Plan
from bj_bench.harness.tournament.tournament import Tournament
from bj_bench.harness.workers.runner import InProcess
from support.runs import SEED

SET_MOVES = {"bet": 5, "insure": DECLINE, "decide": STAND}


class Quitter:
    """It stands, and faults in the first game of a turn that `quits` marks."""

    reads_logs, questions, output, notes = True, tuple(SET_MOVES), b"", ()

    def __init__(self, quits, blame):
        self.quits, self.blame, self.usage, self.starts = quits, blame, Usage(), 0

    def prepare(self, decks_left):
        self.starts += 1

    def close(self):
        pass

    def ask(self, turn):
        moves = np.full(turn.size, SET_MOVES[turn.question])
        if (quitting := np.flatnonzero(self.quits(self, turn))).size:
            return Answers(moves[: quitting[0]], exited(1), self.blame)
        return Answers(moves)


def play(monkeypatch, seat, rules, count, **keys):
    """Return the decks, the luck that was taken out of each, and the score keeper."""
    monkeypatch.setattr("bj_bench.harness.jobs.job.seat_for", lambda *_: seat)
    decks, entrants = GeneratedDecks(count, 1, SEED), [Entrant.built_in("basic")]
    keys |= {"metric": default_metric(rules), "luck": "remove", "least_batch": count}
    tournament = Tournament(Plan("", rules, SEED, decks, entrants, "", **keys), None, InProcess())
    batch = next(tournament.play())
    scores = batch.scores["basic"]
    luck = scores.played / rules.spec.score_scale - scores.adjusted / ADJUSTED_SCALE
    return batch.decks, luck, tournament.keepers[0]


@pytest.mark.parametrize("total", [16, 20], ids=["after bad luck", "after good luck"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"preset": "betting"}, {"preset": "casino"}, {"preset": "casino", "pot": 5}],
    ids=str,
)
def test_the_luck_taken_out_averages_zero_for_a_player_that_picks_its_faults(
    monkeypatch, settings, total
):
    seat = Quitter(lambda _, turn: np.frombuffer(turn.totals, np.uint8) == total, Blame.GAME)
    monkeypatch.setattr("bj_bench.harness.jobs.game_loop.disqualifying", lambda *_: None)  # slow
    limits = Limits(faults=10**6)
    _, luck, keeper = play(monkeypatch, seat, Rules(**settings), 2000, limits=limits)
    assert len(keeper.faults) > 200 and not keeper.luck.beyond_chance
    assert abs(luck.mean()) < 3.5 * luck.std() / len(luck) ** 0.5


@pytest.mark.parametrize("blame", [Blame.GAME_AND_PROCESS, Blame.BATCH, Blame.SHARED_CALL])
@pytest.mark.parametrize("preset", SPECS)
def test_no_lost_process_or_disqualification_hides_a_card_that_was_shown(
    monkeypatch, preset, blame
):
    """The player fails in mid-game, and then at the first question of every replay."""

    def quits(seat, turn):
        logs = np.frombuffer(turn.logs, np.uint8).reshape(turn.size, turn.log_width)
        if seat.starts == 1:
            seat.last_logs = turn.game_indexes(), logs
        is_late = turn.log_width > 25 and turn.question == ("bet" if rules.betting else "decide")
        seat.blame = blame if seat.starts == 1 else Blame.GAME_AND_PROCESS
        return [is_late or seat.starts > 1]

    rules, seat = Rules(preset=preset), Quitter(quits, blame)
    decks, luck, keeper = play(monkeypatch, seat, rules, 30)
    assert keeper.disqualified_by.deck < 30

    (games, logs), shown = seat.last_logs, np.zeros_like(open_table(decks, rules).logs)
    shown[games, : logs.shape[1]] = logs
    expected = rule_set(rules).luck.measure(shown, decks, rules, rules.spec.metrics[0]).total
    assert luck[games] == pytest.approx(expected[games], abs=0.001)
    assert len(games) > 1 and luck[games].all()
