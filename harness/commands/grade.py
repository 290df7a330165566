"""Grading a class of whole programs."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import Rules, play_game
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.players import cautious

from ..config.grading import load_assignment
from ..config.inline import config_document
from ..core.arguments import Progress, type_checked, warn
from ..core.scratch import scratch_folder
from ..grading.grades import Grades
from ..grading.job import GradingJob
from ..report.grade_sheet import claim_folder, write_sheet
from ..sandbox.isolation import isolating
from ..store.locating import DEFAULT_PARENT, new_folder
from ..workers.pool import Pool, worker_count


@type_checked
def grade(
    config: str | PathLike[str] | Mapping[str, Any],
    *,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    seed: str | int | None = None,
    sandbox: str = "full",
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Grades:
    """Run whole programs on a config's decks, check their transcripts, and write a grade sheet.

    The awkward decks are played too. The arguments are as in `run`, but `progress` counts programs.
    """
    document, workers, graded = config_document(config), worker_count(workers), []
    with scratch_folder() as scratch:
        work = load_assignment(document, scratch, seed)
        warn(work.warnings)
        home = Path(out or DEFAULT_PARENT)
        secrets = [home, home / "grades.csv", *work.secrets]
        confinement = isolating(work.programs.values(), sandbox, secrets)
        folder = new_folder(DEFAULT_PARENT, document.path.stem) if out is None else Path(out)
        claim_folder(folder, overwrite=overwrite)

        rules = Rules(**work.fixed)
        decks = work.decks.take(range(len(work.decks))).from_the_top(rules.top)
        shuffled = {f"deck {row + 1}": decks.ranks(row) for row in range(len(decks))}
        awkward = awkward_decks()
        jobs = [
            GradingJob(name, program, shuffled, awkward, work.fixed, work.limits, confinement)
            for name, program in work.programs.items()
        ]
        report = progress or (lambda done, total: None)
        report(0, len(jobs))
        with closing(Pool(min(workers, len(jobs)))) as pool:
            for _, found in pool.map(jobs, wanted=lambda _: True):
                graded.append(found)
                report(len(graded), len(jobs))

    as_dealt = replace(rules, top="first")
    games = [play_game(deck, cautious.decide, rules=as_dealt) for deck in shuffled.values()]
    grades = Grades(
        folder=folder,
        name=work.name,
        seed=work.seed,
        decks=len(shuffled),
        awkward_decks=len(awkward),
        cautious_wins=sum(each.winner == "player" for rounds in games for each in rounds),
        sandbox=list(confinement.layers),
        programs=graded,
        warnings=work.warnings,
    )
    write_sheet(grades)
    return grades
