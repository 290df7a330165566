"""After deck files, the same players meet generated decks, and nothing is pooled."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from bj_bench.engine import InputError
from bj_bench.harness import load_results, rebuild_reports, replay, run, write_decks
from support.runs import SEED, bj_bench, rows, write_config

PLAYERS = ["cautious", "random"]


@pytest.fixture
def config():
    write_decks(3, "decks", seed=SEED)
    files = {"files": "decks", "seed": SEED}
    return lambda **keys: write_config(PLAYERS, decks=files, **{"confirm": {"count": 200}} | keys)


@pytest.mark.long
def test_each_stage_is_what_it_would_be_alone(config):
    both = run(config(gates=["no_faults"]))
    alone = run(config(gates=["no_faults"], confirm=None))
    assert replace(both, folder=alone.folder, confirmation=None) == alone
    assert rows(both, "random") == rows(alone, "random")

    confirmation = both.confirmation
    fresh = run(config(), decks=200, seed=confirmation.seed)
    assert fresh.confirmation is None
    assert replace(fresh, folder=both.folder / "confirmation", transcripts=0) == confirmation
    assert (confirmation.ranked_by, confirmation.comparisons[0].outcome) == ("adjusted", "worse")
    assert replay(confirmation.folder, 200)[1].rounds == replay(fresh.folder, 200)[1].rounds
    # The files were made with the run's own seed, and are not dealt again.
    assert replay(both.folder, 1)[0].rounds != replay(confirmation.folder, 1)[0].rounds


def test_it_is_stored_and_goes_with_its_run(config):
    printed = json.loads(bj_bench("run", config(), "--json", "--out", "out").stdout)
    results = load_results("out")
    assert printed["confirmation"] == results.confirmation.as_json()
    assert results.confirmation == load_results("out/confirmation")
    reports = {file: file.read_bytes() for file in Path("out").glob("*.md")}
    rebuild_reports("out")
    assert {file: file.read_bytes() for file in reports} == reports

    run(config(confirm=None), out="out", overwrite=True)
    assert not Path("out/confirmation").exists()


def test_a_run_resumes_within_its_confirmation(config):
    seen = []

    def interrupt(done, games):
        seen.append((done, games))
        if done > 200:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(config(), out="out", progress=interrupt)
    assert seen == [(done, 406) for done in (0, 3, 6, 6, 206)]
    with pytest.raises(InputError, match="a change to the config's confirm"):
        run(config(confirm={"count": 201}), out="out", resume=True)

    resumed = run(config(), out="out", resume=True)
    assert resumed.as_json() == run(config()).as_json()
    assert Path("out/run.log").read_text().count("cautious, decks 1 to 200") == 1
    assert not Path("out/unfinished").exists()


@pytest.mark.long
def test_only_the_confirmation_stops_early(config):
    results = run(config(confirm={"count": 5000}), until_decided=True)
    assert (results.until_decided, results.confirmation.until_decided) == (None, 5000)
    assert results.confirmation.decks["count"] < 500


def test_generated_decks_need_no_confirmation():
    with pytest.raises(InputError, match="line 1: `confirm` applies only after deck files"):
        run(write_config(PLAYERS, confirm={"count": 9}))
