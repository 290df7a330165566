"""A config that is given as Python data. It is written out as YAML, and then read as any other."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import yaml

from bj_bench.engine import InputError, Rules

from ..core.document import MAX_DEPTH, Document, Place


class InlineDocument(Document):
    """Paths in a config that is given as data are relative to the working directory."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self._shows_places = not isinstance(config, FromArguments)
        self.given = _plain(config, ())
        text = yaml.safe_dump(self.given, default_style='"', sort_keys=False, width=math.inf)
        super().__init__(Path("tournament"), text)

    def problem(self, place: Place, cause: str) -> InputError:
        return _problem(place, cause) if self._shows_places else InputError(cause)


class FromArguments(dict[str, Any]):
    """The user never sees a config made from a command's arguments, so its errors name no key."""


def config_document(config: str | PathLike[str] | Mapping[str, Any]) -> Document:
    return InlineDocument(config) if isinstance(config, Mapping) else Document(Path(config))


def _plain(value: Any, place: Place) -> Any:
    if len(place) > MAX_DEPTH:
        raise _problem(place[:1], f"nested more than {MAX_DEPTH} deep")
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        value = value.tolist()
    if isinstance(value, Rules):
        value = value.settings()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str | PathLike):
        return str(fspath(value))
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, Mapping):
        return {_key(key, place): _plain(item, (*place, key)) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item, (*place, index)) for index, item in enumerate(value)]
    kind = type(value).__name__
    hint = "; a player runs in a sandbox, so save it in a file, and give the path"
    is_code = "players" in place and (callable(value) or kind == "module")
    raise _problem(place, f"a config cannot hold a {kind}{hint * is_code}")


def _key(key: Any, place: Place) -> Any:
    if isinstance(plain := _plain(key, place), list | dict):
        raise _problem(place, "a key must be text or a number")
    return plain


def _problem(place: Place, cause: str) -> InputError:
    return InputError(f"config{''.join(f'[{part!r}]' for part in place)}: {cause}")
