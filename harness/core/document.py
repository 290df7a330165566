"""A YAML file as plain data, with the line of every value.

Values stay text, for the schema to interpret: YAML's own guesses would turn the seed `0123` into
83 and the name `no` into False. Only a player's parameters, which have no schema, are typed here.
"""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.textfile import read_text

MAX_MB = 1
MAX_VALUES = 100_000  # counted after aliases are expanded
MAX_TEXT_MB = 4  # also counted after aliases are expanded
MAX_DEPTH = 20

Place = tuple[str | int, ...]  # the keys and list positions that lead to a value

_PARAMS = ("params", "sweep")
_TAG = "tag:yaml.org,2002:"
_NUMBERS = (
    (re.compile(r"[-+]?0[0-9_]*[0-9]"), lambda text: int(text.replace("_", ""))),
    (re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)[eE][-+]?\d+"), float),
)
_PASTED_SPACES = re.compile(r"(?:^|(?<=[-:,]))[ \u00a0]+", re.MULTILINE)  # from a web page


class Document:
    given: dict[str, Any] | None = None  # the data, if it comes from no file
    remedy_for_a_repeat = "give it once"

    def __init__(self, path: Path, text: str | None = None) -> None:
        """Read the file, unless its `text` is given."""
        self.path = path
        self._lines: dict[Place, int] = {}
        self._values = self._characters = 0
        self._typist = yaml.SafeLoader("")
        text = read_text(path, max_mb=MAX_MB) if text is None else text
        text = _PASTED_SPACES.sub(lambda run: " " * len(run[0]), text)
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.YAMLError as error:
            raise InputError(f"{path}, {_explain(error, text)}") from None
        except RecursionError:
            raise InputError(f"{path}: nested more than {MAX_DEPTH} deep") from None
        if root is None:
            raise InputError(f"{path}: is empty; a config needs `decks` and `players`")
        self.data = self._convert(root, (), typed=False)

    @property
    def files(self) -> list[Path]:
        """The config's file, or an empty list for a config that was given as data."""
        return [] if self.given else [self.path]

    def problem(self, place: Place, cause: str) -> InputError:
        """Make an error that names the line of `place`, or of its nearest parent in the file."""
        while place and place not in self._lines:
            place = place[:-1]
        return InputError(f"{self.path}, line {self._lines.get(place, 1)}: {cause}")

    @contextmanager
    def errors_at(self, place: Place) -> Iterator[None]:
        """Make any `InputError` raised in here point at this place."""
        try:
            yield
        except InputError as error:
            raise self.problem(place, str(error)) from None

    def _convert(self, node: yaml.Node, place: Place, *, typed: bool) -> Any:
        self._lines.setdefault(place, node.start_mark.line + 1)
        self._values += 1
        if self._values > MAX_VALUES or len(place) > MAX_DEPTH:
            limit = f"more than {MAX_VALUES:,} values, or nested more than {MAX_DEPTH} deep"
            raise self.problem(place, limit)
        self._count_text(node, place)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place, typed=typed)
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self._convert(item, (*place, index), typed=typed) for index, item in items]
        return self._scalar(node, place, typed=typed)

    def _count_text(self, node: yaml.Node, place: Place) -> None:
        self._characters += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        if self._characters > MAX_TEXT_MB * 2**20:
            raise self.problem(place, f"its aliases repeat more than {MAX_TEXT_MB} MB of text")

    def _mapping(self, node: yaml.MappingNode, place: Place, *, typed: bool) -> dict[Any, Any]:
        own: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        for key_node, value_node in node.value:
            line = key_node.start_mark.line + 1
            if not isinstance(key_node, yaml.ScalarNode):
                raise InputError(f"{self.path}, line {line}: a key must be a plain word")
            self._count_text(key_node, place)
            if key_node.tag == _TAG + "merge":
                merged |= self._merged(value_node, (*place, "<<"), typed=typed)
                continue
            key = self._scalar(key_node, place, typed=True) if typed else key_node.value
            if key in own:
                first = self._lines[(*place, key)]
                cause = f"the key {quoted(str(key))} is repeated (it is on line {first} too)"
                raise InputError(f"{self.path}, line {line}: {cause}; {self.remedy_for_a_repeat}")
            self._lines[(*place, key)] = line
            own[key] = self._convert(value_node, (*place, key), typed=typed or key in _PARAMS)
        return merged | own

    def _merged(self, node: yaml.Node, place: Place, *, typed: bool) -> dict[Any, Any]:
        value = self._convert(node, place, typed=typed)
        mappings = value if isinstance(value, list) else [value]
        if not all(isinstance(mapping, dict) for mapping in mappings):
            raise self.problem(place, "`<<` takes a mapping, or a list of them")
        return {key: item for mapping in reversed(mappings) for key, item in mapping.items()}

    def _scalar(self, node: yaml.Node, place: Place, *, typed: bool) -> Any:
        kind = node.tag.removeprefix(_TAG)
        if kind not in ("null", "bool", "int", "float", "str", "timestamp", "value", "merge"):
            raise self.problem(place, f"the tag {quoted(kind)} is not supported")
        if kind == "null":
            return None
        # YAML 1.1 reads 012 as octal, 3:2 as base 60, and 1e-3 and 08 as text. People do not.
        is_bare = getattr(node, "style", None) is None
        parse = next(
            (each for form, each in _NUMBERS if is_bare and form.fullmatch(node.value)), None
        )
        if not typed or ":" in node.value or not (parse or kind in ("bool", "int", "float")):
            return node.value
        try:
            value = parse(node.value) if parse else self._typist.construct_object(node)
            if math.isfinite(value):
                return value
        except (ValueError, LookupError, OverflowError):
            pass
        raise self.problem(place, f"{quoted(node.value)} is not a finite number")


def read_params(settings: list[str]) -> dict[str, Any]:
    """Parse each NAME=VALUE of a command line, and type the value as a config would."""
    params = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not (name and equals):
            raise InputError(f"--param takes NAME=VALUE, not {quoted(setting)}")
        params[name] = Document(Path(f"--param {name}"), f"params: {value}").data["params"]
    return params


def _explain(error: yaml.YAMLError, text: str) -> str:
    """Describe the place and the cause of a syntax error."""
    if isinstance(error, yaml.reader.ReaderError):
        line = text.count("\n", 0, error.position) + 1
        return f"line {line}: not valid YAML: it holds a control character"
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark is not None
    mark, cause = error.problem_mark, str(error.problem)
    if text[mark.index : mark.index + 1] == "\t":
        cause = "it has a tab; use spaces"
    elif "alias" in f"{error.context} {cause}":
        cause += "; put quotes around a value that begins with *"
    elif error.context and error.context_mark:
        cause += f" ({error.context}, from line {error.context_mark.line + 1})"
    return f"line {mark.line + 1}, column {mark.column + 1}: not valid YAML: {cause}"
