"""The reports in a run's folder. All are made from what the folder stores."""

from os import PathLike
from pathlib import Path

from bj_bench.harness.report.badge import badge
from bj_bench.harness.report.junit import junit
from bj_bench.harness.report.markdown import markdown
from bj_bench.harness.report.page import page
from bj_bench.harness.results import Results
from bj_bench.harness.store.folder import write_whole
from bj_bench.harness.store.saved import load_results

_MAKERS = {"report.html": page, "leaderboard.md": markdown, "junit.xml": junit, "badge.svg": badge}


def rebuild_reports(run: str | PathLike[str]) -> list[Path]:
    """Write a finished run's reports again, without playing. Return their paths."""
    return write_reports(load_results(run))


def write_reports(results: Results) -> list[Path]:
    reports = {results.folder / name: make(results) for name, make in _MAKERS.items()}
    for path, text in reports.items():
        write_whole(path, text)
    return list(reports)
