"""Writing a finished run's marks, and each entrant's private page."""

from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError

from ..core.arguments import Progress, type_checked
from ..core.files import as_folder, write_whole
from ..report.marks import MARKS, PAGES, marks, page_files, pages_listed_in
from ..report.page.entrant import EntrantPages
from ..report.site import STANDINGS
from ..store.saved import load_results


@type_checked
def write_feedback(
    run: str | PathLike[str],
    out: str | PathLike[str],
    *,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> list[Path]:
    """Write a finished run's marks, and a private page for each entrant, to the folder `out`.

    Return the file of marks and then the pages, with the best entrant's first.

    Args:
        overwrite: Replace the marks and the pages that `out` already holds.
        progress: Called with the number of pages written so far, and the number in all.
    """
    results, folder = load_results(run), as_folder(out)
    if any((each / STANDINGS).exists() for each in (folder, *folder.resolve().parents)):
        raise InputError(
            f"{folder}: is part of a public site, and marks are private; choose another"
        )
    if (sheet := folder / MARKS).exists() and not overwrite:
        raise InputError(f"{folder}: already holds marks; choose another, or pass --overwrite")
    pages, files = EntrantPages(results), page_files(results)

    (folder / PAGES).mkdir(parents=True, exist_ok=True)
    for outdated in pages_listed_in(sheet):
        (folder / outdated).unlink(missing_ok=True)
    sheet.unlink(missing_ok=True)
    for done, player in enumerate(results.players, start=1):
        write_whole(folder / files[player.name], pages.of(player))
        if progress:
            progress(done, len(files))
    write_whole(sheet, marks(results))
    return [sheet, *(folder / files[player.name] for player in results.players)]
