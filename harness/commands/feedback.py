"""Writing a finished run's marks, each entrant's private page, and what a platform takes back."""

import math
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

from ..core.arguments import Progress, type_checked, warn
from ..core.files import as_folder, write_whole
from ..report import marks
from ..report.grade_marks import entries_of_grades
from ..report.gradebook import FEEDBACK_ZIP, GRADEBOOK, filled_gradebook
from ..report.gradebook.moodle_zip import zipped
from ..report.marks import MARKS, PAGES, Marked
from ..report.page.entrant import EntrantPages
from ..report.scale import Scale
from ..report.site import STANDINGS
from ..store.grades import holds_grades, load_grades
from ..store.layout import RESULTS
from ..store.saved import MAX_MB, load_results


@type_checked
def write_feedback(
    run: str | PathLike[str],
    out: str | PathLike[str],
    *,
    scale: str | Mapping[float, float] | None = None,
    unplayed: float | None = None,
    gradebook: str | PathLike[str] | None = None,
    column: str | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> list[Path]:
    """Write marks, and a private page for each entrant, from a folder of `run` or `grade`.

    Return the file of marks, the pages with the best entrant's first, and then any files to upload.

    Args:
        scale: The marks for some scores, as `{4.0: 0, 4.53: 10}` or `"4.0=0,4.53=10"`.
        unplayed: The mark of a student who is not ranked.
        gradebook: Moodle's grading worksheet or Canvas's gradebook, to copy and fill in.
        column: The gradebook's column for the marks, if it has several.
        overwrite: Replace the marks and the pages that `out` already holds.
        progress: Called with the number of pages written so far, and the number in all.
    """
    _check_options(scale, unplayed, gradebook, column)
    (entries, page_of), folder, filled = _opened(run), as_folder(out), None
    _check_folder(folder, gradebook, overwrite=overwrite)
    if scale is not None:
        points = Scale.read(scale)
        entries = marks.with_marks(entries, points, unplayed)
        if gradebook is not None:
            filled = filled_gradebook(Path(gradebook), column, entries, max(points.marks))
        warn([*marks.marking_doubts(entries, points), *(filled.warnings if filled else [])])

    sheet = folder / MARKS
    (folder / PAGES).mkdir(parents=True, exist_ok=True)
    for outdated in marks.pages_listed_in(sheet):
        (folder / outdated).unlink(missing_ok=True)
    sheet.unlink(missing_ok=True)
    for done, entry in enumerate(entries, start=1):
        write_whole(folder / entry.page, marks.page_with_mark(page_of(entry.name), entry))
        if progress:
            progress(done, len(entries))

    uploads = {folder / GRADEBOOK: filled.data} if filled else {}
    if filled and filled.zipped_pages:
        pages = {name: folder / entry.page for name, entry in filled.zipped_pages.items()}
        uploads[folder / FEEDBACK_ZIP] = zipped(pages)
    for file, data in uploads.items():
        write_whole(file, data)
    write_whole(sheet, marks.marks_csv(entries, has_marks=scale is not None))
    warn(
        f"{file}: was there before, and does not hold these marks"
        for file in (folder / GRADEBOOK, folder / FEEDBACK_ZIP)
        if file.exists() and file not in uploads
    )
    return [sheet, *(folder / entry.page for entry in entries), *uploads]


def _opened(run: str | PathLike[str]) -> tuple[list[Marked], Callable[[str], str]]:
    """Return a folder's entries, and a function that gives an entry's page by its name."""
    if holds_grades(folder := Path(run)) and not (folder / RESULTS).exists():
        grades = load_grades(folder)
        files = {each.name: folder / each.feedback for each in grades.programs}
        return entries_of_grades(grades), lambda name: read_text(files[name], max_mb=MAX_MB)
    results = load_results(run)
    pages, players = EntrantPages(results), {each.name: each for each in results.players}
    return marks.entries_of_run(results), lambda name: pages.of(players[name])


def _check_options(
    scale: object, unplayed: float | None, gradebook: object, column: object
) -> None:
    if scale is None and (unplayed is not None or gradebook is not None):
        raise InputError("there are no marks without a scale; add --scale, such as 4.0=0,4.53=10")
    if gradebook is None and column is not None:
        raise InputError("--column names a column of the gradebook; add --gradebook")
    if unplayed is not None and not math.isfinite(unplayed):
        raise InputError(f"--unplayed must be a number, not {unplayed}")


def _check_folder(folder: Path, gradebook: str | PathLike[str] | None, *, overwrite: bool) -> None:
    if any((each / STANDINGS).exists() for each in (folder, *folder.resolve().parents)):
        raise InputError(
            f"{folder}: is part of a public site, and marks are private; choose another"
        )
    if gradebook is not None and Path(gradebook).resolve() == (folder / GRADEBOOK).resolve():
        raise InputError(f"{gradebook}: its filled copy would replace it; choose another --out")
    written = [MARKS] if gradebook is None else [MARKS, GRADEBOOK, FEEDBACK_ZIP]
    if any((folder / name).exists() for name in written) and not overwrite:
        raise InputError(f"{folder}: already holds marks; choose another, or pass --overwrite")
