"""Players that answer for many games in one call."""

import pytest

from bj_bench.engine.decks.shuffle import shuffled_decks
from support.referee import referee
from support.runs import SEED, player, rows, tournament, with_native_players

pytestmark = with_native_players

PLAIN = """
    def decide(view):
        limit = 12 + view.unseen["5"] + view.hand.count("A") + view.score[1] % 2
        limit += view.up_value // 9
        return "hit" if view.total < limit + view.soft + view.cards_left % 2 else "stand"
    def bet(view):
        return 5 + 5 * (view.pot % 2 + view.unseen["K"])
"""
BATCH = """
    import numpy as np
    class Player:
        def __init__(self, words):
            self.words = words
        def decide_batch(self, views):
            limit = 12 + views.unseen[:, 4] + views.hand[:, 0] + views.score[:, 1] % 2
            hits = views.total < limit + views.up_value // 9 + views.soft + views.cards_left % 2
            return np.where(hits, "hit", "stand") if self.words else hits
        def bet_batch(self, views):
            return 5 + 5 * (views.pot % 2 + views.unseen[:, 12])
"""


@pytest.mark.parametrize("rules", ["workshop", "betting"])
@pytest.mark.long
def test_it_plays_as_its_plain_twin(write, rules):
    batch = {"path": str(write("batch.py", BATCH)), "params": {"words": rules == "betting"}}
    results = tournament([str(write("plain.py", PLAIN)), batch], 100, rules=rules)
    assert (player(results, "batch").identical_to, player(results, "batch").faults) == (
        ["plain"],
        0,
    )
    assert player(results, "batch").lockstep


@pytest.mark.parametrize(
    ("action", "kind"),
    [
        ("raise ValueError", "exception"),
        ("os._exit(3)", "crash"),
        ("return views.total", "illegal"),
        ("return None", "illegal"),
    ],
)
@pytest.mark.usefixtures("unprobed")
@pytest.mark.long
def test_a_fault_is_pinned_on_its_own_deck(write, action, kind):
    source = f"""
        import os
        def decide_batch(views):
            if ((views.hand[:, 11] > 0) & (views.up_value == 7) & (views.total > 17)).any():
                {action}
            return views.total < 12
    """
    results = tournament(
        ["cautious", str(write("bot.py", source))], 60, luck="ignore", limits={"faults": 60}
    )
    decks, pairs = shuffled_decks(SEED, range(60)), (rows(results, n) for n in ("bot", "cautious"))
    for deck, (row, honest) in enumerate(zip(*pairs, strict=True)):
        _, decisions = referee(decks.ranks(deck), lambda known: known["total"] < 12)
        trips = any(
            "Q" in each["hand"] and each["up_value"] == 7 and each["total"] > 17
            for each in decisions
        )
        assert row["fault"] == kind if trips else row == honest
    assert player(results, "bot").faults


def test_a_fault_that_does_not_recur_one_by_one_still_costs_a_deck(write):
    source = "def decide_batch(views):\n    assert len(views) < 40\n    return views.total < 12"
    results = tournament(["cautious", str(write("bot.py", source))], 60, luck="ignore")
    assert [(fault.deck, fault.kind) for fault in player(results, "bot").fault_reports] == [
        (1, "exception")
    ]
    assert rows(results, "bot")[1:] == rows(results, "cautious")[1:]


def test_a_failed_call_does_not_upset_notes_kept_on_other_decks(write):
    source = """
        import numpy as np
        TURNS = np.zeros(100, int)
        def decide_batch(views):
            TURNS[views.deck] += 1
            assert not (({failing} == views.deck) & (TURNS[views.deck] == 3)).any()
            return (views.total < 12 + 4 * (TURNS[views.deck] % 2)).astype(object)
    """
    players = [
        str(write(f"{name}.py", source.format(failing=at))) for name, at in (("a", 0), ("b", 35))
    ]
    results = tournament(players, 40, luck="ignore")
    pairs = zip(rows(results, "a"), rows(results, "b"), strict=True)
    assert [ours["deck"] for ours, theirs in pairs if ours != theirs] == ["35"]


@pytest.mark.parametrize("rules", ["workshop", "betting"])
@pytest.mark.usefixtures("unprobed")
def test_what_it_declines_goes_to_decide_and_a_fault_there_costs_only_its_deck(write, rules):
    plain = """
        def decide(view):
            assert (view.total, view.up_value) != (20, 7)
            return view.total < 12 + view.up_value // 9
        def bet(view):
            return 5 + 5 * view.score.player
    """
    declines = """
        def decide_batch(views):
            return NotImplemented
        bet_batch = decide_batch
    """
    sources = {"plain": plain, "both": plain.rstrip(" ") + declines, "alone": declines}
    players = [str(write(f"{name}.py", source)) for name, source in sources.items()]
    results = tournament(players, 60, rules=rules, luck="ignore")
    assert player(results, "plain").faults and rows(results, "both") == rows(results, "plain")
    assert player(results, "alone").fault_reports[0].kind == "illegal"
