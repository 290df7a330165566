"""Tournaments under the betting rules."""

from itertools import permutations

import numpy as np
import pytest

from bj_bench.engine import RANKS, InputError, Rules
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness import check, play, replay, run
from bj_bench.harness.core.metrics import MONEY
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.stats.sample import Sample
from support.runs import (
    CAUTIOUS,
    ROOT,
    SEED,
    needs_sandbox,
    player,
    rows,
    tournament,
    transcripts,
    with_native_players,
)
from support.samples import compare_samples

pytestmark = pytest.mark.usefixtures("unprobed")

BY_THE_COUNT = {
    "bot.py": CAUTIOUS + "def bet(view): return 5 * (1 + view.unseen['5'] + view.pot % 2)",
    "folder/player.py": """
        class Player:
            def bet(self, view):
                self.placed = 5.0 * (1 + view.unseen["5"] + view.pot % 2)
                return self.placed
            def decide(self, view):
                assert view.bet == self.placed
                return "hit" if view.total < 12 else "stand"
    """,
    "program": """\
        #!/usr/bin/env python3
        import sys
        assert input().split()[5:] == ["1000", "50", "4", "0"]
        print("ready", flush=True)
        placed = {}
        for request, deck, *words in map(str.split, sys.stdin):
            if request == "bet":
                placed[deck] = answer = 5 * (1 + int(words[7]) + int(words[17]) % 2)
            else:
                assert int(words[23]) == placed[deck]
                answer = "hit" if int(words[0]) < 12 else "stand"
            print(answer, flush=True)
    """,
}


@needs_sandbox
@pytest.mark.long
def test_every_kind_of_player_can_bet(write):
    for name, source in BY_THE_COUNT.items():
        write(name, source)
    results = tournament(["bot.py", "./folder", "./program"], 60, rules="betting")
    assert [each.faults for each in results.players] == [0, 0, 0]
    assert player(results, "bot").identical_to == ["folder", "program"]

    hands = [
        hand for deck in range(60) for hand in replay(results.folder, deck + 1, "bot")[0].rounds
    ]
    gained, bot = sum(hand.gain for hand in hands), player(results, "bot")
    assert len({hand.bet for hand in hands}) > 3
    assert (results.metric, bot.played) == ("money", pytest.approx(gained / 60))
    assert bot.return_per_bet == pytest.approx(gained / sum(hand.bet for hand in hands))
    last_pot = 1000 + int(rows(results, "bot")[0]["played"])
    assert f"Pot: {last_pot}\n[Game over]".encode() in transcripts(results)["deck_01.txt"]


@needs_sandbox
@pytest.mark.parametrize(
    ("bet", "message"),
    [
        ("7", "bet 7, which is not a multiple of 5"),
        ("55", "bet 55, which is more than max_bet"),
        ("view.pot + 5", "which is more than the pot"),
        ("0", "bet 0, which is not positive"),
        ("10**30", "which is more than max_bet"),
        ("float('nan')", "bet nan, not a whole number"),
        ("'5'", "bet '5', not a whole number"),
    ],
)
def test_an_illegal_bet_forfeits_its_deck_at_the_largest_loss(write, bet, message):
    source = f"def bet(view): return {bet} if view.history[1:2] and view.history[0].gain > 0 else 5"
    results = tournament(["cautious", str(write("bot.py", CAUTIOUS + source))], 12, rules="betting")
    faults = player(results, "bot").fault_reports
    assert {(fault.kind, fault.round) for fault in faults} == {("illegal", 3)}
    assert message in faults[0].message
    for row, honest in zip(rows(results, "bot"), rows(results, "cautious"), strict=True):
        assert row == honest or (row["played"] == "-650" and abs(float(row["adjusted"]) + 650) < 20)
    assert len(faults) == sum(row["played"] == "-650" for row in rows(results, "bot")) < 12


