"""The results as a notebook shows them."""

from bj_bench.engine import InputError

from ..core.results import Results
from .games import StoredGames
from .model import build_report
from .page.rendering import render


def notebook_html(results: Results) -> str:
    try:
        report = build_report(results, StoredGames(results))
    except InputError:  # the results may outlive their folder
        report = build_report(results)
    return render("notebook.html", report=report)
