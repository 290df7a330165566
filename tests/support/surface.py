"""What a program can rely on, as plain data: commands, flags, config keys and public names."""

import dataclasses
import inspect
import typing
from enum import Enum
from importlib import import_module
from pathlib import Path

import yaml
from typer.main import get_command

from bj_bench import engine
from bj_bench.harness.cli.app import app

# Everything in a release's folder was written by that commit, or was its input. None may change.
FIRST, SECOND = "4a74c9d", "7c5647d"
FOLDERS = {release: Path(__file__).parents[1] / "release" / release for release in (FIRST, SECOND)}
RELEASE = FOLDERS[FIRST]
SURFACES = {
    release: yaml.safe_load((folder / "surface.yaml").read_text())
    for release, folder in FOLDERS.items()
}


def commands():
    """Each command's arguments and options, with their defaults."""
    return {
        name: {" ".join(each.opts): _plain(each.default) for each in command.params}
        for name, command in get_command(app).commands.items()
    }


def describe(public_name):
    """The parameters and attributes of a name such as `bj_bench.engine.Rules`."""
    package, _, name = public_name.rpartition(".")
    assert name in import_module(package).__all__
    thing = getattr(import_module(package), name)
    takes_arguments = inspect.isfunction(thing) or thing in (engine.Rules, engine.Round)
    parameters = inspect.signature(thing).parameters.values() if takes_arguments else []
    returned = typing.get_type_hints(thing).get("return") if inspect.isfunction(thing) else thing
    return {
        "parameters": [[each.name, each.kind.name, _plain(each.default)] for each in parameters],
        "attributes": sorted(_attributes(returned)),
    }


def _attributes(kind, prefix="", within=()):
    """Those of a class of ours, and of whatever they hold, as in `players.fault_reports.deck`."""
    for argument in typing.get_args(kind):
        yield from _attributes(argument, prefix, within)
    if not (inspect.isclass(kind) and kind.__module__.startswith("bj_bench")) or kind in within:
        return
    hints = typing.get_type_hints(kind)
    for name in {*hints, *(kind.__members__ if issubclass(kind, Enum) else vars(kind))}:
        if not name.startswith("_"):
            yield prefix + name
            yield from _attributes(hints.get(name), f"{prefix}{name}.", (*within, kind))


def _plain(default):
    if default is inspect.Parameter.empty:
        return "required"
    if dataclasses.is_dataclass(default):
        return default.preset
    if callable(default):
        return "a function"
    return list(default) if isinstance(default, tuple) else default
