"""The languages other than Python whose source is an entry, and reading that source as text."""

import re
from pathlib import Path

from bj_bench.engine import InputError
from bj_bench.engine.textfile import read_text

CMAKE_LISTS = "CMakeLists.txt"
LANGUAGES = {
    ".c": "C",
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++"), "C++"),
    ".java": "Java",
    **dict.fromkeys((".class", ".jar"), "compiled Java"),
    ".rs": "Rust",
    **dict.fromkeys((".js", ".mjs", ".cjs"), "JavaScript"),
}
HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".tpp")
_JAVA_MAIN = b"\x01\x00\x04main"  # among the constants of a class file
MAX_SOURCE_MB = 16
STRING = r'"(?:\\.|[^"\\\n])*+"?' r"|'\\?.'"  # or a character

_C_MAIN = r"(?:\b(?:int|void|auto|signed|int32_t)\s+|^)main\s*\("
_MAINS = {
    "C": _C_MAIN,
    "C++": _C_MAIN,
    "Java": r"\bvoid\s+main\s*\(",
    "Rust": r"\bfn\s+main\s*\(",
    "JavaScript": r"\bprocess\.(?:stdin|argv)\b|\breadline\b|\breadFileSync\b",
}
_STRING_OR_COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TEST = re.compile(
    r"(?<![A-Za-z])(?i:(?:unit_?)?test(?:s|er|ing)?)(?![a-z])|Test(?:s|er)?(?![a-z])"
)
_TEST_LIBRARY = re.compile(r'include *[<"](?:gtest|catch|doctest|boost/test)|import +org\.junit')
_GENERATED = ("CMakeFiles", "_deps", "node_modules")


def language_of(file: Path) -> str | None:
    return LANGUAGES.get(file.suffix.lower())


def is_source(path: Path) -> bool:
    return language_of(path) is not None and path.is_file()


def code_in(file: Path) -> str:
    """Return a file's text without its comments, or nothing if it is not text."""
    try:
        text = read_text(file, max_mb=MAX_SOURCE_MB, errors="replace")
    except InputError:
        return ""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", text)


def has_main(file: Path) -> bool:
    """Tell whether a program could start in this file."""
    if pattern := _MAINS.get(language_of(file) or ""):
        return bool(re.search(pattern, code_in(file), re.MULTILINE))
    return file.suffix.lower() == ".jar" or _JAVA_MAIN in file.read_bytes()


def is_named_as_a_test(name: str) -> bool:
    return bool(_TEST.search(name))


def uses_a_test_library(file: Path) -> bool:
    return bool(_TEST_LIBRARY.search(code_in(file)))


def is_generated(file: Path, folder: Path) -> bool:
    """Tell whether a file in this folder was left there by a build or a package manager."""
    return any(part in _GENERATED for part in file.relative_to(folder).parts)
