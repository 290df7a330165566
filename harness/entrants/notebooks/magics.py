"""A cell as Python. IPython finds its magics, and each is then replaced by what it does."""

import ast
import re
import shlex
import warnings
from contextlib import suppress
from textwrap import dedent

from ...runtime.candidates import parsed

# These only show something, or set up the session or its libraries.
_WITHOUT_EFFECT = re.compile(
    r"(?:%|%%|!)(?:(?:python[\d.]* -m |uv )?(?:pip3?|conda|mamba|apt|apt-get)\b.*"
    r"|(?:matplotlib|(?:re)?load_ext|autoreload|aimport|config|precision|pinfo2?|psearch|pdoc"
    r"|who|whos|who_ls|history|lsmagic|xmode|clear|html|HTML|markdown|latex|svg|js|javascript"
    r"|pwd|ls|ll|dir|cat|head|tail|echo|which|nvidia-smi|python[\d.]* (?:-V|--version))"
    r"(?: [^>;&|]*)?|env|cd|time)"
)
_A_COMMAND = re.compile(r"\w+(?:$| ++(?![=(\[,:]|\.\w|\S{1,2}=))")  # and not a use of a variable
_WITHOUT_PERCENT = re.compile(r"(?:cd|env|run|time|timeit|mkdir) ")
_INSTALLS = re.compile(r"^([ \t]*)(?=(?:pip|conda) install )", re.MULTILINE)
_CALL = re.compile(
    r"^(?P<lead>.*?)(?P<call>get_ipython\(\)\.(?:run_line_magic|run_cell_magic|magic|system"
    r"|getoutput|show_usage)\(.*\))$",
    re.MULTILINE,
)
_OPTIONS = re.compile(r"(?:(?:-[lsTD] +\S+|-[qr]|--no-raise-error) +)*")
_MOST_NESTED = 5


def as_python(cell: str, number: int, written: dict[str, str], depth: int = 0) -> str:
    """Translate a cell, keeping its line numbers. Add any files that it writes to `written`."""
    line = cell.strip()
    if "\n" not in line and _A_COMMAND.match(line):  # a cell of one line needs no percent sign
        if _WITHOUT_EFFECT.fullmatch(f"%{line}"):
            return ""
        if _WITHOUT_PERCENT.match(line) and not parsed(line):
            cell = f"%{line}"
    if depth > _MOST_NESTED or (parsed(cell) and "get_ipython" not in cell):
        return cell

    def replaced(found: re.Match[str]) -> str:
        match parsed(found["call"]):
            case ast.Module([ast.Expr(ast.Call(ast.Attribute(attr=method), arguments))]):
                texts = [each.value for each in arguments if isinstance(each, ast.Constant)]
                if len(texts) == len(arguments):
                    return found["lead"] + meaning(method, found["lead"], *map(str, texts))
        return found[0]

    def meaning(method: str, lead: str, name: str = "", rest: str = "", body: str = "") -> str:
        is_assigned = lead.rstrip().endswith("=")
        mark = {"run_cell_magic": "%%", "system": "!", "getoutput": "!"}.get(method, "%")
        command = f"{mark}{name} {rest}".strip()
        if mark == "%%" and name in ("time", "capture", "prun"):
            first = "get_ipython().capture()" if name == "capture" else ""
            return f"{first}\n" + as_python(body, number, written, depth + 1)
        if mark == "%" and name in ("time", "prun") and rest.strip():
            statement = _OPTIONS.sub("", rest.strip(), count=1)
            return as_python(statement, number, written, depth + 1).strip() or "pass"
        if not is_assigned and (not name or _WITHOUT_EFFECT.fullmatch(command)):
            return "pass"
        with suppress(ValueError):  # of a quote that is not closed
            if not (is_assigned or name.startswith("%")) and (
                code := _on_files(command, body, number, written)
            ):
                return code
        return f"get_ipython().leave_out({repr(command[:60])!r}, is_assigned={is_assigned})"

    blank_lines = "\n" * cell[: len(cell) - len(cell.lstrip())].count("\n")
    return blank_lines + _CALL.sub(replaced, _transformed(cell))


def _transformed(cell: str) -> str:
    """Let IPython rewrite its own syntax. That is work on text alone, and runs nothing."""
    if parsed(plain := dedent(cell).lstrip("\n")):
        return plain
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    if not cell.lstrip().startswith("%%"):
        cell = _INSTALLS.sub(r"\1%", cell)
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(TransformerManager().transform_cell(cell))  # type: ignore[no-untyped-call]
    except Exception:  # IPython too treats any such error as the cell's own
        return plain


def _on_files(command: str, body: str, number: int, written: dict[str, str]) -> str | None:
    """Translate a magic that works on files, folders or the environment."""
    name, *words = shlex.split(command)
    options = [word for word in words if word.startswith("-")]
    os = "__import__('os')"
    match name, [word for word in words if word not in options]:
        case ("%%python" | "%%python3", []):  # its names are its own, as a module's are
            return _on_files(f"%%writefile cell_{number}.py", body, number, written)
        case ("%%writefile" | "%%file", [file]):
            written[file] = (written.get(file, "") if options else "") + body
            return f"get_ipython().write_file({file!r}, {body!r}, append={bool(options)})"
        case ("%run", [file, *_]) if options in ([], ["-i"]):
            arguments = ", ".join(map(repr, words[words.index(file) :]))
            return f"get_ipython().run_file({arguments}, shares_names={bool(options)})"
        case ("%mkdir" | "!mkdir", [folder]):
            return f"{os}.makedirs({folder!r}, exist_ok=True)"
        case ("%cd", [folder]) if not folder.startswith(("/", "~")) and ":" not in folder:
            return f"if {os}.path.isdir({folder!r}): {os}.chdir({folder!r})"
        case ("%env" | "%set_env", _) if not {"$", "{"} & {*command}:
            if setting := re.fullmatch(r"\S+ +(\w+) *[= ] *(.*)", command):
                return f"{os}.environ[{setting[1]!r}] = {setting[2]!r}"
    return None
