"""What to do about the failures that entries commonly have.

A fault that we detect is known by its code. The patterns match only what other software prints.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PureWindowsPath

from bj_bench.engine.text import printable

from ..core.limits import Limits
from ..entrants.submission import Submission
from ..runtime.protocol import MAX_MESSAGE, QUESTIONS, FaultCause, guest_path
from ..sandbox.interface import Sandbox
from ..sandbox.workspace import Workspace

_MOST_NOTES = 8
_REFUSED = r"Operation not permitted|Permission denied|Function not implemented"
_ABSENT = r"FileNotFound|does not support processes|module 'os' has no|No module named '_"
_NO_INPUT = r"EOF when reading a line|NoSuchElementException: No line found"
_NOT_FOUND = r"(?i:no such file|file ?not ?found|ENOENT|(can ?not|can't|n't|not|to) open)"
_MISSING_FILE = r"(?:No such file or directory|FileNotFoundError)(?:: '([^']+)'|: (\S+) not found)"
_STARTS_A_PROCESS = r"multiprocessing|subprocess|joblib|futures/process|os\.fork|pexpect"
_USES_THE_NETWORK = r"socket|urlopen|urllib|gaierror|requests\.exceptions"
_OUT_OF_ADDRESS_SPACE = (
    r"failed to map segment|cannot map zero-fill|Cannot allocate memory|can't allocate memory"
    r"|can't start new thread|bad_alloc|(?i:memory allocation.{0,30} failed|out ?of ?memory)"
    r"|(?i:failed to reserve|could not reserve|could not allocate|insufficient memory)"
)
_SANITIZER = r"(Address|Thread|Memory|Leak)Sanitizer|ReserveShadowMemoryRange"
_TAKES_A_TUPLE = (
    r"non-iterable View object|'View' object is not (subscriptable|iterable)|type 'View' has no len"
    r"|KeyError: View\(|not 'View'|<class 'bj_bench[\w.]*View'>"
)
_TAKES_A_DICT = (
    r"""\w\[["'][^\n]*\n(?:[ ~^]*\n)?TypeError: 'View' object is not subscriptable"""
    r"|'View' object has no attribute '(get|keys|items)'"
)
_TAKES_OTHER_ARGUMENTS = r"\(\) missing \d+ required positional|\(\) takes 0 positional"
_TAKES_SELF = r"\b(decide|bet|insure)\(\) missing 1 required positional argument: 'view'"
_NOT_UTF_8 = (
    r"source code (string )?cannot contain null bytes|Non-UTF-8 code starting with"
    r"|SyntaxError: \(unicode error\) 'utf-8' codec"
)
_FROM_A_NOTEBOOK = (
    r"""name '(get_ipython|display)' is not defined"""
    r"""|\.py", line \d+\n +(!|%%?)[a-z].*\n +\^+\nSyntax"""
)
_BLANK_CARD = r"""(base 10|KeyError|For input string): (''|""|'\\n')"""
_NOWHERE = r"No module named '(bj_bench|google|_multiprocessing|_posix)"  # no sandbox has these
_CHOICES = "play it on Linux, or pass --sandbox process if you trust its code"
_PICKLED_FROM_MAIN = r"on <module '__main__'|module '__main__' has no attribute"
NO_PROGRAMS = FaultCause(
    "start", "not_python", "the wasm sandbox runs no program but a Python script"
).with_remedy(_CHOICES)


def presented(
    cause: FaultCause,
    submission: Submission,
    workspace: Workspace,
    limits: Limits,
    sandbox: Sandbox,
    *,
    whole_program: bool = False,
) -> FaultCause:
    """Rewrite a cause's paths as the entry's author knows them, and add the likeliest remedy.

    Args:
        whole_program: The entry is being graded, so it is given a deck file and reads no requests.
    """

    def with_known_paths(part: str) -> str:
        for folder in map(str, (workspace.root, submission.home)):
            part = part.replace(guest_path(folder) + "/", folder + os.sep)
        return submission.with_original_paths(part.replace(str(workspace.root), "<scratch>"))

    message, traceback = map(with_known_paths, (cause.message, cause.traceback))
    cause, text = cause._replace(message=message, traceback=traceback), f"{message}\n{traceback}"
    if cause.code == "out_of_memory":
        cause = cause._replace(message=f"{message} (limits.memory_mb is {limits.memory_mb})")
        return cause.with_remedy("use less, or raise that limit", limit="memory_mb")
    if cause.code == "no_answer" and (function := cause.details.get("question")) in QUESTIONS:
        return cause.with_remedy(f"make sure that every path through {function} ends in `return`")
    if cause.code == "several_players":
        return cause.with_remedy("rename the one that is to play")
    if cause.code == "no_player":
        return cause.with_remedy("give it exactly one of those names")

    if not sandbox.has_libraries and (lack := _lacking_in_wasm(text, submission)):
        cause = cause._replace(kind="unsupported", code="not_in_wasm", message=f"{message}; {lack}")
        return cause.with_remedy(_CHOICES)
    if re.search(_SANITIZER, text):
        return cause.with_remedy(
            "a sanitizer needs more than the sandbox allows, so build without -fsanitize"
        )
    if re.search(_OUT_OF_ADDRESS_SPACE, text):
        return cause.with_remedy(_for_memory(text, limits), limit="memory_mb")
    if re.search(r"File too large|File size limit exceeded", text):
        remedy = f"write less, or raise limits.scratch_mb, which is {limits.scratch_mb}"
        return cause.with_remedy(remedy, limit="scratch_mb")
    remedies = chain(
        _for_whole_programs(text) if whole_program else _for_players(text),
        _for_code(text, submission, sandbox.python_version),
    )
    return next(map(cause.with_remedy, remedies), cause)


def _lacking_in_wasm(text: str, submission: Submission) -> str | None:
    """Say what the player lacks, if another sandbox could have provided it."""
    if "can't start new thread" in text:
        return "the wasm sandbox has no threads"
    if not (found := re.search(r"No module named '(\w+)", text)) or re.search(_NOWHERE, text):
        return None
    if (name := found[1]).lstrip("_") in sys.stdlib_module_names:
        return f"the wasm sandbox has no {name.lstrip('_')}"
    if _was_left_behind(submission, f"{name}.py", f"{name}/__init__.py"):
        return None
    return f"the wasm sandbox has only Python's standard library, and the entry has no {name}.py"


def _was_left_behind(submission: Submission, *names: str) -> bool:
    original = submission.original
    return original.is_file() and any(os.path.exists(original.parent / name) for name in names)


def _for_memory(text: str, limits: Limits) -> str:
    memory = f"limits.memory_mb, which is {limits.memory_mb}"
    if "initialization of VM" in text:
        return f"give Java a smaller heap, such as -Xmx128m, or raise {memory}"
    if "CodeRange" in text:  # the engine of Node.js, in a program under another name
        return f"its JavaScript engine needs 2048 or more for {memory}"
    return f"it probably ran out of memory, so raise {memory}"


def _for_players(text: str) -> Iterator[str]:
    if re.search(_NO_INPUT, text):
        yield 'nobody can type here: remove input(), or put it under `if __name__ == "__main__":`'
    if method := re.search(_TAKES_SELF, text):
        yield f"remove `self` from {method[1]}, or make it a method of a class Player"
    if re.search(_TAKES_A_DICT, text):
        yield 'a view is not a dictionary: write view.total, and not view["total"]'
    if method := re.search(rf"\b(decide|bet|insure)(?:{_TAKES_OTHER_ARGUMENTS})", text):
        yield (
            f"{method[1]} is given one argument, the view: write {method[1]}(view), and use "
            "view.hand, view.total, view.soft and view.up_card"
        )
    if re.search(_TAKES_A_TUPLE, text):
        yield (
            "decide is given one view, and not Gymnasium's tuple: use "
            "(view.total, view.up_value, view.soft), where an ace is 11"
        )


def _for_whole_programs(text: str) -> Iterator[str]:
    if re.search(_NO_INPUT, text):
        yield 'nobody can type here, so remove each request for input, even a last "press Enter"'
    if re.search(_BLANK_CARD, text):
        yield "the deck file ends with a semicolon, so drop the blank that follows it"
    if re.search(_NOT_FOUND, text) or re.search(r"Permission denied: '.*\.txt'", text):
        yield "open the deck file named by its last argument, as given, and not a fixed path"


def _for_code(text: str, submission: Submission, python_version: str) -> Iterator[str]:
    as_a_folder = "a player of several files must be submitted as a folder"
    if re.search(_NOT_UTF_8, text):
        yield "save the source file as UTF-8 (it may be UTF-16, which PowerShell's > writes)"
    if re.search(_FROM_A_NOTEBOOK, text):
        yield "this line works only in a notebook, so remove it, or hand in the .ipynb file itself"
    if re.search(r"^(Syntax|Indentation|Tab)Error", text, re.MULTILINE):
        runtime = "" if "(node:internal/" in text else f"; it is run with Python {python_version}"
        yield f"correct the line that is shown{runtime}"
    if re.search(_PICKLED_FROM_MAIN, text):
        yield (
            "the class was pickled from a script: define it in a module of the player's folder, "
            "import it from there and pickle it again, or save plain data"
        )
    if "No module named 'google" in text and "colab" in text:
        yield "remove the lines that work only in Colab, and hand in any data files with it"
    if library := re.search(r"No module named '(\w+)", text):
        if _was_left_behind(submission, f"{library[1]}.py", f"{library[1]}/__init__.py"):
            yield as_a_folder
        yield (
            f"if {library[1]} is a library, have it installed beside bj-bench; if it is your own, "
            "submit a folder that holds it"
        )
    if file := re.search(_MISSING_FILE, text):
        name = PureWindowsPath(file[1] or file[2]).name
        for own in submission.copy.rglob("*"):
            if own.name.lower() == name.lower():
                yield (
                    f"the entry has {own.relative_to(submission.copy)}; open it by a path that is "
                    "relative to the player's code, in the same letter case"
                )
        if _was_left_behind(submission, name):
            yield as_a_folder
        yield "submit a folder that holds this file, and open it by a relative path"
    if re.search(_STARTS_A_PROCESS, text) and re.search(f"{_REFUSED}|{_ABSENT}", text):
        yield "players cannot start processes, so do this work in one, or beforehand"
    if re.search(_USES_THE_NETWORK, text) and re.search(f"{_REFUSED}|gaierror|name resol", text):
        yield "players cannot use the network, so put what it needs in its folder"
    if re.search("Permission denied|PermissionError: .*: '", text):
        yield (
            "players can read their own files, and can write only new ones, in the working "
            "directory, the home folder or the temporary folder"
        )


def presented_notes(lines: Iterable[str], submission: Submission) -> tuple[str, ...]:
    """Make the notes from a player's process fit to show, as it could have written them itself."""
    known = map(submission.with_original_paths, islice(lines, _MOST_NOTES))
    return tuple(printable(line[:MAX_MESSAGE]) for line in known)
