"""Each player's mistakes, as a figure in the reports."""

from dataclasses import replace

from bj_bench.harness import load_results, run
from bj_bench.harness.report import mistakes
from bj_bench.harness.report.public import public_results
from support.runs import SEED, player


def test_mistakes_are_stored_published_and_bounded(monkeypatch):
    config = {"decks": {"count": 60}, "players": ["custom", "threshold"]}
    results = run(config, seed=SEED, out="run", workers=1)
    good, bad = (player(results, name).mistakes for name in config["players"])
    assert good.share < 0.02 < 0.15 < bad.share and good.cost < 0.03 < 0.2 < bad.cost
    assert 10 < good.decks == bad.decks < 30
    assert f"a sample of {good.decks} decks" in mistakes.mistakes_legend(results)[0]
    for copy in (load_results("run"), public_results(results)):
        assert [each.mistakes for each in copy.players] == [good, bad]

    unmeasured = replace(results, players=[replace(e, mistakes=None) for e in results.players])
    assert mistakes.mistakes_table(unmeasured) == mistakes.mistakes_legend(unmeasured) == []
    monkeypatch.setattr(mistakes, "_ROUNDS_IN_ALL", 15)
    best, other = mistakes.with_mistakes(unmeasured).players
    assert (best.mistakes.decks, other.mistakes) == (1, None)
