"""A remedy is stored with its fault, kept off the public site, and found for an old run's."""

import json
from dataclasses import astuple, replace

import numpy as np
import pytest

from bj_bench.harness import load_results
from bj_bench.harness.report.faults import describe_fault, why_not_started
from bj_bench.harness.report.marks import entries_of_run, marks_csv
from bj_bench.harness.report.public import public_results
from bj_bench.harness.store.job_codec import build_result
from support.runs import CAUTIOUS, needs_sandbox, player, tournament

pytestmark = needs_sandbox

BOTS = {
    "splits": ("def decide(view): return 'split'", "only on a pair"),
    "plunges": (f"{CAUTIOUS}def bet(view): return 60", "bet at most view.rules.max_bet"),
    "asks": ("input()", "remove input()"),
}


def summarise_faults(faulty):
    return describe_fault(faulty.name, faulty.fault_reports[0])


@pytest.fixture
def results(write, unprobed):
    files = [str(write(f"{name}.py", source)) for name, (source, _) in BOTS.items()]
    return tournament(files, 1, rules="casino", luck="ignore")


def test_a_run_shows_each_remedy_once_even_if_it_stored_no_codes(results):
    assert load_results(results.folder) == results
    stored = results.as_json()
    for fault in (each for entry in stored["players"] for each in entry["fault_reports"]):
        del fault["code"], fault["details"], fault["remedy"]
    (results.folder / "results.json").write_text(json.dumps(stored | {"confirmation": stored}))
    old = load_results(results.folder)
    for name, (_, remedy) in BOTS.items():
        text = summarise_faults(player(results, name))
        sheet = marks_csv(entries_of_run(old), has_marks=False)
        assert text.count(remedy) == sheet.count(remedy) == 1
        assert summarise_faults(player(old, name)) == text
        assert summarise_faults(player(old.confirmation, name)) == text
    assert why_not_started(player(old, "asks")) == why_not_started(player(results, "asks"))

    (fault,) = player(results, "splits").fault_reports
    job = {"faults": [list(astuple(fault)[:7])], "logs": [], "output": "", "digest": ""}
    (upgraded,) = build_result(job | {"usage": {}}, [np.zeros(1)] * 6).faults
    assert astuple(upgraded) == astuple(fault)


def test_the_public_sees_no_code_detail_or_remedy(results):
    public = public_results(results)
    for each in public.players:
        (fault,) = each.fault_reports
        assert fault == replace(fault, code="", remedy="", position="", traceback="")
        assert all(detail in fault.message for detail in fault.details.values())
    assert why_not_started(player(public, "asks")).startswith("its entry is missing")
