"""A command's dealings with its shell: warnings, errors, exit statuses and the progress bar."""

import io
import json
import logging
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from bj_bench.engine import InputError
from bj_bench.engine.text import counted, printable, printable_lines

if TYPE_CHECKING:
    from ..core.calls import Spending

CHECK_FAILED, BAD_INPUT = 1, 2
_SECONDS_BETWEEN_TALLIES = 30  # where there is no progress bar


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # Looked up each time, because the progress bar swaps it to keep its own line intact.
        print(f"{record.levelname.lower()}: {printable(record.getMessage())}", file=sys.stderr)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Show warnings as they come, and end on bad input with a message and no traceback."""
    logger, warnings = logging.getLogger("bj_bench"), _Warnings(logging.WARNING)
    logger.addHandler(warnings)
    about_input, facts = logging.getLogger("bj_bench.input"), _Warnings(logging.INFO)
    about_input.setLevel(logging.INFO)
    about_input.addHandler(facts)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        yield
    except InputError as error:
        _fail(str(error), error)
    except BrokenPipeError:
        raise  # a reader such as `head` has had enough, and Typer ends quietly
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), error)
    finally:
        logger.removeHandler(warnings)
        about_input.removeHandler(facts)


@contextmanager
def noting_interruption(remedy: Callable[[], str | None] = lambda: None) -> Iterator[None]:
    """If the work is cut short, say so, with the command from `remedy` that would finish it."""
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        command = remedy()
        outlook = (
            f"To finish this run:\n  {printable(command)}" if command else "There are no results."
        )
        with suppress(OSError):  # the terminal may be gone
            print(f"\nInterrupted. {outlook}", file=sys.stderr)
        raise
    except (InputError, OSError) as error:
        if command := remedy():
            error.add_note(f"after fixing that, finish this run with:\n  {printable(command)}")
        raise


class CallsShown:
    """Prints how many calls to expect of each model. As text, it is the tally so far."""

    def __init__(self) -> None:
        self._models: list[Spending] = []
        self._printed_at = time.monotonic()

    def __call__(self, models: "list[Spending]") -> None:
        known = {each.player for each in self._models}
        for each in (each for each in models if each.player not in known):
            print(each.forecast, file=sys.stderr)
        self._models, now = models, time.monotonic()
        if not sys.stderr.isatty() and now > self._printed_at + _SECONDS_BETWEEN_TALLIES:
            print(f"So far: {self}", file=sys.stderr)
            self._printed_at = now

    def __str__(self) -> str:
        calls = counted(sum(each.calls for each in self._models), "call")
        tokens = counted(sum(each.tokens for each in self._models), "token")
        return f"{calls}, {tokens}" if self._models else ""


@contextmanager
def progress_bar(
    things: str = "games", calls: CallsShown | None = None
) -> Iterator[Callable[[int, int], None] | None]:
    """Yield a function that moves a progress bar, or None if standard error is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} of {task.total:,} " + things),
        progress.TextColumn("{task.fields[calls]}"),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1, visible=False, calls=calls or "")
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def this_program() -> list[str]:
    """Return the words that run bj-bench again, even if its environment is not activated."""
    if Path(sys.argv[0]).name == "__main__.py":
        return [sys.executable, "-m", "bj_bench.harness"]
    on_path = shutil.which("bj-bench")
    same = on_path is not None and os.path.realpath(on_path) == os.path.realpath(sys.argv[0])
    return ["bj-bench" if same else sys.argv[0]]


def _fail(message: str, error: Exception) -> NoReturn:
    for line in printable_lines(message).split("\n"):
        print(f"error: {line}", file=sys.stderr)
    for note in getattr(error, "__notes__", []):
        print(note, file=sys.stderr)
    sys.exit(BAD_INPUT)
