"""Commands as a person would type them, in their own shell."""

import re
import shlex
import sys
from collections.abc import Sequence
from functools import cache

_PLAIN = re.compile(r"(?!-.*\.)[\w./\\:+-]+", re.ASCII)  # PowerShell splits an option at a dot


def command_line(words: Sequence[str]) -> str:
    quoting = {"cmd": for_cmd, "powershell": for_powershell, "pwsh": for_powershell}
    return quoting.get(_shell(), shlex.join)(words)


def split_command(line: str) -> list[str]:
    """Split a command into words. On Windows a backslash separates folders, and is no escape."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if sys.platform == "win32" else "\\"
    return [*lexer]


def for_powershell(words: Sequence[str]) -> str:
    def quoted(word: str) -> str:
        doubled = re.sub("(['\u2018-\u201b])", r"\1\1", word)  # curly quotes end a string too
        return word if _PLAIN.fullmatch(word) else f"'{doubled}'"

    line = " ".join(map(quoted, words))
    return f"& {line}" if line.startswith("'") else line


def for_cmd(words: Sequence[str]) -> str:
    def quoted(word: str) -> str:
        # Within quotes only % keeps its meaning, and backslashes before a quote must be doubled.
        parts = (re.sub(r"(\\+)$", r"\1\1", part.replace('"', '""')) for part in word.split("%"))
        return word if _PLAIN.fullmatch(word) else "^%".join(f'"{part}"' for part in parts)

    return " ".join(map(quoted, words))


@cache
def _shell() -> str:
    if sys.platform != "win32":
        return "sh"
    import shellingham

    try:
        return str(shellingham.detect_shell()[0])
    except shellingham.ShellDetectionFailure:
        return "powershell"
