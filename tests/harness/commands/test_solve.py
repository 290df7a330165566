"""`bj-bench solve`. Systems are solved with no splits, which is far quicker."""

import json
from pathlib import Path

import pytest

from bj_bench.engine import InputError, Rules
from bj_bench.harness import solve
from bj_bench.harness.entrants.best_chart import best_chart
from bj_bench.harness.entrants.charts import load_chart
from bj_bench.harness.entrants.systems.reading import read_system
from support.runs import ROOT, bj_bench, player, rows, tournament, write_config

HI_LO = ROOT / "configs/systems/hi_lo.yaml"
TAGS = "tags: {2-6: 1, 7-9: 0, 10: -1, A: -1}\n"
QUICK = {"preset": "casino", "split_hands": 1}
GENEROUS = {"soft_17": "hit", "resplit_aces": True, "surrender": True}


def test_the_chart_is_printed_and_reads_back_the_same():
    settings = [word for each in GENEROUS.items() for word in ("--set", "{}={}".format(*each))]
    printed = bj_bench("solve", *settings, "--out", "new/chart.csv").stdout
    assert "hard 17     S   S   S   S   S   S   S   S   S   Rs" in printed
    assert "the house edge is 0.459%" in printed
    chart = load_chart(Path("new/chart.csv"))
    assert chart.cells == best_chart(Rules(preset="casino", **GENEROUS), 6)


def test_a_config_gives_the_rules_and_the_packs():
    config = write_config(["basic"], rules=QUICK, decks={"count": 5, "packs": 2})
    printed = json.loads(bj_bench("solve", "--config", config, "--json").stdout)
    assert printed["edge"] == solve(rules=Rules(**QUICK), packs=2).edge
    assert (printed["packs"], printed["chart"]["hard 9"]["2"]) == (2, "Dh")


def test_a_system_keeps_what_it_has_and_its_chart(write):
    write("old/chart.csv", (ROOT / "configs/charts/basic_strategy.csv").read_text())
    write(
        "old/mine.yaml",
        "# Ana's.\n# Solved for 8 packs.\n" + TAGS + "chart: chart.csv\ninsure: 7\nindices: {}",
    )
    options = "--packs", 2, "--set", "split_hands=1", "--set", "max_bet=30"
    printed = bj_bench("solve", "old/mine.yaml", *options, "--out", "mine.yaml").stdout
    assert "Kept from the file: `insure` and `indices`." in printed
    assert "no bet is above 6 units. To bet 8, raise it to 40." in printed
    system = read_system(Path("mine.yaml"))
    assert (system.insure, system.indices, system.chart_file) == (7, {}, "old/chart.csv")
    assert max(system.ramp.values()) == 6
    own, solved_for, _ = Path("mine.yaml").read_text().split("\n", 2)
    assert own == "# Ana's." and solved_for.startswith("# Solved for 2 packs")
    assert solved_for.endswith(", apart from `insure` and `indices`.")


@pytest.mark.parametrize(
    ("tags", "settings", "note"),
    [
        pytest.param(TAGS, {"reshuffle": True}, "No ramp wins", marks=pytest.mark.long),
        ("tags: {2-6: -1, 7-9: 0, 10-A: 1}\n", {}, "Reverse the sign of every tag"),
    ],
)
def test_it_says_when_no_ramp_wins(tags, settings, note, write):
    solution = solve(write("mine.yaml", tags + "indices: {}"), rules=QUICK | settings, packs=2)
    assert solution.ramp is None and solution.units_per_100_rounds < 0
    assert note in solution.notes[1] and "No ramp wins" in solution.notes[-1]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--config", ROOT / "configs/betting.yaml"], "line 3: only the casino's game is solved"),
        (["--config", "any.yaml", "--packs", 2], "leave out --set and --packs"),
        (["--set", "surrender"], "--set takes NAME=VALUE"),
        (["--set", "soft17=hit"], "the nearest known key is 'soft_17'"),
        (["--set", "peek=true", "--set", "peek=false"], "--set gives 'peek' two values"),
        (["--spread", 4], "a spread is for a counting system"),
        (["same.yaml", "--spread", 0], "the spread must be a whole number from 1"),
        (["same.yaml"], "every card has the same tag"),
        ([ROOT / "configs/casino.yaml"], "a config goes after --config"),
        (["--out", "chart.yaml"], "a chart is written to a file such as chart.csv"),
        (["mine.yaml", "--out", "mine.yaml"], "pass --overwrite"),
    ],
)
def test_bad_input(arguments, problem, write):
    write("mine.yaml", TAGS)
    write("same.yaml", "tags: {2-A: 0}")
    done = bj_bench("solve", *arguments)
    assert done.returncode == 2 and problem in done.stderr


def test_rules_of_the_wrong_type_are_refused():
    with pytest.raises(InputError, match="rules"):
        solve(rules=6)


def test_the_shipped_hi_lo_plays_the_built_in_players_games():
    shipped = {"path": str(HI_LO), "name": "file"}
    results = tournament(["hi_lo", shipped], 200, rules="casino", luck="ignore")
    assert rows(results, "file") == rows(results, "hi_lo")


@pytest.mark.long
def test_hi_los_tags_give_its_published_indices_and_a_better_score(write):
    solution = solve(write("tags.yaml", TAGS), out="solved.yaml")
    solved = read_system(Path("solved.yaml"))
    assert solved == read_system(ROOT / "configs/systems/hi_lo_solved.yaml")
    assert solved.insure == 3 and next(iter(solved.indices)) == ("hard", 16, 10)
    for key, published in read_system(HI_LO).indices.items():
        assert solved.indices[key] == pytest.approx(published, abs=1)

    rules = {"preset": "casino", "max_bet": 40}
    results = tournament(["hi_lo", "solved.yaml"], 5000, rules=rules, metric="desirability")
    assert results.comparisons[0].outcome == "better"
    gain = player(results, "solved").money.units_per_100_rounds
    assert gain.low - 0.05 < solution.units_per_100_rounds < gain.high  # it is a little cautious
