"""Tournaments. Each command of `bj-bench` is one of these functions.

They are loaded on first use, so that `--help` and a starting worker import only what they need.
"""

from typing import TYPE_CHECKING

from bj_bench.engine.lazy import loaded_on_use

if TYPE_CHECKING:
    from bj_bench.harness.checkup import Checkup, check
    from bj_bench.harness.deck_writer import write_awkward_decks, write_decks
    from bj_bench.harness.doctor import Diagnosis, diagnose
    from bj_bench.harness.exhibition import Exhibition, play
    from bj_bench.harness.grading import grade
    from bj_bench.harness.grading.grades import Grades
    from bj_bench.harness.replays import Replay, replay
    from bj_bench.harness.report.files import rebuild_reports
    from bj_bench.harness.results import Results
    from bj_bench.harness.starters import new_player
    from bj_bench.harness.store.saved import load_results
    from bj_bench.harness.table import play_table
    from bj_bench.harness.tournament import run
    from bj_bench.harness.verification import Verification, verify

__all__ = [
    "Checkup",
    "Diagnosis",
    "Exhibition",
    "Grades",
    "Replay",
    "Results",
    "Verification",
    "check",
    "diagnose",
    "grade",
    "load_results",
    "new_player",
    "play",
    "play_table",
    "rebuild_reports",
    "replay",
    "run",
    "verify",
    "write_awkward_decks",
    "write_decks",
]

if not TYPE_CHECKING:
    __getattr__ = loaded_on_use(
        __name__,
        Checkup="checkup",
        Diagnosis="doctor",
        Exhibition="exhibition",
        Grades="grading.grades",
        Replay="replays",
        Results="results",
        Verification="verification",
        check="checkup",
        diagnose="doctor",
        grade="grading",
        load_results="store.saved",
        new_player="starters",
        play="exhibition",
        play_table="table",
        rebuild_reports="report.files",
        replay="replays",
        run="tournament",
        verify="verification",
        write_awkward_decks="deck_writer",
        write_decks="deck_writer",
    )
