"""Whatever is wrong with one entry is its own fault alone."""

import os
from pathlib import Path
from unittest.mock import patch

import pytest

from bj_bench.harness.store.saved import load_results
from support.runs import BOTS, CAUTIOUS, ROOT, needs_kernel, needs_sandbox, rows, tournament

pytestmark = [needs_sandbox, pytest.mark.usefixtures("unprobed")]

CHART = (ROOT / "configs/charts/casino.csv").read_text()


@pytest.fixture
def deep_folder():
    """Too deep for `pathlib` and `shutil`, which would recurse."""
    folders = [os.path.join("entries/deep", *["d"] * depth) for depth in range(1100)]
    os.mkdir("entries")
    for folder in folders:
        os.mkdir(folder)
    yield
    for folder in reversed(folders):
        os.rmdir(folder)


def reasons(results):
    return {each.name: each.fault_reports[0].message for each in results.players if each.faults}


def test_a_folder_nested_1100_deep(write, deep_folder):
    write("entries/good.py", CAUTIOUS)
    assert "nested more than 32 deep" in reasons(tournament(["entries/*"]))["deep"]
    assert [each.name for each in tournament(["entries/**/*.py"]).players] == ["good"]


def test_links_that_loop_under_a_recursive_glob(write):
    write("entries/a/b/good.py", CAUTIOUS)
    for name in ("here", "there"):
        os.symlink(".", f"entries/{name}")
    assert [each.source for each in tournament(["entries/**/*.py"]).players] == [
        "entries/a/b/good.py"
    ]


@needs_kernel
def test_charts_that_are_too_large_or_take_no_params_and_a_name_that_is_not_text(write):
    write("entries/wide.csv", "hand" + ",2,3,4,5,6" * 1600 + "\n" * 16_000)
    write("entries/long.csv", CHART + "hard 4-11,H\n" * 3000)
    write("entries/padded.csv", CHART.replace("\n", "," * 5000 + "\n") + ",,,\n" * 50_000)
    Path(os.fsdecode(b"entries/\xff.py")).write_text(CAUTIOUS)
    results = tournament(["entries/*"])
    assert reasons(results).keys() == {"wide", "long"}
    assert all("limit of 2,000 rows or 200 columns" in each for each in reasons(results).values())
    assert load_results(results.folder) == results

    results = tournament([{"path": "entries/[pw]*", "params": {"a": 1}}])
    assert "a chart takes no `params`" in reasons(results)["padded"]


def test_an_error_that_nobody_foresaw(write):
    write("bot.py", CAUTIOUS)
    with patch("shutil.copyfile", side_effect=RecursionError("too deep")):
        assert "RecursionError: too deep" in reasons(tournament(["cautious", "bot.py"]))["bot"]


def test_no_file_name_can_take_anothers_last_name(write):
    for name in ("a.py", "a.csv", "a.csv.py"):
        write(name, CHART if name.endswith("csv") else CAUTIOUS)
    assert {each.name for each in tournament(["a.*"]).players} == {"a", "a.csv", "a.csv (2)"}


def test_a_batchs_rows_are_the_same_in_pieces(write, monkeypatch):
    players = ["basic", str(BOTS / "raises.py")]
    whole = tournament(players, 300, limits={"faults": 4})
    monkeypatch.setattr("bj_bench.harness.store.decks_csv._ROWS_AT_ONCE", 14)
    assert rows(tournament(players, 300, limits={"faults": 4}), "raises") == rows(whole, "raises")
