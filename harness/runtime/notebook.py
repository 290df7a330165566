"""Running a notebook's cells one at a time, as IPython does.

A notebook that is a whole program runs from a copy of this file, so it imports nothing of ours.
"""

import __future__

import ast
import linecache
import os
import sys
from collections.abc import Coroutine, Sequence
from contextlib import redirect_stdout
from importlib import import_module, invalidate_caches
from io import StringIO
from types import ModuleType
from typing import Any, NamedTuple

NOTE = "Note on the notebook: "  # begins a line of a whole program's standard error
_FUTURE = __future__.annotations.compiler_flag
_MOST_NOTES = 5


class Cell(NamedTuple):
    number: int  # among the code cells, from 1
    code: str  # Python, with the same line numbers as the cell
    needed: Sequence[int]  # the first line of each statement that the player depends on


class NeededCellError(Exception):
    """A cell failed that the player depends on. The error that it raised is the cause."""


class NotRunError(Exception):
    """The result of a shell command or a magic was needed."""


class Shell:
    """Stands in for `get_ipython()`. A cell's magics have been rewritten as calls of it."""

    def __init__(self, names: dict[str, Any], file: str) -> None:
        self._names, self._file = names, file
        self._notes: dict[str, None] = {}
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._loop: Any = None
        self._cell, self._is_needed = 0, False  # of the statement that is running
        names.update(get_ipython=lambda: self, display=lambda *values, **options: None)

    def run(self, cells: Sequence[Sequence[Any]]) -> list[str]:
        """Run all the cells, and return notes on what failed or was left out."""
        try:
            for cell in cells:
                with redirect_stdout(sys.stdout):  # puts it back after `capture`
                    self._run_cell(Cell(*cell))
        finally:
            if self._loop:
                self._loop.close()
        notes = [*self._notes]
        if len(notes) > _MOST_NOTES + 1:
            notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES:,} more such notes are left out."]
        return notes

    def capture(self) -> None:
        sys.stdout = StringIO()

    def leave_out(self, command: str, *, is_assigned: bool = False) -> None:
        if is_assigned and self._is_needed:
            raise NotRunError(f"{command} cannot run here; do its work in Python")
        self._notes[f"Code cell {self._cell} has {command}, which is not run."] = None

    def write_file(self, name: str, text: str, *, append: bool) -> None:
        if os.path.lexists(name):  # it may be a link to a file that was handed in
            with open(name, encoding="utf-8", errors="replace") as earlier:
                text = earlier.read() + text if append else text
            os.remove(name)
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
        sys.modules.pop(name.removesuffix(".py").replace("/", "."), None)
        if sys.path[:1] != [os.getcwd()]:
            sys.path.insert(0, os.getcwd())
        invalidate_caches()

    def run_file(self, name: str, *arguments: str, shares_names: bool) -> None:
        """Run a script as `%run` does, and keep the names that it sets."""
        script = name if os.path.exists(name) else f"{name}.py"
        if script.endswith(".ipynb"):
            raise NotRunError("%run cannot run another notebook here; copy its cells into this one")
        own = self._names if shares_names else {"__name__": "__main__", "__file__": script}
        before, sys.argv = sys.argv, [script, *arguments]
        try:
            with open(script, "rb") as file:
                exec(compile(file.read(), script, "exec", dont_inherit=True), own)
        finally:
            sys.argv = before
        self._names.update({key: value for key, value in own.items() if key[:2] != "__"})

    def take_from(self, module: str, names: list[str]) -> list[Any]:
        """Return values from a module that the notebook writes, but does not import them from."""
        note = f"The notebook takes {', '.join(names)} from code cell {self._cell}, as {module}.py."
        self._notes[note] = None
        return [getattr(import_module(module), name) for name in names]

    def _run_cell(self, cell: Cell) -> None:
        self._cell, file = cell.number, f"{self._file}, code cell {cell.number}"
        linecache.cache[file] = len(cell.code), None, cell.code.splitlines(keepends=True), file
        try:
            statements = compile(cell.code, file, "exec", ast.PyCF_ONLY_AST).body  # type: ignore[attr-defined]
        except (SyntaxError, ValueError) as error:
            self._fail(error, is_needed=bool(cell.needed))
            return
        while statements:
            statement, *statements = statements
            self._is_needed = statement.lineno in cell.needed
            try:
                self._execute(statement, file)
            except MemoryError:
                raise
            except (Exception, SystemExit) as error:
                if isinstance(error, SystemExit) and self._names["__name__"] == "__main__":
                    raise
                # The author had the missing library, so the cell's other imports did run for them.
                goes_on = _is_import(statement)
                lost = [each for each in statements if not (goes_on and _is_import(each))]
                is_needed = any(each.lineno in cell.needed for each in (statement, *lost))
                self._fail(error, is_needed=is_needed)
                statements = [*filter(_is_import, statements)] if goes_on else []

    def _execute(self, statement: ast.stmt, file: str) -> None:
        code = compile(ast.Module([statement], []), file, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & _FUTURE
        if isinstance(awaited := eval(code, self._names), Coroutine):
            self._loop = self._loop or _event_loop()
            self._loop.run_until_complete(awaited)

    def _fail(self, error: BaseException, *, is_needed: bool) -> None:
        if is_needed:
            raise NeededCellError(f"code cell {self._cell} is needed, and fails") from error
        reason = f"{type(error).__name__}: {getattr(error, 'msg', error)}".partition("\n")[0]
        note = f"Code cell {self._cell} fails ({reason[:100].rstrip(': ')}), but is not needed."
        self._notes[note] = None


def run_as_program(cells: Sequence[Sequence[Any]]) -> None:
    """Run the cells as `__main__`, and report on standard error."""
    file, main = sys.argv[0], ModuleType("__main__")
    main.__file__, sys.modules["__main__"] = file, main
    try:
        notes = Shell(vars(main), file).run(cells)
    except NeededCellError as error:
        import traceback

        report = traceback.TracebackException.from_exception(error.__cause__ or error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != file]
        sys.exit("".join(report.format()).rstrip())
    for note in notes:
        print(NOTE + note, file=sys.stderr)


def _is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _event_loop() -> Any:
    """Make a loop that has only timers, since the usual one needs a socket."""
    import asyncio
    import time
    from types import SimpleNamespace

    loop: Any = asyncio.BaseEventLoop()
    loop._selector = SimpleNamespace(
        select=lambda seconds: time.sleep(0.01 if seconds is None else seconds)
    )
    loop._process_events = loop._write_to_self = lambda *events: None
    return loop
