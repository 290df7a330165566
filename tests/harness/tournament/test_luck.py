"""Taking the luck out, and catching a player that has too much of it."""

import os
import platform
import subprocess
import sys
from itertools import permutations

import numpy as np
import pytest

from bj_bench.engine import RANKS, Rules
from bj_bench.engine.decks.array import Decks
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.engine.luck.solve import EXACT_UP_TO
from bj_bench.engine.luck.tracker import EXACT_IN_32_BITS
from bj_bench.engine.rulesets.registry import RULE_SETS
from bj_bench.harness import run
from bj_bench.harness.core.metrics import METRICS
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job
from bj_bench.harness.report.verdict import verdict
from support.runs import ROOT, SEED, needs_sandbox, player, rows, tournament


def play(name, decks, rules=None, metric="wins"):
    rules, metric = rules or Rules(), METRICS[metric]
    result = Job(Entrant.built_in(name), decks, rules, metric=metric, luck_wanted=len(decks))()
    return result.outcome.score(metric.name), result.luck


def every_order(cards):
    return Decks.from_rows(sorted(set(map(bytes, permutations(map(RANKS.index, cards))))))


@pytest.mark.parametrize("name", ["cautious", "threshold"])
@pytest.mark.parametrize(
    ("rules", "metric"),
    [(Rules(), "wins"), (Rules(top="last", soft_17="hit", out_of_cards="void"), "margin")],
)
def test_luck_averages_exactly_zero_over_every_order_of_a_deck(name, rules, metric):
    _, luck = play(name, every_order("AA2266KKK"), rules, metric)
    assert luck.total.mean() == pytest.approx(0, abs=1e-6)
    assert luck.total.std() > 0.3
    assert luck.spread.mean() == pytest.approx(luck.total.var(), rel=1e-4)


def test_where_the_table_is_exact_the_best_play_is_left_with_no_noise():
    score, luck = play("counter", every_order("A259K"))
    assert 0 < score.mean() < 1
    assert score - luck.total == pytest.approx(score.mean(), abs=1e-4)


@pytest.mark.parametrize(("metric", "packs"), [("wins", 1), ("margin", 1), ("wins", 3)])
def test_most_of_the_noise_goes_and_the_mean_stays(metric, packs):
    score, luck = play("cautious", shuffled_decks(SEED, range(2000), packs), metric=metric)
    assert score.var() > 15 * (score - luck.total).var()
    assert abs(luck.total.mean()) < 3.3 * luck.total.std() / 2000**0.5


def test_a_games_luck_does_not_depend_on_the_decks_beside_it():
    cards = shuffled_decks(SEED, range(6), packs=2).cards
    sizes = [52, 3, 104, 52, 4, 17]
    decks = [row[:size].tobytes() for row, size in zip(cards, sizes, strict=True)]
    alone = [play("basic", Decks.from_rows([deck]))[1].total[0] for deck in decks]
    assert play("basic", Decks.from_rows(decks))[1].total == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize(
    ("luck", "ranked_by"), [(None, "adjusted"), ("show", "played"), ("ignore", "played")]
)
def test_the_config_says_which_score_is_ranked(luck, ranked_by):
    results = tournament(["cautious", "basic"], 50, luck=luck)
    assert results.ranked_by == ranked_by
    basic, cautious = player(results, "basic"), player(results, "cautious")
    gap = getattr(basic, ranked_by) - getattr(cautious, ranked_by)
    assert results.comparisons[0].difference == pytest.approx(gap)
    assert (basic.low + basic.high) / 2 == pytest.approx(getattr(basic, ranked_by))
    column = [row["adjusted"] for row in rows(results, "basic")]
    if luck == "ignore":
        assert (basic.adjusted, set(column)) == (None, {""})
    else:
        assert basic.adjusted == pytest.approx(np.mean(list(map(float, column))))


