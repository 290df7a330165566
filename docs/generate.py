"""Fills in the manual's tables of options, config keys and public names: `python docs/generate.py`.

Each table replaces the text between `<!-- generated: NAME -->` and `<!-- end -->` in a page.
"""

import inspect
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, get_type_hints

from pydantic import BaseModel
from typer.main import get_command

from bj_bench import engine, harness
from bj_bench.harness.cli.app import app
from bj_bench.harness.config import schema

Row = tuple[str, str]


def table(heading: str, rows: Iterable[Row]) -> str:
    lines = [(heading, "meaning"), ("---", "---"), *((f"`{name}`", text) for name, text in rows)]
    return "\n".join(
        "| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in line) + " |"
        for line in lines
    )


def summary(docstring: str) -> str:
    return inspect.cleandoc(docstring).split("\n\n")[0]


def with_default(meaning: str, default: object) -> str:
    if not isinstance(default, str | int | float) or default is False:
        return meaning
    return f"{meaning} Default: `{default if isinstance(default, str) else json.dumps(default)}`."


def choices(hint: Any) -> list[str]:
    """Return the words that a `Literal` type allows, even inside a union."""
    return [hint] if isinstance(hint, str) else [w for arg in get_args(hint) for w in choices(arg)]


def parameter_rows(command: Any) -> list[Row]:
    hints, rows = get_type_hints(command.callback), []
    for each in command.params:
        flag = each.opts[0] if each.param_type_name == "option" else ""
        value = each.metavar or "|".join(choices(hints[each.name]))
        rows.append((f"{flag} {value}".strip(), with_default(each.help, each.default)))
    return rows


def commands() -> str:
    """Describe every command. An option that several share is described once, at the end."""
    known = get_command(app).commands
    rows = {name: parameter_rows(command) for name, command in known.items()}
    uses = Counter(row for each in rows.values() for row in each if row[0].startswith("--"))
    commonest = {row[0].split()[0]: row for row in sorted(uses, key=uses.get) if uses[row] > 1}
    shared = sorted(commonest.values())
    parts = []
    for name, command in known.items():
        parts += [f"## `bj-bench {name}`", summary(command.help)]
        if own := [row for row in rows[name] if row not in shared]:
            parts += [table("argument", own)]
        if others := [f"`{row[0].split()[0]}`" for row in rows[name] if row in shared]:
            parts += [f"[Shared options](#shared-options): {', '.join(others)}."]
    return "\n\n".join([*parts, "## Shared options", table("option", shared)])


def config_keys(section: type[BaseModel]) -> str:
    fields = sorted(section.model_fields.items(), key=lambda item: not item[1].is_required())
    return table("key", ((key, with_default(f.description, f.default)) for key, f in fields))


def public_names(package: ModuleType) -> str:
    """List a package's functions and classes, each with the first paragraph of its docstring."""
    rows = []
    for name in package.__all__:
        thing = getattr(package, name)
        meaning = summary(thing.__doc__ or "")
        if inspect.isfunction(thing):
            parameters = inspect.signature(thing).parameters.values()
            bare = [each.replace(annotation=each.empty, default=each.empty) for each in parameters]
            rows.append((f"{name}{inspect.Signature(bare)}", meaning))
        elif inspect.isclass(thing) and not meaning.startswith(f"{name}("):  # not written by us
            rows.append((name, meaning))
    return table("name", rows)


TABLES: dict[str, Callable[[], str]] = {
    "commands": commands,
    "config": partial(config_keys, schema.Config),
    "decks": partial(config_keys, schema.DecksSection),
    "players": partial(config_keys, schema.PlayerSection),
    "gates": partial(config_keys, schema.GateSection),
    "limits": partial(config_keys, schema.LimitsSection),
    "harness": partial(public_names, harness),
    "engine": partial(public_names, engine),
}


def regenerated(text: str) -> str:
    pattern = r"(<!-- generated: (\w+) -->).*?(<!-- end -->)"
    return re.sub(pattern, lambda m: f"{m[1]}\n\n{TABLES[m[2]]()}\n\n{m[3]}", text, flags=re.S)


if __name__ == "__main__":
    for page in Path(__file__).parent.rglob("*.md"):
        page.write_text(regenerated(page.read_text("utf-8")), "utf-8", newline="\n")
