"""The limits on time, against a clock that the test moves."""

import pytest

from bj_bench.harness.sandbox.budget import OverLimitError, TimeBudget, time_limit


class FakeClock:
    seconds = 0.0

    def read(self):
        pass


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def budget(clock):
    """A second for each of ten decks."""
    budget = TimeBudget(deck_seconds=1)
    budget.start(clock, decks=10)
    return budget


def decide(budget, clock, decision, seconds):
    """Begin a decision, and be seen still making it so much later."""
    budget.check((1, decision))
    clock.seconds += seconds
    budget.check((1, decision))


def test_one_decision_may_borrow_two_seconds_and_no_more(budget, clock):
    decide(budget, clock, 0, 2.9)
    with pytest.raises(OverLimitError, match="too long over one decision") as raised:
        decide(budget, clock, 1, 3.1)
    assert not raised.value.pooled


def test_short_decisions_add_up_until_the_pool_is_spent(budget, clock):
    for decision in range(21):
        decide(budget, clock, decision, 0.5)
    with pytest.raises(OverLimitError, match="more than 1 s a deck") as raised:
        budget.check((1, 21))
    assert raised.value.pooled


def test_after_a_hang_a_player_may_borrow_little_more_than_it_has_needed(budget, clock):
    decide(budget, clock, 0, 0.2)
    with pytest.raises(OverLimitError):
        decide(budget, clock, 1, 5)
    budget.start(clock, decks=9)
    budget.check((2, 0))
    clock.seconds += 1 + 2 * 0.2 + 0.24
    budget.check((2, 0))
    clock.seconds += 0.02
    with pytest.raises(OverLimitError, match="one decision"):
        budget.check((2, 0))


def test_time_between_processes_is_free_and_a_restart_brings_no_new_pool(budget, clock):
    for decision in range(4):
        decide(budget, clock, decision, 2)
    budget.pause()
    clock.seconds += 100
    budget.start(clock, decks=None)
    assert budget.spent == 8
    decide(budget, clock, 0, 2.5)
    with pytest.raises(OverLimitError, match="a deck"):
        budget.check((1, 1))


def test_a_time_limit_counts_from_when_it_is_set(clock):
    clock.seconds = 50
    check = time_limit(clock, 10)
    clock.seconds = 60
    check()
    clock.seconds = 60.1
    with pytest.raises(OverLimitError, match=r"more than 10 s \(limits.start_seconds\)"):
        check()
