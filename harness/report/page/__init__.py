"""`report.html`: one file, which asks the network for nothing."""

import shlex

from bj_bench.harness.metrics import METRICS
from bj_bench.harness.report import faults, figures, tables
from bj_bench.harness.report.flags import flag_notes
from bj_bench.harness.report.page import plots
from bj_bench.harness.report.page.games import look_back
from bj_bench.harness.report.page.rendering import render
from bj_bench.harness.report.verdict import too_few_decks, verdict
from bj_bench.harness.results import Results
from bj_bench.harness.store.saved import load_course

# The page stays under 5 MB by showing these things for the best players only.
MOST_IN_MATRIX = 50
MOST_IN_DETAIL = 100
_ROOM_FOR_FAULTS = 150_000  # characters, before they are escaped


def page(results: Results) -> str:
    detailed, course = results.players[:MOST_IN_DETAIL], load_course(results)
    faulty = [player for player in results.players if player.faults]
    return render(
        "page.html",
        results=results,
        unit=METRICS[results.metric].unit,
        verdict=verdict(results).sentences,
        flags=list(flag_notes(results)),
        differences=plots.differences(results.comparisons, unbounded=too_few_decks(results)),
        matrix=plots.matrix(results.players[:MOST_IN_MATRIX], results.pairs),
        settling={
            player.name: plots.settling(course.estimates[player.name])
            for player in detailed
            if player.name in course.estimates
        },
        detailed=detailed,
        seconds=course.seconds,
        past=look_back(results, detailed),
        faulty=faulty,
        room_for_faults=_ROOM_FOR_FAULTS // max(len(faulty), 1),
        command=shlex.join(_command(results)),
        tables=tables,
        figures=figures,
        faults=faults,
    )


def _command(results: Results) -> list[str]:
    """The one that repeats the run."""
    words = ["bj-bench", "run", results.config, f"--seed={results.seed}"]
    if "packs" in results.decks:
        words += ["--decks", str(results.until_decided or results.decks["count"])]
    if results.until_decided:
        words += ["--until-decided", "--tie-margin", str(results.tie_margin)]
    unconfined = results.sandbox and "landlock" not in results.sandbox
    return [*words, "--sandbox", "process"] if unconfined else words
