"""The exact solver, against brute force on small decks."""

import sys
from collections import defaultdict
from importlib.util import find_spec
from itertools import permutations
from statistics import mean
from types import SimpleNamespace

import numpy as np
import pytest

from bj_bench.engine import VALUES, Rules, play_game
from bj_bench.players import cautious, counter
from bj_bench.players.custom import network
from bj_bench.players.custom.later import COLUMNS
from bj_bench.players.solver import __main__ as command
from bj_bench.players.solver import rating, requirements, train
from bj_bench.players.solver.problem import Strategy
from support.referee import referee

SETTINGS = [
    {"soft_17": soft_17, "out_of_cards": out_of_cards}
    for soft_17 in ("stand", "hit")
    for out_of_cards in ("compare", "void")
]
# Every value is in one. The last two are long enough for a second round.
DECKS = ["A A 2 3 6 K", "2 4 5 7 8 9", "A A 6 6 6 K K K", "A 5 5 5 K K K K K"]


def solves(test):
    skip = pytest.mark.skipif(not find_spec("numba"), reason="needs the extra [solver]")
    return pytest.mark.long(skip(test))


def orders_of(deck):
    return sorted(set(permutations(deck.split())))


class UndecidedError(Exception):
    """Holds all that the player has seen."""


def most_wins(orders, setting, moves=()):
    """In all, from orders that look alike up to these moves. It tries both moves at each choice."""
    wins, alike = 0, defaultdict(list)
    for order in orders:

        def answer(known, left=iter(moves)):  # noqa: B008
            if (move := next(left, None)) is None:
                raise UndecidedError(known["history"], known["hand"], known["up_card"])
            return move

        try:
            wins += sum(each[2] == "player" for each in referee(order, answer, **setting)[0])
        except UndecidedError as seen:
            alike[seen.args].append(order)
    for same in alike.values():
        wins += max(most_wins(same, setting, (*moves, hits)) for hits in (False, True))
    return wins


def mean_wins(deck, decide, rules):
    games = (play_game(order, decide, rules=rules) for order in orders_of(deck))
    return mean(sum(each.winner == "player" for each in rounds) for rounds in games)


@solves
@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: "-".join(setting.values()))
@pytest.mark.parametrize("deck", DECKS)
def test_perfect_play_is_the_best_of_every_way_to_play(deck, setting):
    orders = orders_of(deck)
    solved = rating.exact_wins(deck.split(), Rules(**setting), Strategy())
    assert solved == pytest.approx(most_wins(orders, setting) / len(orders), abs=1e-6)


@solves
@pytest.mark.parametrize("deck", DECKS)
def test_a_charts_wins_are_its_mean_over_every_order(deck):
    def decide(view):
        return "hit" if (view.total + 2 * view.soft + view.up_value) % 3 else "stand"

    solved = rating.exact_wins(deck.split(), Rules(), rating.chart_of(decide))
    assert solved == pytest.approx(mean_wins(deck, decide, Rules()), abs=1e-6)


@solves
@pytest.mark.parametrize("deck", DECKS[2:])
def test_the_counters_wins_are_its_mean_over_every_order(deck):
    solved = rating.exact_wins(deck.split(), Rules(), command.STRATEGIES["counter"])
    assert solved == pytest.approx(mean_wins(deck, counter.decide, Rules()), abs=1e-6)


@solves
def test_the_cost_of_a_players_moves_is_what_it_falls_short_by():
    cards = ["A", "A", "2", "3", "4", "5", "6", "7", "8", "9", "K", "K", "K", "K"]
    wins, error = rating.estimated_wins(cards, Rules(), cautious.decide, games=4000)
    exact = rating.exact_wins(cards, Rules(), command.STRATEGIES["cautious"])
    assert (
        abs(wins - exact) < 3 * error < (rating.exact_wins(cards, Rules(), Strategy()) - exact) / 4
    )


@solves
def test_the_command_prints_every_figure(monkeypatch, capsys):
    monkeypatch.setattr(command, "CARDS", DECKS[2].split())
    monkeypatch.setattr(command, "GAMES", 50)
    command.main(["--out-of-cards", "void"])
    printed = capsys.readouterr().out
    wins = mean_wins(DECKS[2], cautious.decide, Rules(out_of_cards="void"))
    assert f"cautious   {wins:.5f}\n" in printed and "(from 50 decks; standard error" in printed
    assert "cautious   -0.0991928\n  perfect    -0.0425298\n" in printed
    assert "A   0.183786  0.190890  0.188680  0.191692  0.075137  0.169815\n" in printed


@solves
def test_it_refuses_to_start_without_the_memory(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2e9))
    with pytest.raises(SystemExit, match=r"needs 3\.8 GB of memory, and 2\.0 GB is free"):
        command.main(["perfect"])


def test_it_says_how_to_get_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(SystemExit, match=r"extra \[solver\]"):
        command.main(["perfect"])


def test_it_names_the_players_that_it_knows(capsys):
    with pytest.raises(SystemExit):
        command.main(["random"])
    assert "unknown player 'random' (choose from threshold, basic," in capsys.readouterr().err


@solves
def test_training_writes_a_network_that_makes_the_solvers_moves(monkeypatch, tmp_path):
    """A short training, for the last few cards, which a solver of a small deck can judge."""
    deck = np.array([1, 1, 1, 1, 1, 1, 1, 1, 1, 2])
    for name, value in {"PACK": deck, "SHUFFLES": 200, "STEPS": 300}.items():
        monkeypatch.setattr(train, name, value)
    train.main(["--out", str(tmp_path / "network.bin")])
    weights = network.read(tmp_path / "network.bin")

    sets = train.sets_met(50, np.random.default_rng(1))
    gains = requirements.solve_or_exit(deck, Rules(), Strategy(), sets).gains
    unseen, lost, at_stake = np.pad(sets, [(0, 0), (0, 3)]), 0, 0
    for hand, up_card in np.ndindex(gains.shape[1:]):
        up_value, gain = VALUES[COLUMNS[up_card]], gains[:, hand, up_card]
        position = (np.full(len(sets), each) for each in (*network.HANDS[hand], up_value))
        hits = network.hits(weights, unseen, *position)
        lost, at_stake = lost + abs(gain[hits != (gain > 0)]).sum(), at_stake + abs(gain).sum()
    assert lost < 0.01 * at_stake


def test_training_first_checks_that_it_can_write(tmp_path, capsys):
    with pytest.raises(SystemExit):
        train.main(["--out", str(tmp_path / "absent/network.bin")])
    assert "cannot write" in capsys.readouterr().err
