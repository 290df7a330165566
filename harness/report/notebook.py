"""The results as a notebook shows them."""

from ..core.results import Results
from . import columns, faults
from .page.rendering import render
from .verdict import verdict


def notebook_html(results: Results) -> str:
    sentences = verdict(results).sentences
    return render(
        "notebook.html", results=results, verdict=sentences, columns=columns, faults=faults
    )