@needs_sandbox
def test_a_game_ends_in_ruin_and_a_forfeit_costs_no_more_than_the_pot(write):
    all_in = write("bold.py", CAUTIOUS + "def bet(view): return view.pot")
    rules = {"preset": "betting", "pot": 20, "max_bet": "none"}
    results = tournament([str(all_in), str(write("broken.py", "def"))], 40, rules=rules)
    assert {row["played"] for row in rows(results, "broken")} == {"-20"}
    ruins = [row["played"] == "-20" for row in rows(results, "bold")]
    assert player(results, "bold").ruined == np.mean(ruins) > 0.9


def luck_of(decks, rules):
    result = Job(Entrant.built_in("basic"), decks, rules, metric=MONEY, luck_wanted=len(decks))()
    return result.outcome.money.gained, result.luck.total


def test_luck_averages_exactly_zero_over_every_order_of_a_deck():
    orders = sorted(set(map(bytes, permutations(map(RANKS.index, "A9KKQQJ")))))
    _, luck = luck_of(Decks.from_rows(orders), Rules(preset="betting"))
    assert (luck.mean(), luck.std() > 2) == (pytest.approx(0, abs=1e-5), True)


@pytest.mark.parametrize("reshuffle", [False, True])
def test_most_of_the_noise_goes_and_the_mean_stays(reshuffle):
    decks = shuffled_decks(SEED, range(4000))
    gains, luck = luck_of(decks, Rules(preset="betting", reshuffle=reshuffle))
    assert gains.var() > 10 * (gains - luck).var()
    assert abs(luck.mean()) < 3.3 * luck.std() / 4000**0.5


def test_a_steady_gain_proves_nothing_until_a_rare_ruin_would_have_shown():
    short, long = (
        compare_samples([Sample.of([20, 25] * half)], 2000, reach=2000)[0] for half in (15, 500)
    )
    assert (short.test, short.outcome, long.outcome) == ("bounded", "undecided", "better")
    assert 30 < short.decks_needed < 2000


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rules": {"pot": 5}}, "pot is not a setting of the workshop rules"),
        ({"rules": {"preset": "betting", "max_bet": 12}}, "max_bet must be a multiple of 5 from"),
        ({"rules": {"preset": "betting", "pot": "lots"}}, "pot must be a whole number from 5 to"),
        ({"rules": {"preset": "betting", "reshuffle": "often"}}, "must be true or false"),
        (
            {"rules": "betting", "metric": "wins"},
            "under the betting rules, the metric is 'money' or 'desirability'",
        ),
    ],
)
def test_bad_settings_are_refused(keys, message):
    with pytest.raises(InputError, match=rf"config.yaml, line \d+: .*{message}"):
        tournament(["cautious"], **keys)


@with_native_players
@pytest.mark.long
def test_the_shipped_config_check_and_play_work_with_custom():
    config, custom = ROOT / "configs/betting.yaml", ROOT / "players/custom"
    results = run(config, decks=150, seed=SEED)
    assert [each.name for each in results.players] == ["custom", "basic", "cautious"]
    assert "edge as played" in (results.folder / "leaderboard.md").read_text("utf-8")
    assert check(ROOT / "players/cautious.py", config=config, decks=30, seed=SEED).habits
    shown = play(ROOT / "configs/decks/deck_1.txt", [custom], rules=Rules(preset="betting"))
    assert (shown.faults, shown.transcript.splitlines()[1]) == ([], "Bet: 5")


@needs_sandbox
def test_with_no_cap_an_interval_stays_within_the_pot_and_a_forfeit_is_not_ruin(write):
    rules = {"preset": "betting", "pot": 100, "max_bet": "none"}
    players = ["cautious", str(write("bot.py", "def decide(view): 1 / 0"))]
    results = tournament(players, rules=rules, luck="show")
    assert [(each.low, each.high, each.ruined) for each in results.players] == [(-100, 100, 0)] * 2
    assert (results.comparisons[0].low, results.comparisons[0].high) == (-200, 200)
