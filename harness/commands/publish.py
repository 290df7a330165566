"""Writing a finished run's public site."""

from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.text import counted

from ..core.arguments import type_checked, warn
from ..core.files import as_folder, write_whole
from ..core.results import PlayerResult
from ..entrants.names import ANONYMOUS, without_numbers
from ..report.marks import MARKS
from ..report.site import STANDINGS, site
from ..store.layout import CALLS, CHECKPOINT, DATABASE, RESULTS
from ..store.saved import load_results

_PRIVATE = RESULTS, DATABASE, CHECKPOINT, CALLS, MARKS


@type_checked
def publish(run: str | PathLike[str], out: str | PathLike[str]) -> list[Path]:
    """Write a finished run's public site to the folder `out`, and return its files.

    The site replaces any that an earlier run published there.
    """
    results, folder = load_results(run), as_folder(out)
    if private := _private_file_in(folder):
        raise InputError(
            f"{folder}: holds a run or its marks ({private}), which are private; choose another"
        )
    files = {folder / name: text for name, text in site(results).items()}
    if not (folder / STANDINGS).exists() and (taken := [*filter(Path.exists, files)]):
        raise InputError(f"{taken[0]}: is not from a published run; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        write_whole(file, text)
    if named := sum(map(_shows_own_name, results.players)):
        warning = f"the site shows {counted(named, 'player')} under a student's own name"
        warn([f"{warning}; to hide them, run again with a roster that has a column named alias"])
    return list(files)


def _private_file_in(folder: Path) -> Path | None:
    """Find a run's or marks' file at any depth. `**/*/` also looks into a folder that is a link."""
    patterns = (f"{parent}{name}" for parent in ("", "**/*/") for name in _PRIVATE)
    return next((file for pattern in patterns for file in folder.glob(pattern)), None)


def _shows_own_name(player: PlayerResult) -> bool:
    """Tell whether a public name is the student's own, perhaps followed by a sweep's values."""
    own = without_numbers(player.student_name)
    shown = without_numbers(player.public_name)
    return own not in ("", ANONYMOUS) and f"{shown} ".startswith(f"{own} ")
