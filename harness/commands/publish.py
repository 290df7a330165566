"""Writing a finished run's public site."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path, PureWindowsPath

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import counted, some_of
from bj_bench.players import BUILT_IN

from ..core.arguments import type_checked, warn
from ..core.files import as_folder, write_whole
from ..core.results import PlayerResult, Results
from ..entrants.class_list import is_class_list
from ..entrants.exports import is_export
from ..entrants.names import ANONYMOUS, without_numbers
from ..report.gradebook import FEEDBACK_ZIP
from ..report.marks import MARKS
from ..report.site import STANDINGS, site
from ..store.layout import CALLS, CHECKPOINT, DATABASE, GRADES, GRADES_CSV, GRADES_PAGE, RESULTS
from ..store.saved import load_results

_PRIVATE = (
    RESULTS,
    DATABASE,
    CHECKPOINT,
    CALLS,
    MARKS,
    FEEDBACK_ZIP,
    GRADES,
    GRADES_CSV,
    GRADES_PAGE,
)
_SHEETS = ".csv", ".tsv", ".txt"
_IMPERSONAL = {"my", "bot", "player", "agent", "strategy", "chart", "team", "v", *BUILT_IN}


@type_checked
def publish(run: str | PathLike[str], out: str | PathLike[str]) -> list[Path]:
    """Write a finished run's public site to the folder `out`, and return its files.

    The site replaces any that an earlier run published there.
    """
    results, folder = load_results(run), as_folder(out)
    if private := next(_private_things_in(folder, results), None):
        raise InputError(f"{folder}: holds {private}, which must stay private; choose another")
    files = {folder / name: text for name, text in site(results).items()}
    if not (folder / STANDINGS).exists() and (taken := [*filter(Path.exists, files)]):
        raise InputError(f"{taken[0]}: is not from a published run; choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for file, text in files.items():
        write_whole(file, text)
    warn(_names_shown(results))
    return list(files)


def _private_things_in(folder: Path, results: Results) -> Iterator[str]:
    """Describe what must not go public, at any depth. `**/*/` also looks into a linked folder."""
    paths = [*folder.glob("*"), *folder.glob("**/*/*")]
    yield from (f"a run or its marks ({path})" for path in paths if path.name in _PRIVATE)
    sheets = (path for path in paths if path.suffix.lower() in _SHEETS and path.is_file())
    yield from (f"a class list ({path})" for path in sheets if is_class_list(path))
    yield from (f"a class's entries ({path})" for path in (*paths, folder) if is_export(path))
    # An export with no platform's names is known only by the entries that came from it.
    inside = folder.resolve()
    for player in results.players:
        source = Path(player.source)
        export = source if source.exists() else next(filter(Path.is_file, source.parents), None)
        if player.students and export and export.resolve().is_relative_to(inside):
            yield f"a class's entries ({export})"


def _names_shown(results: Results) -> Iterator[str]:
    remedy = "to hide them, run again with a roster that has a column named alias"
    if named := sum(map(_shows_own_name, results.players)):
        yield f"the site shows {counted(named, 'player')} under a student's own name; {remedy}"
    if names := [each.public_name for each in results.players if _may_show_own_name(each)]:
        shown = some_of([*map(quoted, names)])
        yield f"the site shows the names of files, and {shown} may be a person's own; {remedy}"


def _shows_own_name(player: PlayerResult) -> bool:
    """Tell whether a public name is the student's own, perhaps followed by a sweep's values."""
    own = without_numbers(player.student_name)
    shown = without_numbers(player.public_name)
    return own not in ("", ANONYMOUS) and f"{shown} ".startswith(f"{own} ")


def _may_show_own_name(player: PlayerResult) -> bool:
    """Tell whether a player goes by its file's name, which has more than words such as "bot"."""
    name = player.public_name
    own_words = {*re.findall(r"[^\W\d_]+", name.lower())} - _IMPERSONAL
    is_from_a_file = name in without_numbers(PureWindowsPath(player.source).name)
    return bool(own_words) and is_from_a_file and not (player.students or player.is_built_in)
