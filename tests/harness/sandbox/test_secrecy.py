"""The bytes that reach a player's process say nothing of the order of the unseen cards."""

import random
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.seeds import deck_key
from bj_bench.harness import play
from bj_bench.harness.entrants.code import take_code
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.sandbox.native import ProcessSandbox
from bj_bench.harness.sandbox.process import PlayerProcess
from support import strategies
from support.referee import referee
from support.runs import CAUTIOUS, SEED, needs_sandbox

pytestmark = needs_sandbox

RANDOM_PLAYER = 'def decide(view):\n    return view.rng.choice(["hit", "stand"])\n'
SETTING_UP = 3  # requests, before the first decision


def requests_during(action):
    """Everything that is sent to a real player's process: each request, and the file beside it."""
    sent, call = [], PlayerProcess._call

    def spy(process, request, *arguments, **options):
        without_its_name = request.replace(
            process.workspace.root.name.encode(), b""
        )  # a random one
        process._sheet.seek(0)
        sent.append(without_its_name + process._sheet.read(2**16))
        return call(process, request, *arguments, **options)

    with patch.object(PlayerProcess, "_call", spy):
        action()
    return sent


@pytest.fixture
def requests_for(write):
    entrant = Entrant("bot", "bot.py", take_code(write("bot.py", RANDOM_PLAYER), Path()))
    sandbox = ProcessSandbox().prepared()

    def requests_for(deck, setting):
        decks = Decks.from_rows([bytes(map(RANKS.index, deck))])
        return requests_during(Job(entrant, decks, Rules(**setting), key=b"key", sandbox=sandbox))

    return requests_for


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.decks, strategies.settings, st.integers(0, 2**32))
@pytest.mark.long
def test_reordering_the_hole_card_and_the_undealt_cards(requests_for, deck, setting, seed):
    players_rng, rng = random.Random(b"key:1"), random.Random(seed)
    _, decisions = referee(deck, lambda _: players_rng.choice([True, False]), **setting)
    assume(decisions)
    moment = rng.randrange(len(decisions))

    direction = 1 if setting["top"] == "first" else -1
    reordered = deck[::direction]
    dealt = len(deck) - decisions[moment]["cards_left"]
    hole = dealt - (len(decisions[moment]["hand"]) - 2) - 1
    hidden = [hole, *range(dealt, len(deck))]
    cards = rng.sample([reordered[place] for place in hidden], len(hidden))
    for place, card in zip(hidden, cards, strict=True):
        reordered[place] = card

    before, after = requests_for(deck, setting), requests_for(reordered[::direction], setting)
    assert len(before) == SETTING_UP + len(decisions)
    assert before[: SETTING_UP + moment + 1] == after[: SETTING_UP + moment + 1]


def test_reordering_a_card_that_is_shown_does_change_the_bytes(requests_for):
    before, after = requests_for("23456", {}), requests_for("32456", {})
    assert before[:SETTING_UP] == after[:SETTING_UP]
    assert before[SETTING_UP] != after[SETTING_UP]


def test_the_seed_is_never_sent(write):
    deck, bot = write("deck.txt", ";".join(RANKS * 4)), write("bot.py", CAUTIOUS)
    sent = b"".join(requests_during(lambda: play(deck, [bot], seed=SEED)))
    assert b"bot.py" in sent
    assert SEED.encode() not in sent
    assert deck_key(SEED) not in sent
