"""Checks and types that the public functions' arguments share."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from inspect import signature
from numbers import Integral
from typing import Any, ParamSpec, TextIO, TypeVar

from bj_bench.engine import InputError, Rules
from bj_bench.engine.errors import wrong_type
from bj_bench.engine.rules import check_rules

Progress = Callable[[int, int], None]  # takes the games played so far, and the number in all

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# Plain words for what pydantic expects, by the type of its error or the name of the class.
_WANTED = {
    "string_type": "text",
    "PathLike": "a path",
    "int_type": "a whole number",
    "float_type": "a number",
    "callable_type": "a function",
    **dict.fromkeys(("dict_type", "Mapping"), "a dict"),
    **dict.fromkeys(("iterable_type", "sequence_str", "Sequence"), "a list"),
}


def type_checked(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """When a call fails, raise `InputError` if an argument does not fit its annotation.

    An argument of another type that works all the same, such as a set for a list, is accepted.
    """
    hints = function.__annotations__

    @wraps(function)
    def checked(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        for name, value in options.items():
            if hints.get(name) is bool and isinstance(value, str):  # "no" would count as true
                raise wrong_type(f"{function.__name__}: {name}", value, "True or False")
        try:
            return function(*arguments, **options)
        except (InputError, OSError):
            raise
        except Exception:
            given = dict(zip(signature(function).parameters, arguments, strict=False)) | options
            for name, value in given.items():
                _check_argument(f"{function.__name__}: {name}", value, hints.get(name, Any))
            raise

    return checked


def _check_argument(name: str, value: Any, hint: Any) -> None:
    from pydantic import ConfigDict, TypeAdapter, ValidationError  # slow to import

    if hint is Rules:
        check_rules(value)
    if hint in (Rules, bool, TextIO | None):  # any value is true or false; streams share no class
        return
    adapter = TypeAdapter(hint, config=ConfigDict(strict=True, arbitrary_types_allowed=True))
    try:
        valid = adapter.validate_python(int(value) if isinstance(value, Integral) else value)
        if isinstance(valid, Iterator):  # pydantic checks an iterable's items as they are read
            list(valid)
    except ValidationError as error:
        wanted = " or ".join(dict.fromkeys(map(_wanted, problems := error.errors())))
        raise wrong_type(name, problems[-1]["input"], wanted) from None


def _wanted(problem: Any) -> str:
    kind = problem.get("ctx", {}).get("class", problem["type"])
    return _WANTED.get(kind) or str(problem["msg"]).removeprefix("Input should be ")


def check_range(what: str, value: int, most: int) -> None:
    if not isinstance(value, int) or not 1 <= value <= most:
        raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {value!r}")


def inform(facts: Iterable[str]) -> None:
    """Log how the input was read, where it might have been read in another way."""
    for fact in facts:
        logging.getLogger("bj_bench.input").info("%s", fact)


def warn(warnings: Iterable[str]) -> None:
    """Log what is doubtful about the input, but does not stop a command."""
    for warning in warnings:
        logging.getLogger(__name__).warning("%s", warning)
