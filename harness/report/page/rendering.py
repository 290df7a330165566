"""Filling in a page's template. Every value is escaped, so that it stays text."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from bj_bench.engine.text import counted, printable, printable_lines

from ...core import figures
from .. import columns, commands, conditions, distance, faults, money, movement, verdict
from ..games.charts import LETTERS
from . import board, plots

_HERE = Path(__file__).parent


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scripts = {file.stem: file.read_text("utf-8") for file in sorted(_HERE.glob("*.js"))}
    environment.globals |= {
        "style": Markup((_HERE / "page.css").read_text("utf-8")),
        "scripts": {name: Markup(script) for name, script in scripts.items()},
        "script_sources": Markup(" ".join(map(_hash_source, scripts.values()))),
        "letters": LETTERS,
    }
    helpers = (
        board,
        columns,
        commands,
        conditions,
        distance,
        faults,
        figures,
        money,
        movement,
        plots,
    )
    environment.globals |= {
        each.__name__.rpartition(".")[2]: each for each in (*helpers, plots, verdict)
    }
    environment.filters |= {
        "counted": counted,
        "text": printable,
        "lines": printable_lines,
        "anchor": _player_anchor,
        "deck_link": _deck_link,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def _hash_source(script: str) -> str:
    """Name a script by its hash, so that the Content-Security-Policy lets it run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _player_anchor(name: str) -> str:
    return f"player={quote(printable(name), safe='')}"


def _deck_link(deck: int, *names: str) -> str:
    """Make the address at which `replay.js` shows a deck, with these players seated."""
    return "&".join([f"#deck={deck}", *map(_player_anchor, names)])
