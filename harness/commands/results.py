"""A run's results as users get them, which a notebook shows as tables."""

from ..core.results import Results
from ..store.saved import load_results

__all__ = ["Results", "load_results"]


def _as_html(results: Results) -> str:
    from ..report.notebook import notebook_html  # slow to import

    return notebook_html(results)


Results._repr_html_ = _as_html  # type: ignore[attr-defined]
