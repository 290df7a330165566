"""The delta method for desirability, against the same figures worked out deck by deck."""

import numpy as np
import pytest

from bj_bench.harness.stats.compare import compare
from bj_bench.harness.stats.desirability import DesirabilitySums, GameLimits
from bj_bench.harness.stats.widened import Stakes

PAIR = "a", "b"


def terms(decks, edge=0.1, seed=0, bet=5):
    """For decks of up to 12 rounds, with most of the luck taken out of the gain that counts."""
    rng = np.random.default_rng(seed)
    is_played = np.arange(12) < rng.integers(8, 13, (decks, 1))
    gains = bet * is_played * rng.normal(edge, 1, (decks, 12))
    rounds, played = is_played.sum(axis=1), gains.sum(axis=1)
    return np.array([0.1 * played + 0.9 * bet * edge * rounds, rounds, played, (gains**2).sum(1)])


def figure(rows):
    gain, rounds, played, squares = rows.sum(axis=1)
    return 1000 * gain / rounds / np.sqrt(squares / rounds - (played / rounds) ** 2)


def sample(*players, max_bet=5):
    sums = DesirabilitySums(GameLimits(12 * max_bet, max_bet), len(players))
    for part in zip(*(np.split(each, [1, 1, 7], axis=1) for each in players), strict=True):
        sums.add(*part)
    return sums.sample()


def compared(one, other, max_bet):
    lead = sample(one, other, max_bet=max_bet)
    return compare({PAIR: lead}, 2000, stakes={PAIR: Stakes(5 * lead.worth_of_money)})[0]


@pytest.mark.parametrize("edge", [0.01, 0.5, -0.7])
def test_the_error_of_a_lead_is_the_jackknifes(edge):
    one = terms(400, edge)
    other = 3 * terms(400, edge / 2, seed=1) + one
    without_each = [
        figure(np.delete(one, n, 1)) - figure(np.delete(other, n, 1)) for n in range(400)
    ]
    lead = sample(one, other)
    assert lead.mean == pytest.approx(figure(one) - figure(other))
    assert lead.error == pytest.approx(np.std(without_each) * 399**0.5, rel=0.01)
    assert (lead.negated().mean, lead.negated().error) == (-lead.mean, lead.error)


def test_bets_in_proportion_make_no_difference():
    lead = sample(terms(100), terms(100, bet=35))
    assert (lead.mean, lead.error) == (0, pytest.approx(0, abs=1e-5))


@pytest.mark.parametrize(
    ("deck", "expected"),
    [([-50, 10, -50, 250], -1000), ([0, 10, 0, 0], 0), ([-60, 0, 0, 0], -1000)],
)
def test_a_player_that_never_varies_has_a_finite_figure(deck, expected):
    found = sample(np.tile(np.array([deck], float).T, 20))
    assert found.mean == expected
    assert np.isfinite([found.deviation, found.furthest, found.furthest_from_mean]).all()


def test_a_few_decks_of_huge_bets_do_not_make_a_loser_better():
    flat, erratic = terms(2000, -0.01), terms(2000, -0.01)
    erratic[:, :3] = terms(3, -0.01, seed=1, bet=5000)
    found = compared(erratic, flat, max_bet=5)  # so that only the bets seen are allowed for
    assert found.difference > 8 and found.outcome == "undecided"


def test_a_lead_that_unseen_bets_could_undo_is_no_verdict():
    better, worse = terms(2000, 0.02), terms(2000, 0.01)
    assert compared(better, worse, max_bet=50).outcome == "better"
    assert compared(better, worse, max_bet=5000).outcome == "undecided"
