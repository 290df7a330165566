"""Finding a player that has another name than `decide` or `Player`."""

import ast
import re
import warnings
from collections.abc import Iterator
from types import ModuleType

from bj_bench.engine.text import some_of
from bj_bench.engine.view import View

from .exceptions import MisuseError
from .protocol import PLAYER_NAMES, QUESTIONS

_DECIDING = re.compile(
    r"decid|decision|choose|choice|act|move|play|strategy|policy|hit|agent|bot$", re.I
)
# True means hit, so the answers of `should_stand` or `is_soft` would be made-up moves.
_ANOTHER_QUESTION = re.compile(r"(?<!or)(?<!or_)(?:stand|stay|stick)|double|split|^(?:is|has|can)_")


def parsed(source: str) -> ast.Module | None:
    """Parse Python quietly, or return None if it is not valid."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def candidates(source: str) -> list[str]:
    """List what might be meant as the player, such as "choose" or "Agent.decide".

    One that another of them uses is taken for its helper, and left out.
    """
    methods: dict[str, list[str]] = {}  # of each class or instance
    found: dict[str, ast.stmt] = {}
    for statement in tree.body if (tree := parsed(source)) else []:
        match statement:
            case ast.FunctionDef(name) if _decides(statement):
                found[name] = statement
            case ast.ClassDef(name, bases):
                inherited = (methods.get(base.id, []) for base in bases if type(base) is ast.Name)
                methods[name] = _deciding_methods(statement) or next(filter(None, inherited), [])
                found |= {f"{name}.{method}": statement for method in methods[name]}
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(made_by))):
                found |= {f"{name}.{method}": statement for method in methods.get(made_by, [])}
    return _outermost(found)


def adopt_candidate(module: ModuleType, source: str) -> list[str]:
    """Make a module's only candidate its player, and return a note that says so."""
    found = [each for each in candidates(source) if hasattr(module, each.partition(".")[0])]
    lack = "neither a function decide nor a class Player with that method"
    if not found:
        return []
    if len(found) > 1:
        names = some_of(found)
        raise MisuseError("several_players", f"it has {lack}, and {names} might each be meant")
    name, _, method = found[0].partition(".")
    owner = getattr(module, name)
    if not method:
        vars(module)["decide"] = owner
    elif isinstance(owner, type):
        renamed = {} if method in PLAYER_NAMES else {"decide": getattr(owner, method)}
        vars(module)["Player"] = type(name, (owner,), renamed)
    else:  # a new instance would lack whatever this one has been taught
        asked = (each + ending for each in QUESTIONS for ending in ("", "_batch"))
        vars(module).update({each: getattr(owner, each) for each in asked if hasattr(owner, each)})
        if method not in PLAYER_NAMES:
            vars(module)["decide"] = getattr(owner, method)
    return [f"It has {lack}, so {found[0]} is played."]


def _deciding_methods(definition: ast.ClassDef) -> list[str]:
    methods = {each.name: each for each in definition.body if isinstance(each, ast.FunctionDef)}
    if named := [name for name in PLAYER_NAMES if name in methods]:
        return named[:1]
    return _outermost({name: each for name, each in methods.items() if _decides(each, given=1)})


def _decides(function: ast.FunctionDef, given: int = 0) -> bool:
    """Tell whether a function takes a view, after the `given` arguments, and returns a move."""
    parameters = [each.arg for each in function.args.posonlyargs + function.args.args][given:]
    if not parameters or len(parameters) - len(function.args.defaults) > 1:
        return False
    nodes = [*ast.walk(function)]
    read = {
        each.attr
        for each in nodes
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", None) == parameters[0]
    }
    takes_a_view = parameters[0] == "view" or any(hasattr(View, each) for each in read)
    if not takes_a_view or not any(isinstance(each, ast.Return) and each.value for each in nodes):
        return False
    words = {word.lower() for line in function.body for word in _words(line)}
    if function.name.startswith("_") or function.name in QUESTIONS:
        return False
    is_named_so = _DECIDING.search(function.name) and not _ANOTHER_QUESTION.search(function.name)
    return bool(is_named_so or words & {"hit", "stand"})


def _outermost(found: "dict[str, ast.stmt] | dict[str, ast.FunctionDef]") -> list[str]:
    used = set()
    for name, statement in found.items():
        used |= {*_words(statement)} - {name.partition(".")[0]}
    return [name for name in found if name.partition(".")[0] not in used]


def _words(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Name(word) | ast.Attribute(attr=word) | ast.Constant(str(word)):
                yield word
