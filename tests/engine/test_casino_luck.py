"""Luck under the casino rules, and the bounds of a score."""

import hashlib
from itertools import permutations

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.actions import DOUBLE, INSURE, SPLIT
from bj_bench.engine.cards import MAX_DECK_SIZE
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.game import open_table
from bj_bench.engine.rules import CHIP, MOST_HANDS
from bj_bench.engine.rulesets.casino import CASINO
from bj_bench.engine.rulesets.casino.luck_values import card_values

CODES = np.arange(8)
SETTINGS = [
    {},
    {"peek": False, "surrender": True, "natural_pays": "6:5"},
    {"soft_17": "hit", "resplit_aces": True, "surrender": True, "double": "9-11"},
    {"pot": 25, "split_hands": 2, "double_after_split": False},
]


def casino(**settings):
    return Rules(preset="casino", **settings)


def decks_of(*rows):
    return Decks.from_rows([bytes(map(RANKS.index, row)) for row in rows]).of_run("seed", 0)


def play(decks, rules, choose, most_turns=10_000):
    """`choose` gets the table and the waiting games, and gives a bet and a liking for each code."""
    table = open_table(decks, rules)
    waiting = table.begin(np.arange(len(decks)))
    while waiting.size and (most_turns := most_turns - 1) >= 0:
        bets, likings = choose(table, waiting)
        legal = table.legal_actions(waiting)[:, np.newaxis] >> CODES & 1
        bets = np.minimum(bets, table.pot[waiting] // rules.spec.score_scale // CHIP * CHIP)
        moves = np.where(legal.any(axis=1), (legal * likings).argmax(axis=1), bets)
        waiting = table.act(waiting, moves)
    return table.outcome().score("money"), CASINO.luck.measure(table.logs, decks, rules, "money")


def by_whim(table, games):
    """Every kind of move, as a fixed function of all that was shown. It likes to split."""
    logs = table.logs[games, :64]
    whims = logs @ np.random.default_rng(0).integers(0, 997, (64, 9))[: logs.shape[1]] % 997
    return CHIP * (1 + whims[:, 8] % 3), 1 + whims[:, :8] * (1 + 2 * (CODES == SPLIT))


def boldly(table, games):
    return table.rules.max_bet, 1 + np.isin(CODES, [INSURE, DOUBLE, SPLIT]) * CODES


def every_order(cards):
    return decks_of(*sorted(set(permutations(cards))))


@pytest.fixture(scope="module", params=["AAAKKK888", "AA55KKKK", "AKK6"])
def small_decks(request):
    return every_order(request.param)


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_luck_averages_exactly_zero_over_every_order_of_a_shoe(small_decks, settings):
    _, luck = play(small_decks, casino(penetration=1, **settings), by_whim)
    assert luck.total.mean() == pytest.approx(0, abs=1e-9)
    assert luck.total.std() > 2
    assert luck.spread.mean() == pytest.approx(luck.total.var(), rel=1e-5)


@pytest.mark.parametrize("turns", [1, 2, 3, 4])
@pytest.mark.parametrize("pot", [1000, 5, 25])  # a small one may not pay for insurance
def test_luck_averages_zero_wherever_a_fault_stops_the_game(small_decks, turns, pot):
    _, luck = play(small_decks, casino(penetration=1, pot=pot), by_whim, turns)
    assert luck.total.mean() == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("settings", [*SETTINGS, {"reshuffle": True}], ids=str)
def test_on_whole_packs_luck_averages_zero_and_its_spread_is_its_variance(settings):
    _, luck = play(shuffled_decks("whim", range(3000)), casino(**settings), by_whim)
    assert abs(luck.total.mean()) < 3.3 * luck.total.std() / 3000**0.5
    assert luck.spread.mean() == pytest.approx(luck.total.var(), rel=0.15)


def test_a_games_luck_does_not_depend_on_the_shoes_beside_it():
    shoes = shuffled_decks("sizes", range(5), packs=2)
    rows = [shoes.ranks(row)[:size] for row, size in enumerate([52, 3, 104, 4, 17])]
    alone = [play(decks_of(row), casino(), boldly)[1].total[0] for row in rows]
    assert play(decks_of(*rows), casino(), boldly)[1].total.tolist() == alone


def test_luck_is_the_same_to_the_last_bit_on_every_machine():
    shoes = [shuffled_decks("bits", range(count), packs) for packs, count in ((1, 50), (12, 2))]
    totals = np.hstack([play(each, casino(), boldly)[1].total for each in shoes])
    assert hashlib.sha256(totals.tobytes()).hexdigest()[:16] == "363d05b7e12edc2c"


@pytest.mark.parametrize("peek", [True, False])
def test_a_shoes_values_stay_small_enough_to_be_summed_exactly(peek):
    values = card_values(casino(peek=peek))
    largest = max(abs(table).max() for table in values[1:])
    assert (MOST_HANDS + 1) * largest * MAX_DECK_SIZE < 2**24


def test_the_costliest_round_reaches_the_bound_for_each_card():
    costliest = "8A89" + "88" + "22" * 4  # insured, split into four, doubled to 12, and beaten
    rules = casino(penetration=1)
    (worst,), (best,) = CASINO.score_bounds(np.array([20 * len(costliest)]), rules, "money")
    (gain,), _ = play(decks_of(20 * costliest), rules, boldly)
    assert gain == -20 * 8.5 * 50
    assert worst == -best == pytest.approx(gain - 6.5 * 50, abs=50)


@pytest.mark.parametrize("settings", [*SETTINGS, {"split_hands": 1}, {"reshuffle": True}], ids=str)
def test_no_order_of_a_costly_shoe_passes_the_bounds(settings):
    decks, rules = every_order("A98888222"), casino(**settings)
    gains, _ = play(decks, rules, boldly)
    worst, best = CASINO.score_bounds(decks.sizes(), rules, "money")
    assert (worst <= gains).all() and (gains <= best).all()


@pytest.mark.parametrize(
    ("settings", "cost"),
    [({}, 7500), ({"reshuffle": True}, 33_150), ({"split_hands": 1}, 5950), ({"pot": 900}, 900)],
)
def test_what_a_forfeit_costs_on_six_packs(settings, cost):
    worst, _ = CASINO.score_bounds(np.array([312, 3]), casino(**settings), "money")
    assert worst.tolist() == [-cost, 0]
