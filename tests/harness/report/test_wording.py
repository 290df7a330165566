"""Who won, how far from perfect, and what has changed, from scripted scores."""

from dataclasses import replace

import pytest

from bj_bench.engine import Rules
from bj_bench.harness.analysis.distance import distance
from bj_bench.harness.core.season import PlayerRecord, RunRecord, Season
from bj_bench.harness.report.columns import leaderboard
from bj_bench.harness.report.commands import settling
from bj_bench.harness.report.conditions import sizes
from bj_bench.harness.report.distance import describe_distance, distances
from bj_bench.harness.report.markdown import markdown
from bj_bench.harness.report.movement import news, season_legend
from bj_bench.harness.report.notebook import notebook_html
from bj_bench.harness.report.page import plots
from bj_bench.harness.report.verdict import first_place, verdict
from support.runs import player
from support.scripted import scripted

WEAK, STRONG, NEAR = [3, 4] * 50, [5, 4, 5, 6] * 25, [6, 5, 4, 5] * 24 + [5, 5, 5, 4]


def results_of(scripts, **keys):
    return replace(scripted(scripts, **keys)[0], config="c.yaml")


@pytest.mark.parametrize(
    ("scripts", "headline", "state"),
    [
        ({"a": WEAK, "b": STRONG}, "b wins", "decided"),
        ({"a": WEAK, "b": STRONG, "c": NEAR}, "b leads so far", "undecided"),
        ({"a": WEAK, "b": STRONG, "c": STRONG}, "First place is open", "undecided"),
        ({"a": WEAK * 99, "b": WEAK * 99}, "a and b tie for first place", "decided"),
        ({"a": WEAK, "peeker": STRONG}, "Only a is ranked", "uncontested"),
        ({"a": ["start"]}, "No player is ranked", "uncontested"),
    ],
)
def test_nobody_wins_without_evidence(scripts, headline, state):
    assert first_place(results_of(scripts))[:2] == (headline, state)


def test_the_command_offered_can_settle_what_is_open():
    assert settling(results_of({"a": WEAK, "b": STRONG})) is None
    assert "c.yaml --until-decided --decks " in settling(results_of({"b": STRONG, "c": NEAR}))
    # Both already beat the baseline, so playing until decided would stop at once.
    rivals = results_of({"a": WEAK, "b": STRONG, "c": NEAR})
    assert settling(rivals).endswith(f"c.yaml --decks {rivals.pairs[0].decks_needed}")


def test_a_large_field_gets_a_short_verdict():
    field = {"base": NEAR, "top": [7] * 100, "close": STRONG, "absent": ["start"] * 100}
    field |= {f"weak{n}": WEAK for n in range(6)} | {f"out{n}": ["crash"] * 100 for n in (1, 2)}
    assert verdict(results_of(field)).sentences == [
        "top is the best of 9 ranked players.",
        "out1 and out2 were disqualified, and absent could not start.",
        "Against base, 1 is better, 6 are worse and 1 is undecided.",
    ]


def test_the_distance_is_from_the_exact_figures():
    results = results_of({"a": [4, 5] * 50})
    (only,) = results.players
    found = distance(results, only)
    assert (found.shortfall, found.scale) == pytest.approx((0.03071, 0.22417 / 0.25488))
    assert (found.low, found.high) == pytest.approx((4.53071 - only.high, 4.53071 - only.low))
    assert found.scale_low < found.scale < found.scale_high
    assert distance(replace(results, rules=Rules(top="last")), only) == found


def test_only_the_built_in_cautious_is_placed_exactly():
    results = results_of({"cautious": STRONG, "twin": STRONG})
    namesake = player(results, "cautious")
    assert distance(results, namesake).scale > 1
    built_in = replace(namesake, name="renamed", sandboxed=False)
    results = replace(results, players=[built_in, player(results, "twin")])
    exact, estimated = zip(*(column.cells for column in distances(results)), strict=True)
    assert exact == ("renamed", "0.255", "exact", "0%", "exact")
    assert estimated == ("twin", "0.000", "about 0.000", "100%", "about 100%")
    assert "interval" not in describe_distance(results, built_in)


@pytest.mark.parametrize(
    "change",
    [
        {"rules": Rules(preset="betting")},
        {"metric": "margin"},
        {"decks": {"count": 100, "packs": 2}},
        {"decks": {"count": 100, "files": []}},
    ],
)
def test_there_is_no_distance_in_a_game_that_was_not_solved(change):
    assert distances(replace(results_of({"a": WEAK}), **change)) == []


