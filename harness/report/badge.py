"""`badge.svg`: the leader, if the decks show one."""

from html import escape

from rich.cells import cell_len

from bj_bench.engine.text import printable

from ..core.results import Results
from ..core.standings import Standings

_LABEL = "bj-bench"
_LONGEST_NAME = 24
_LETTER, _MARGIN = 7, 6  # pixels

_SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img">
  <title>{label}: {message}</title>
  <rect width="{width}" height="20" rx="3" fill="{colour}"/>
  <path d="M3 0H{split}V20H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3" fill="#444"/>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
    <text x="{left}" y="14">{label}</text>
    <text x="{right}" y="14">{message}</text>
  </g>
</svg>
"""


def badge(results: Results) -> str:
    message, colour = _message(results)
    split = _LETTER * len(_LABEL) + 2 * _MARGIN
    width = split + _LETTER * cell_len(message) + 2 * _MARGIN
    places = {"width": width, "split": split, "left": split / 2, "right": (split + width) / 2}
    return _SVG.format(label=_LABEL, message=escape(message), colour=colour, **places)


def _message(results: Results) -> tuple[str, str]:
    if not results.passed:
        return "a gate failed", "#b42318"
    if (leader := Standings.of(results).clear_leader()) is None:
        return "no clear leader", "#667085"
    name = printable(leader.name)
    name = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return f"{name} leads: {getattr(leader, results.ranked_by):.3f}", "#1a7f37"
