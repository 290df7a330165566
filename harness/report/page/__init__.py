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
    played = [player for player in results.players if not player.never_started]
    detailed, database = (played or results.players)[:MOST_IN_DETAIL], database_of(results)
    seconds, estimates = database.seconds(), database.estimates()
    standings = Standings.of(results)
    compared = {each.player for each in standings.against_baseline}
    faulty, absent = faults.faulted_in_play(results), faults.did_not_play(results)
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
        played=played,
        seconds={player.name: seconds.get(player.number, 0) for player in detailed},
        replayed=replay_games(results, database, detailed),
        faulty=faulty,
        absent=absent,
        room_for_faults=_ROOM_FOR_FAULTS // max(len(faulty + absent), 1),
        command=_repeating(results),
        columns=columns,
        figures=figures,
        faults=faults,
    )


def _repeating(results: Results) -> str:
    """The command that repeats the run; or the call, if its config has no file."""
    options: dict[str, object] = {"seed": results.seed}
    if "packs" in results.decks:
        options["decks"] = results.until_decided or results.decks["count"]
    if results.until_decided:
        options |= {"until_decided": True, "tie_margin": results.tie_margin}
    if (kind := sandbox_with(results.sandbox)) and not kind.hides_files:
        options["sandbox"] = kind.name
    if results.inline_config:
        arguments = ", ".join(f"{name}={value!r}" for name, value in options.items())
        return f"bj_bench.harness.run({results.inline_config!r}, {arguments})"
    words = ["bj-bench", "run", results.config, f"--seed={options.pop('seed')}"]
    for name, value in options.items():
        words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return shlex.join(words)
