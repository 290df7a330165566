"""Grading a class of whole programs."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError, Rules, play_game
from bj_bench.engine.decks.awkward import awkward_decks
from bj_bench.players import cautious

from ..building import built
from ..config.grading import Assignment, load_assignment
from ..config.inline import config_document
from ..core.arguments import Progress, type_checked, warn
from ..core.deck_sources import DeckSource
from ..core.scratch import scratch_folder
from ..grading.grades import Grade, Grades
from ..grading.job import GradingJob, NamedDecks
from ..grading.peeking import is_beyond_chance
from ..grading.ranking import leader_against_others, winners, with_ranks
from ..report.grade_sheet import with_pages, write_sheet
from ..sandbox.isolation import isolating
from ..store.grades import holds_grades, save_grades
from ..store.layout import FEEDBACK, GRADES_CSV
from ..store.locating import DEFAULT_PARENT, new_folder
from ..workers.pool import Pool, worker_count

_ARRANGED = "the deck files are not fair shuffles, so only `confirm` can catch a program that peeks"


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
    """Run whole programs on a config's decks, check their transcripts, and rank them.

    The awkward decks are played too. The arguments are as in `run`, but `progress` counts programs.
    """
    document, workers, graded = config_document(config), worker_count(workers), []
    with scratch_folder() as scratch:
        work = load_assignment(document, scratch, seed)
        home = Path(out or DEFAULT_PARENT)
        secrets = [home, home / GRADES_CSV, *work.secrets]
        work = _with_sources_built(work, sandbox, secrets, workers)
        warn(work.warnings)
        confinement = isolating([each.player for each in work.programs], sandbox, secrets)
        folder = new_folder(DEFAULT_PARENT, document.path.stem) if out is None else Path(out)
        if holds_grades(folder) and not overwrite:
            raise InputError(f"{folder}: already holds grades; choose another, or pass --overwrite")
        (folder / FEEDBACK).mkdir(parents=True, exist_ok=True)

        rules = Rules(**work.fixed)
        awkward, given = awkward_decks(), _named("deck", work.decks, rules.top)
        fresh = _named("fresh deck", work.fresh, rules.top) if work.fresh else {}
        as_dealt = replace(rules, top="first")
        games = [(e, play_game(e, cautious.decide, rules=as_dealt)) for e in given.values()]
        # The cautious player cannot peek, so if it is lucky beyond chance, the files are arranged.
        is_arranged = bool(work.decks.paths) and is_beyond_chance(games, as_dealt)
        watched = [decks for decks in ({} if is_arranged else given, fresh) if decks]
        warn(cautions := [_ARRANGED] if is_arranged else [])

        jobs = [
            GradingJob(each, awkward, given, fresh, watched, work.fixed, work.limits, confinement)
            for each in work.programs
        ]
        report = progress or (lambda done, total: None)
        report(0, len(jobs))
        with closing(Pool(min(workers, len(jobs)))) as pool:
            for _, found in pool.map(jobs, wanted=lambda _: True):
                graded.append(found)
                report(len(graded), len(jobs))

    warn(on_cells := _notes_from_running(work, graded))
    programs = with_pages(with_ranks(graded))
    rivals = [each for each in programs if each.could_win]
    most = rules.most_rounds(work.decks.longest)
    grades = Grades(
        folder=folder,
        name=work.name,
        seed=work.seed,
        decks=len(given),
        awkward_decks=len(awkward),
        cautious_wins=sum(each.winner == "player" for _, rounds in games for each in rounds),
        sandbox=list(confinement.layers),
        programs=programs,
        warnings=[*work.warnings, *cautions, *on_cells],
        winners=winners(programs),
        comparisons=leader_against_others({each.name: each.deck_wins for each in rivals}, most),
        fresh_decks=len(fresh),
        fresh_comparisons=leader_against_others(
            {each.name: each.fresh_wins for each in rivals if fresh}, most
        ),
    )
    save_grades(grades)
    write_sheet(grades)
    return grades


def _notes_from_running(work: Assignment, graded: list[Grade]) -> list[str]:
    sources = {each.name: each.source for each in work.programs}
    notes = (f"{sources[each.name]}: {note}" for each in graded for note in each.notes)
    return [note for note in notes if note not in work.warnings]


def _with_sources_built(
    work: Assignment, sandbox: str, secrets: list[Path], workers: int
) -> Assignment:
    programs, warnings = built(work.programs, sandbox, secrets, work.limits.build_seconds, workers)
    notes = [f"{each.source}: {each.player.note}" for each in programs if each.player.note]
    return replace(work, programs=programs, warnings=[*work.warnings, *notes, *warnings])


def _named(word: str, source: DeckSource, top: str) -> NamedDecks:
    """Name each deck by its number, and leave out any that repeats an earlier one."""
    rows = range(len(source))
    decks, is_new = source.take(rows).from_the_top(top), source.are_new(rows)
    return {f"{word} {row + 1}": decks.ranks(row) for row in rows if is_new[row]}
