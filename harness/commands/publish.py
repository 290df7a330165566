"""Writing a finished run's public site."""

from os import PathLike
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.typecheck import type_checked

from ..core.files import as_folder, write_whole
from ..report.marks import MARKS
from ..report.site import STANDINGS, site
from ..store.saved import load_results


@type_checked
def publish(run: str | PathLike[str], out: str | PathLike[str]) -> list[Path]:
    """Write the site to the folder `out`, in place of an earlier run's. Return its files."""
    results, folder = load_results(run), as_folder(out)
    if results.folder.resolve().is_relative_to(folder.resolve()) or (folder / MARKS).exists():
        raise InputError(f"{folder}: holds a run or its marks, which are private; choose another")
    files = {folder / name: text for name, text in site(results).items()}
    if not (folder / STANDINGS).exists() and (taken := [*filter(Path.exists, files)]):
        raise InputError(f"{taken[0]}: is not from a published run; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        write_whole(file, text)
    return list(files)
