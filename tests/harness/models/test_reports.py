import json
from pathlib import Path

import pytest

from bj_bench import harness
from support.endpoint import completion
from support.runs import bj_bench, player, tournament, write_config

HANDS = {"preset": "casino", "rounds": 1}


def test_replies_are_text_in_private_reports_and_absent_from_the_site(endpoint):
    hostile = "</script><b>MIND</b>\x1b[2J [red]\ud800" + "x" * 100_000 + "\nstand"
    endpoint.model = lambda request: completion(hostile, reasoning_content="PONDER")
    done = bj_bench("run", write_config(["basic", endpoint.player()], 4, rules=HANDS), "--out=run")
    assert "mock: expect about" in done.stderr and "re-asks" in done.stdout
    made = len(endpoint.requests)
    calls = [*map(json.loads, Path("run/calls.jsonl").read_text().splitlines())]
    assert all(len(each["reply"]) < 21_000 and each["answer"] == "stand" for each in calls)

    shown = bj_bench("show", "run", calls[0]["deck"]).stdout
    assert r"</script><b>MIND</b>\x1b[2J [red]" in shown and "PONDER" in shown
    harness.rebuild_reports("run")
    pages = [Path("run/report.html"), *harness.write_feedback("run", "marks")[1:]]
    for page in (each.read_text("utf-8") for each in pages if "basic" not in each.name):
        assert "MIND" in page and "PONDER" in page and "<b>MIND" not in page
    for file in harness.publish("run", "site"):
        assert not any(word in file.read_text("utf-8") for word in ("MIND", "PONDER", "You are"))
    assert len(endpoint.requests) == made


@pytest.mark.long
def test_reports_name_a_models_habits(endpoint):
    endpoint.model = lambda request: "stand"
    results = tournament(["basic", endpoint.player()], 150, rules=HANDS)
    mock = player(results, "mock")
    assert mock.mistakes.share > 0.3 and "stands on" in mock.model.habits[0]
    assert "stands on" in (results.folder / "leaderboard.md").read_text("utf-8")
