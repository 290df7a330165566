"""`report.html`: one file, which asks the network for nothing."""

import shlex

from ...core import figures
from ...core.metrics import METRICS
from ...core.results import Results
from ...core.standings import Standings
from ...sandbox.registry import sandbox_with
from ...store.saved import database_of
from .. import columns, faults
from ..flags import flag_notes
from ..verdict import too_few_decks, verdict
from . import plots
from .games import replay_games
from .rendering import render

# The page stays under 5 MB by showing these things for the best players only.
MOST_IN_MATRIX = 50
MOST_IN_DETAIL = 100
_ROOM_FOR_FAULTS = 150_000  # characters, before they are escaped


def page(results: Results) -> str:
    detailed, database = results.players[:MOST_IN_DETAIL], database_of(results)
    seconds, estimates = database.seconds(), database.estimates()
    standings = Standings.of(results)
    compared = {each.player for each in standings.against_baseline}
    faulty = [player for player in results.players if player.faults]
    return render(
        "page.html",
        results=results,
        standings=standings,
        unit=METRICS[results.metric].unit,
        verdict=verdict(results).sentences,
        flags=list(flag_notes(results)),
        differences=plots.differences(standings.against_baseline, unbounded=too_few_decks(results)),
        matrix=plots.matrix(standings, MOST_IN_MATRIX) if results.pairs else {},
        convergence={
            player.name: plots.convergence(estimates[player.number])
            for player in detailed
            if player.name in compared and player.number in estimates
        },
        detailed=detailed,
        seconds={player.name: seconds.get(player.number, 0) for player in detailed},
        replayed=replay_games(results, database, detailed),
        faulty=faulty,
        room_for_faults=_ROOM_FOR_FAULTS // max(len(faulty), 1),
        command=shlex.join(_command(results)),
        columns=columns,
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
    kind = sandbox_with(results.sandbox)
    return [*words, "--sandbox", kind.name] if kind and not kind.hides_files else words
