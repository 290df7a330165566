"""A whole run: config, batches, workers, scores, folder, results."""

import logging
import os
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError
from bj_bench.engine.cards import PACK_SIZE

from ..config.inline import config_document
from ..config.tournament import Overrides, load_plan
from ..core.arguments import Progress, type_checked, warn
from ..core.calls import OnCalls
from ..core.scratch import scratch_folder
from ..sandbox.interface import Sandbox
from ..store.calls import CallFile
from ..store.fingerprint import fingerprint, refuse_changes, unbuilt_as_before
from ..store.folder import RunFolder
from ..store.history import add_to_history, check_history
from ..store.layout import RESULTS
from ..store.locating import DEFAULT_PARENT, RunStart, last_unfinished, new_folder, read_start
from ..store.resuming import CheckpointedRunner, probe_once
from ..store.stage import StageWriter
from ..tournament.builds import with_sources_built
from ..tournament.plan import Plan
from ..tournament.schedule import count_jobs, probe_all, sandbox_for
from ..tournament.scoreboard import Scoreboard
from ..tournament.tournament import Tournament
from ..workers.head_start import HeadStart
from ..workers.pool import Pool, worker_count
from ..workers.runner import ClosingRunner
from .models import Models
from .results import Results, load_results

log = logging.getLogger(__name__)

_FEW_CARDS = 5000 * PACK_SIZE  # in all of a run's games


@type_checked
def run(
    config: str | PathLike[str] | Mapping[str, Any],
    *,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    decks: int | None = None,
    seed: str | int | None = None,
    history: str | PathLike[str] | None = None,
    sandbox: str = "full",
    overwrite: bool = False,
    resume: bool = False,
    until_decided: bool = False,
    tie_margin: float | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    started: Callable[[Path], object] | None = None,
    on_calls: OnCalls | None = None,
) -> Results:
    """Play the tournament that a config describes, write its folder and return its results.

    Args:
        config: A YAML file, or the same keys as a dict.
        out: The run's folder. By default, a new one under `runs/`.
        workers: How many worker processes to use. By default, one for each core.
        decks: Play this many generated decks in place of the config's.
        seed: Use this seed in place of the config's.
        history: Add the standings to this file, in place of the config's.
        sandbox: "full" (the kernel's sandbox, or else WebAssembly), "wasm", or "process" for code
            that you trust.
        overwrite: Replace a run that `out` already holds.
        resume: Finish the run in `out`, or else this config's latest unfinished one. The seed,
            the decks and the stopping rule are then by default the ones that it began with.
        until_decided: Stop as soon as every comparison with the baseline is decided or tied.
        tie_margin: Players known to be closer than this have tied. By default, the config's.
        scheduler: The address of a Dask scheduler, whose workers then play in place of ours.
        progress: Called with the number of games played so far, and the number in all.
        started: Called with the run's folder, once the run could be resumed from it.
        on_calls: Called before the first call to a language model, and often after it, with a
            record for each model: its `player`, its `calls` and `tokens` so far, and a `forecast`.

    Raises:
        InputError: The config, a deck or an argument is wrong. A player's faults are results.
    """
    document, most_workers = config_document(config), worker_count(workers)
    file = document.path
    if resume and overwrite:
        raise InputError("a run is either resumed or overwritten, not both")
    if resume and out is None:
        out = last_unfinished(DEFAULT_PARENT, file)
    start = read_start(Path(out)) if resume and out is not None else None
    history_file = None if history is None else os.path.abspath(history)
    overrides = Overrides(decks, seed, until_decided, tie_margin, history=history_file)
    overrides = overrides.or_else(Overrides(**start.overrides)) if start else overrides

    with scratch_folder() as scratch:
        plan = load_plan(document, scratch, overrides)
        home = Path(out or DEFAULT_PARENT)
        # Naming a file in it also refuses a run folder that is itself a player's folder.
        secrets = [home, home / RESULTS, *document.files]
        plan = unbuilt_as_before(plan, start.fingerprint) if start else plan
        plan = with_sources_built(plan, sandbox, secrets, most_workers)
        confinement = sandbox_for(plan, sandbox, secrets, here=scheduler is None)
        warn(plan.warnings())
        parts = fingerprint(plan, confinement.name if confinement else sandbox)
        if start:
            refuse_changes(home, start.fingerprint, parts)
            if start.finished:
                return _finished(home, plan)
        elif resume:
            log.warning("%s: holds nothing to resume, so the run starts from its first deck", home)

        if plan.history:
            check_history(plan.history, _run_in(home) if overwrite and out else None)

        models = Models(plan, on_calls)
        runner = _runner(plan, most_workers, scheduler)
        if workers is None and scheduler is None and _may_be_short(plan):
            runner = HeadStart(runner)
        with closing(runner), closing(models):
            path = new_folder(DEFAULT_PARENT, file.stem) if out is None else home
            with closing(RunFolder(path, overwrite=overwrite, resume=resume)) as folder:
                folder.begin(RunStart(file.name, overrides.to_repeat(plan), parts))
                if started:
                    started(path)
                return _play(plan, confinement, runner, models, folder, progress)


