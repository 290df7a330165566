"""The reports in a run's folder. All are made from what the folder stores."""

from pathlib import Path

from ..core.files import write_whole
from ..core.results import Results
from ..store.layout import BADGE, JUNIT, MARKDOWN, PAGE
from .badge import badge
from .games import StoredGames
from .junit import junit
from .markdown import markdown
from .page import page


def write_reports(results: Results) -> list[Path]:
    games = StoredGames(results)
    texts = {
        PAGE: page(results),
        MARKDOWN: markdown(results, games),
        JUNIT: junit(results, games),
        BADGE: badge(results),
    }
    for name, text in texts.items():
        write_whole(results.folder / name, text)
    return [results.folder / name for name in texts]
