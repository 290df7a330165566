"""Filling in a page's template. Whatever is put in stays text."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from bj_bench.engine.text import counted, printable, printable_lines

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
    script = (_HERE / "replay.js").read_text("utf-8")
    environment.globals |= {
        "style": Markup((_HERE / "page.css").read_text("utf-8")),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    environment.filters |= {"counted": counted, "text": printable, "lines": printable_lines}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
