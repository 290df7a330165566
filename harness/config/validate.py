"""Checking a document against the schema, and saying what is wrong in a user's terms."""

from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted

from ..core.document import Document
from .schema import BadKeyError, Section

SectionT = TypeVar("SectionT", bound=Section)

_MOST_PROBLEMS = 10
_EXPECTATIONS = {
    "bool": "must be true or false",
    "int": "must be a whole number",
    "float": "must be a number",
    "list": "must be a list",
    "dict": "must be `key: value` pairs",
}


def validated(document: Document, schema: type[SectionT]) -> SectionT:
    try:
        return schema.model_validate(document.data)
    except ValidationError as error:
        problems = [str(_problem(document, details)) for details in error.errors()[:_MOST_PROBLEMS]]
        raise InputError("\n".join(problems)) from None


def _problem(document: Document, details: ErrorDetails) -> InputError:
    place, kind, found = details["loc"], details["type"], details["input"]
    cause = details.get("ctx", {}).get("error")
    subject = ".".join(part for part in place if isinstance(part, str))
    if isinstance(cause, BadKeyError):
        return document.problem((*place, cause.key), str(cause))
    if kind == "missing":
        return document.problem(place, f"`{subject}` is missing or empty")
    if kind in ("too_short", "string_too_short"):
        return document.problem(place, f"`{subject}` is empty")
    if cause is None:
        default = details["msg"].replace("Input should", "must").replace("a valid string", "text")
        cause = _EXPECTATIONS.get(kind.partition("_")[0], default)
        if isinstance(found, str):
            cause += f", not {quoted(found)}"
    return document.problem(place, f"{subject}: {cause}" if subject else str(cause))
