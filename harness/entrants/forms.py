"""Telling the form of an entry from its name."""

from pathlib import Path

from .submission import own_name

ENTRY_POINTS = ("__init__.py", "player.py")
YAML_ENDINGS = (".yaml", ".yml")
CHART_HEADING = "'hand,2,3,4,5,6,7,8,9,10,A'"
_PYTHON_FROM_NOTEPAD, _YAML_FROM_NOTEPAD = ".py.txt", ".yaml.txt"
_REMEDIES = {
    (".rar", ".7z", ".tar", ".gz", ".tgz"): "pack it as a .zip",
    (".xls", ".xlsm", ".ods", ".numbers"): "save a chart as .xlsx or as CSV",
    (".json",): f"save a chart as CSV, with a first row such as {CHART_HEADING}",
    YAML_ENDINGS: "a counting system needs the key `tags`",
    (".c", ".cc", ".cpp", ".h", ".hpp", ".rs", ".java", ".class"): "it needs a main function",
    (".js",): "a program must read its input",
    (".go",): "compile it first",
    (".exe",): "a Windows program cannot run here, so hand in its source",
    (".txt", ""): "if it is Python, give it a name that ends in .py or .ipynb; if it is a chart, "
    f"give it a first row such as {CHART_HEADING}",
}


def is_passed_over(path: Path) -> bool:
    """Tell whether a path is clutter among entries: a hidden file, a cache or Markdown."""
    name = own_name(path)
    is_prose = name.lower().endswith(".md") and not path.is_dir()
    return is_prose or name.startswith(".") or name in ("__MACOSX", "__pycache__")


def is_python(path: Path) -> bool:
    return _is_file(path, ".py", _PYTHON_FROM_NOTEPAD)


def is_notebook(path: Path) -> bool:
    return _is_file(path, ".ipynb")


def is_yaml(path: Path) -> bool:
    return _is_file(path, *YAML_ENDINGS, _YAML_FROM_NOTEPAD)


def is_zip(path: Path) -> bool:
    return _is_file(path, ".zip")


def is_package(path: Path) -> bool:
    return path.is_dir() and any((path / name).is_file() for name in ENTRY_POINTS)


def only_thing_in(folder: Path) -> Path | None:
    inside = [each for each in folder.iterdir() if not is_passed_over(each)]
    return inside[0] if len(inside) == 1 and not inside[0].is_symlink() else None


def remedy_for(file: Path) -> str | None:
    """Advise how to turn a file of an unsupported form into an entry."""
    return next((text for forms, text in _REMEDIES.items() if file.suffix.lower() in forms), None)


def default_name(path: Path) -> str:
    if _is_file(path, _PYTHON_FROM_NOTEPAD, _YAML_FROM_NOTEPAD):
        return Path(path.stem).stem
    return own_name(path) if path.is_dir() else path.stem


def _is_file(path: Path, *endings: str) -> bool:
    return path.name.lower().endswith(endings) and path.is_file()