def _finished(folder: Path, plan: Plan) -> Results:
    results = load_results(folder)
    if plan.history and not results.season:
        log.warning("%s: finished with no history, so it is not added to %s", folder, plan.history)
    return results


def _run_in(folder: Path) -> Results | None:
    with suppress(InputError):  # a damaged run may be overwritten too
        return load_results(folder)
    return None


def _runner(plan: Plan, workers: int, scheduler: str | None) -> ClosingRunner:
    if scheduler is None:
        return Pool(min(workers, count_jobs(plan)))
    try:
        from ..workers.cluster import Cluster
    except ImportError as error:
        raise InputError(f"a cluster needs bj-bench's extra [cluster]: {error}") from None
    return Cluster(scheduler)


def _may_be_short(plan: Plan) -> bool:
    """Anyone's own code is started from a worker, however few its games."""
    cards = sum(len(stage.decks) * stage.decks.longest for stage in plan.stages)
    trusted = not any(entrant.player.is_confined for entrant in plan.entrants)
    return trusted and cards * len(plan.entrants) <= _FEW_CARDS


def _play(
    plan: Plan,
    sandbox: Sandbox | None,
    runner: ClosingRunner,
    models: Models,
    folder: RunFolder,
    progress: Progress | None,
) -> Results:
    """The confirmation has the same workers as the deck files, and the same probes."""
    stages = []
    with folder.logging(), closing(runner):  # closing it brings in the workers' last records
        probes = probe_once(folder.checkpoint, lambda: probe_all(plan, sandbox, runner))
        for stage in plan.stages:
            before = 0 if stage is plan else len(plan.decks)
            checkpointed = CheckpointedRunner(runner, folder.checkpoint, stage, before)
            writer = folder.writer(stage, confirming=stage is not plan)
            calls = CallFile(writer.folder)
            with models.playing(stage, checkpointed, calls.reopened(), calls.add) as everyone:
                tournament = Tournament(stage, sandbox, everyone, probes)
                stages.append(_play_stage(tournament, writer, _overall(progress, plan, before)))
                warn(tournament.warnings() if stage is plan else [])
    results = stages[0]
    if plan.confirmation:  # the warnings are about the whole run, and are given once
        results = replace(results, confirmation=replace(stages[1], warnings=[]))
    if plan.history:
        results = replace(results, season=add_to_history(plan.history, results, folder.start()))
    from ..report.calls import with_habits
    from ..report.files import write_reports  # slow to import, and the workers need not wait
    from ..report.mistakes import with_mistakes

    if fresh := results.confirmation:
        results = replace(results, confirmation=with_habits(with_mistakes(fresh)))
    return folder.finish(with_habits(with_mistakes(results)), write_reports)


def _play_stage(tournament: Tournament, writer: StageWriter, progress: Progress | None) -> Results:
    scoreboard = Scoreboard(tournament)
    for batch in scoreboard.follow(progress, writer.add_moves):
        writer.add_batch(batch)
    writer.add_totals(tournament.keepers, scoreboard.convergence)
    printed = {each.entrant.name: each.output for each in tournament.keepers}
    return scoreboard.results(writer.folder, writer.write_outputs(printed))


def _overall(progress: Progress | None, plan: Plan, decks_before: int) -> Progress | None:
    """Count a stage's games among the whole run's."""
    players = len(plan.entrants)
    games = players * sum(len(stage.decks) for stage in plan.stages)
    return (lambda done, _: progress(players * decks_before + done, games)) if progress else None
