"""Reading the JSON files that carry a format number."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from bj_bench.engine import InputError

RecordT = TypeVar("RecordT")


def parse_versioned(file: Path, text: str, what: str, current: int) -> dict[str, Any]:
    """Parse JSON and check its format. `what` names it in errors, as in "a history of runs"."""
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}: not JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{file}: nested too deeply to be {what}") from None
    except ValueError:
        raise InputError(f"{file}: holds a number too long to belong in {what}") from None
    if not isinstance(data, dict) or "format" not in data:
        raise InputError(f"{file}: not {what}")
    if data["format"] != current:
        raise InputError(f"{file}: has format {data['format']!r}; this version reads {current}")
    return data


def as_record(file: Path, data: dict[str, Any], kind: type[RecordT]) -> RecordT:
    """Build a dataclass from the data, or say which field is wrong."""
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{file}: {'.'.join(map(str, first['loc']))}: {cause}") from None