@needs_sandbox
@pytest.mark.parametrize(("metric", "worst"), [("wins", "0.000"), ("margin", "-13.000")])
def test_a_forfeit_is_the_worst_score_less_the_luck_before_it(write, metric, worst):
    bot = write("bot.py", "def decide(view):\n    assert view.cards_left > 20\n    return 'stand'")
    results = tournament([str(bot)], 4, metric=metric, limits={"faults": 2})
    assert [float(row["played"]) for row in rows(results, "bot")] == [float(worst)] * 4
    assert all(0 < abs(float(row["adjusted"]) - float(worst)) < 9 for row in rows(results, "bot"))


@needs_sandbox
@pytest.mark.parametrize("luck", ["remove", "ignore"])
def test_a_player_that_is_given_the_decks_is_flagged_whatever_is_ranked(luck):
    decks = shuffled_decks(SEED, range(100))
    params = {"decks": [decks.ranks(deck) for deck in range(100)]}
    peeker = {"path": str(ROOT / "benchmarks/calibration/peeker.py"), "params": params}
    honest = {"path": str(ROOT / "players/threshold.py")}
    results = tournament(["cautious", peeker, honest], 100, luck=luck)
    flags = {each.name: each.flags for each in results.players}
    assert flags == {"cautious": [], "peeker": ["peeking"], "threshold": []}
    first, *others = verdict(results).sentences
    assert first.startswith("peeker seems to know the decks' order: it scored ")
    assert "peeker" not in " ".join(others)


def test_stacked_decks_are_blamed_and_not_a_built_in_player(write):
    write("deck.txt", "A;2;K;3;" * 100)
    results = run(write("config.yaml", "{decks: {files: deck.txt}, players: [cautious]}"))
    assert (results.luck, results.ranked_by) == ("show", "played")
    assert results.players[0].flags == ["unfair_decks"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("parts", "checks"),
    [
        (["workshop", "betting", "tips"], 69),
        (["casino-shoes", "casino-hands", "casino-exact"], 64),
        (["desirability"], 16),
    ],
)
def test_the_quick_calibration(parts, checks):
    command = [sys.executable, ROOT / "benchmarks/calibrate.py", "--quick", "--seed", SEED]
    command += ["--only", *parts]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.count("| ok |") == checks


LUCK_HASH = """
import hashlib
from bj_bench.engine import Rules
from bj_bench.engine.decks.shuffle import shuffled_decks
from bj_bench.harness.core.metrics import METRICS
from bj_bench.harness.entrants.entrant import Entrant
from bj_bench.harness.jobs.job import Job

digest = hashlib.sha256()
for preset, metric in ("workshop", "wins"), ("workshop", "margin"), ("betting", "money"):
    for packs, count in (1, 400), (8, 9), (9, 9):
        decks, rules = shuffled_decks("luck", range(count), packs), Rules(preset=preset)
        basic = Entrant.built_in("basic")
        job = Job(basic, decks, rules, metric=METRICS[metric], luck_wanted=count)
        digest.update(job().luck.total.tobytes())
print(digest.hexdigest()[:16])
"""


@pytest.mark.parametrize("kernel", [{}, {"OPENBLAS_CORETYPE": "Sandybridge"}])
@pytest.mark.long
def test_luck_is_the_same_to_the_last_bit_with_any_blas_and_numpy(kernel):
    if kernel and platform.machine() not in ("x86_64", "AMD64"):
        pytest.skip("that kernel is for x86-64")
    command = [sys.executable, "-c", LUCK_HASH]
    assert (
        subprocess.check_output(command, env=os.environ | kernel, text=True) == "762e776ad1f3546c\n"
    )


@pytest.mark.parametrize("preset", ["workshop", "betting"])
def test_a_pools_value_stays_small_enough_to_be_summed_exactly(preset):
    rules = Rules(preset=preset)
    for metric in rules.spec.metrics:
        levels = RULE_SETS[preset].luck.values(rules, metric).levels[EXACT_UP_TO + 1 :]
        largest_pools = [*range(EXACT_UP_TO + 2, EXACT_UP_TO + len(levels) + 1), EXACT_IN_32_BITS]
        for level, cards in zip(levels, largest_pools, strict=True):
            assert max(abs(level._by_step).max(), abs(level._worth).max()) * cards < 256
