"""A player under another name plays if there is no doubt which is meant, or what it answers."""

from types import ModuleType, SimpleNamespace

import pytest

from bj_bench.harness.runtime.candidates import adopt_candidate, candidates
from bj_bench.harness.runtime.exceptions import MisuseError

MOVE = "return 'hit' if view.total < 12 else 'stand'"
AGENT = "class Agent:\n limit = 21\n def decide(self, view): return view.total < self.limit\n"


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (f"def mine(view): {MOVE}", ["mine"]),
        ("def Decide(state, limit=12): return state.total < limit", ["Decide"]),
        ("def hit_or_stand(view): return view.total < 12", ["hit_or_stand"]),
        (f"def hard(view): {MOVE}\ndef choose(view): return hard(view)", ["choose"]),
        (f"def mine(view): {MOVE}\ndef play_game(deck): return mine(deck.pop())", ["mine"]),
        (f"def careful(view): {MOVE}\ndef bold(view): {MOVE}", ["careful", "bold"]),
        ("def my_bot(view): return view.total < 12", ["my_bot"]),
        ("def both_aces(view): return view.hand == ('A', 'A')", []),
        ("def is_soft(view): return view.soft", []),
        ("def choose_to_stand(view): return view.total > 16", []),
        ("def running_count(view): return len(view.hand)", []),
        ("def choose(hand, dealer): return 'hit'", []),
        (AGENT, ["Agent.decide"]),
        (f"{AGENT}class Mine(Agent): limit = 12", ["Mine.decide"]),
        (f"{AGENT}a = Agent()\nb = Agent()", ["a.decide", "b.decide"]),
        (f"class Player:\n def act(self, view): {MOVE}", ["Player.act"]),
    ],
)
def test_the_candidates(source, found):
    assert candidates(source) == found


def adopted(source):
    exec(source, vars(module := ModuleType("bot")))
    return module, adopt_candidate(module, source)


def test_a_class_plays_as_player():
    module, (note,) = adopted(AGENT.replace("decide", "act"))
    assert module.Player().decide(SimpleNamespace(total=20)) is True
    assert note.endswith("so Agent.act is played.")


def test_an_instance_keeps_what_it_was_taught():
    module, _ = adopted(f"{AGENT}agent = Agent()\nagent.limit = 12")
    assert module.decide(SimpleNamespace(total=12)) is False


def test_two_are_refused_by_name():
    with pytest.raises(MisuseError, match=r"Agent\.decide and bold might each be meant"):
        adopted(f"{AGENT}def bold(view): {MOVE}")
