"""Two players are said to play alike only after enough contested decisions."""

import shutil
from itertools import permutations
from pathlib import Path

import pytest

from bj_bench.engine import Rules
from bj_bench.harness.core.deck_sources import DeckFiles, GeneratedDecks
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.tournament.plan import Plan
from bj_bench.harness.tournament.tournament import Tournament
from bj_bench.harness.workers.runner import InProcess
from support.runs import ROOT, SEED, needs_sandbox, tournament

ONE_ROUND = Rules(preset="casino", rounds=1)
ALL_TWENTIES = {str(ranks): [*ranks] * 13 for ranks in permutations(["10", "J", "Q", "K"])}
ONE_DECK = GeneratedDecks(1, 1, SEED).take(range(1)).ranks(0)
SLIPS = """
del decide_batch

def decide(view):
    return "stand" if view.total == 16 and view.rng.random() < {chance} else casino.decide(view)
"""


@pytest.mark.parametrize(
    ("rules", "decks", "is_enough"),
    [
        (Rules(), GeneratedDecks(5, 1, SEED), False),
        (Rules(), GeneratedDecks(60, 1, SEED), True),
        (Rules(), DeckFiles.of(ALL_TWENTIES), False),
        (Rules(), DeckFiles.of(dict.fromkeys(map(str, range(300)), ONE_DECK)), False),
        (Rules(preset="casino"), GeneratedDecks(5, 6, SEED), False),
        (ONE_ROUND, GeneratedDecks(200, 6, SEED), False),
        (ONE_ROUND, GeneratedDecks(600, 6, SEED), True),
    ],
)
def test_identical_needs_many_contested_decisions_on_different_decks(rules, decks, is_enough):
    plan = Plan("", rules, SEED, decks, [Entrant.built_in("basic")], "basic")
    list((played := Tournament(plan, None, InProcess())).play())
    assert played.keepers[0].has_enough_decisions == is_enough


@needs_sandbox
@pytest.mark.long
@pytest.mark.parametrize(("chance", "flags"), [(0, ["plays_as_custom"]), (0.1, [])])
def test_a_rare_slip_tells_a_player_from_custom_on_one_round_decks(chance, flags):
    code = shutil.copytree(ROOT / "players/custom", Path("copied")) / "__init__.py"
    code.write_text(code.read_text("utf-8") + SLIPS.format(chance=chance), "utf-8")
    assert tournament(["./copied"], rules=ONE_ROUND.settings()).players[0].flags == flags
