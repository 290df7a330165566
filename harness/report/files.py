"""The reports in a run's folder. All are made from what the folder stores."""

from pathlib import Path

from ..core.files import write_whole
from ..core.results import Results
from ..store.layout import BADGE, JUNIT, MARKDOWN, PAGE
from .badge import badge
from .junit import junit
from .markdown import markdown
from .page import page

_MAKERS = {PAGE: page, MARKDOWN: markdown, JUNIT: junit, BADGE: badge}


def write_reports(results: Results) -> list[Path]:
    reports = {results.folder / name: make(results) for name, make in _MAKERS.items()}
    for path, text in reports.items():
        write_whole(path, text)
    return list(reports)
