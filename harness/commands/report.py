"""Writing a finished run's reports again."""

from os import PathLike
from pathlib import Path

from ..core.arguments import type_checked
from ..report.files import write_reports
from ..store.saved import load_results


@type_checked
def rebuild_reports(run: str | PathLike[str]) -> list[Path]:
    """Write a finished run's reports again without playing, and return their files."""
    return write_reports(load_results(run))