def test_the_distance_owns_up_to_luck_and_forfeits():
    shaky = ["exception", *WEAK[1:]]
    results = results_of(
        {"lucky": STRONG, "shaky": shaky, "peeker": STRONG, "out": ["crash"] * 100}
    )
    assert distances(results)[0].cells == ["lucky", "shaky"]
    lucky, shaky = (describe_distance(results, player(results, e)) for e in ("lucky", "shaky"))
    assert lucky.startswith("0.000 wins per deck short") and "stops at 100%" in lucky
    assert "forfeited deck counts" in shaky and "forfeited" not in lucky
    assert "The luck of the cards is still in these figures." in shaky


@pytest.mark.parametrize(
    "word",
    ["@ann", "#12", "GH-12", "4a74c9d", "www.a.invalid", "a@b.invalid", ":x:", "*a*", "_a_", "<b>"],
)
def test_markdown_sets_as_code_only_the_words_that_could_be_more_than_text(word):
    results = replace(results_of({"a": WEAK}), name=f"Zoë's cup, {word}, (week 2.5)")
    assert markdown(results).startswith(f"# Zoë's cup, `{word}`, (week 2.5)\n")


def test_markdown_gives_a_fault_as_a_sentence_and_explains_a_widened_interval():
    text = markdown(results_of({"a": WEAK, "b": STRONG, "c": ["exception", *WEAK[1:]]}))
    assert "`c` forfeited 1 deck by faults. The fault: deck 1, round 1: scripted\n" in text
    assert '"95%+" is 95% or more' in text
    assert "95%+" not in markdown(results_of({"a": WEAK, "b": STRONG}))


@pytest.mark.parametrize(
    ("most", "said"), [(100, "100 decks (the most allowed),"), (900, "100 decks of at most 900,")]
)
def test_a_run_says_whether_it_used_all_the_decks_allowed(most, said):
    assert said in sizes(replace(results_of({"a": WEAK}), until_decided=most))


@pytest.mark.parametrize("report", [markdown, notebook_html])
def test_a_confirmation_follows_the_first_verdict_and_leaves_it_as_it_was(report):
    given = results_of({"a": [3, 4, 3], "b": [5, 4, 6]})
    text = report(replace(given, confirmation=results_of({"a": WEAK, "b": STRONG})))
    first, second = text.replace("`", "").split("On 100 fresh decks", 1)
    assert "three decks cannot settle it" in first and "is better" not in first
    assert "b is better than a, by 1.500 wins per deck (p " in second


def run_record(day, **players):
    """Each player is its entry's hash and its score, best first."""
    records = [
        PlayerRecord(
            name=name,
            sha256=entry,
            params_sha256="",
            status="ranked",
            place=place,
            score=score,
            low=score - 0.1,
            high=score + 0.1,
        )
        for place, (name, (entry, score)) in enumerate(players.items(), start=1)
    ]
    date = f"2026-03-{day:02}T09:30:00Z"
    return RunRecord(id=date, date=date, name="", conditions={}, decks=100, players=records)


def test_movement_is_called_real_only_beyond_the_intervals():
    before = run_record(1, same=("1", 4.9), gone=("1", 4), tweaked=("1", 3.45), fixed=("1", 3))
    now = run_record(8, fixed=("2", 5), same=("1", 4), tweaked=("2", 3.5), fresh=("1", 3))
    scripts = {"fixed": STRONG, "same": [4] * 100, "tweaked": WEAK, "fresh": [3] * 100}
    results = replace(results_of(scripts), season=Season.of([before], now))
    (moves,) = (each for each in leaderboard(results) if each.heading == "move")
    assert moves.cells == ["+3", "-1", "0", "new"]
    assert [*news(results.season), season_legend(results.season)[0]] == [
        "fresh is new.",
        "fixed changed, and is better for it (+2.000).",
        "tweaked changed, with no effect beyond luck (+0.050).",
        "gone left.",
        "A move is the places gained since the last run, on 1 March 2026.",
    ]
    assert "`gone` left." in markdown(results)


def test_a_players_line_breaks_at_a_run_that_it_missed():
    runs = [run_record(day, **{"b" if day == 3 else "a": ("1", day)}) for day in range(1, 6)]
    paths = dict(plots.score_over_time(runs, "a").paths)
    assert [paths[kind].count("M") for kind in ("line", "dots", "bars")] == [2, 4, 4]
    assert plots.score_over_time(runs, "c") is None
