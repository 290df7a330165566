"""A whole run: config, batches, workers, scores, folder, results."""

from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from bj_bench.engine import InputError
from bj_bench.harness.config.plan import Plan, load_plan
from bj_bench.harness.config.schema import MAX_TIE_MARGIN
from bj_bench.harness.contest import Contest, Progress
from bj_bench.harness.report.files import write_reports
from bj_bench.harness.results import Results
from bj_bench.harness.schedule import count_jobs, policy_for, probed
from bj_bench.harness.scoreboard import Scoreboard
from bj_bench.harness.store.folder import DEFAULT_PARENT, RunFolder, new_folder
from bj_bench.harness.workers.pool import Pool, worker_count


def run(
    config: str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    decks: int | None = None,
    seed: str | int | None = None,
    sandbox: str = "full",
    overwrite: bool = False,
    until_decided: bool = False,
    tie_margin: float | None = None,
    progress: Progress | None = None,
) -> Results:
    """Play the tournament that a config describes, write its folder and return its results.

    Args:
        out: The run's folder. By default, a new one under `runs/`.
        workers: How many worker processes to use. By default, one for each core.
        decks: Play this many generated decks in place of the config's.
        seed: Use this seed in place of the config's.
        sandbox: "process" runs submitted players without Landlock and seccomp.
        overwrite: Replace a run that `out` already holds.
        until_decided: Stop as soon as every comparison with the baseline is decided or tied.
        tie_margin: Players known to be closer than this have tied. By default, the config's.
        progress: Called with the number of games played so far, and the number in all.

    Raises:
        InputError: The config, a deck or an argument is wrong. A player's faults are results.
    """
    config, workers = Path(config), worker_count(workers)
    with TemporaryDirectory(prefix="bj-bench-") as scratch:
        plan = load_plan(config, Path(scratch), count=decks, seed=seed)
        plan = _with_stopping_rule(plan, until_decided, tie_margin)
        home = Path(out or DEFAULT_PARENT)
        # Naming a file in it also refuses a run folder that is itself a player's folder.
        policy = policy_for(plan, sandbox, secrets=[config, home, home / "results.json"])
        path = new_folder(DEFAULT_PARENT, config.stem) if out is None else Path(out)
        folder = RunFolder(path, plan, overwrite=overwrite)
        with folder.logging(), closing(Pool(min(workers, count_jobs(plan)))) as pool:
            contest = Contest(probed(plan, policy, pool), policy, pool)
            scoreboard = Scoreboard(contest)
            for batch in contest.play(progress):
                scoreboard.add(batch)
                folder.add_batch(batch)
                if plan.until_decided and scoreboard.is_decided():
                    break
        printed = {each.entrant.name: each.output for each in contest.standings}
        results = scoreboard.results(path, folder.write_outputs(printed))
        folder.add_course(contest.standings, scoreboard.settling)
    folder.finish(results, write_reports)
    return results


def _with_stopping_rule(plan: Plan, until_decided: bool, tie_margin: float | None) -> Plan:
    margin = plan.tie_margin if tie_margin is None else tie_margin
    if not 0 < margin <= MAX_TIE_MARGIN:
        raise InputError(
            f"the tie margin must be above 0 and at most {MAX_TIE_MARGIN}, not {margin}"
        )
    return replace(plan, until_decided=until_decided or plan.until_decided, tie_margin=margin)
