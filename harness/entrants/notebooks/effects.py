"""What a notebook's statements read, set and change, as far as their text shows.

A call is taken to change what it is given, unless it is known not to.
"""

import ast
import builtins
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ...runtime.protocol import PLAYER_NAMES, QUESTIONS

ANYTHING = "*"  # what `exec` or `%run` may set
_ITEMS = "[]"  # after a name, it stands for whatever has been put in that value
PLOTTING = {"matplotlib", "pylab", "seaborn", "plotly", "altair", "bokeh", "mpl_toolkits"}
_LIBRARIES = {*PLOTTING, *sys.stdlib_module_names, "IPython", "bj_bench", "numpy", "pandas"}
_LIBRARIES |= {"scipy", "tabulate", "tqdm", "rich", "ipywidgets"}
_CUSTOMARY = {"plt": "matplotlib", "sns": "seaborn", "np": "numpy", "pd": "pandas"}

_SET_ANYTHING = {"exec", "globals", "locals", "vars", "run_file", "__import__"}
_CHANGE_AN_ARGUMENT = {"setattr", "delattr", "next", "shuffle", "copyto", "put", "place", "at"}
_CHANGE_AN_ARGUMENT |= {"putmask", "fill_diagonal", "heappush", "heappop", "heapify", "insort"}
_CHANGE_AN_ARGUMENT |= {"setitem", "reload", "map", "Thread", "partial"}
_STORE = {"append", "extend", "insert", "add", "update", "setdefault"}
_ONLY_LOOK = {"items", "keys", "values", "get", "copy", "index", "count", "format", "join", "split"}
_ONLY_LOOK |= {"sum", "mean", "min", "max", "argmax", "std", "round", "reshape", "astype", "tolist"}
_ONLY_LOOK |= {"plot", "hist", "head", "describe", "to_csv", "lower", "upper", "strip", "predict"}
_ONLY_LOOK |= {"display", "write", "save", *PLAYER_NAMES, *QUESTIONS}  # a trial of the player

_SHOWS = re.compile(r"plot|show|draw|print|visuali|render|display")
_MOST_STEPS = 2_000_000  # about a second

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Graph = Mapping[str, set[str]]


class Effects(NamedTuple):
    reads: set[str]
    sets: set[str]  # the names that it may bind
    changes: set[str]  # the names of the values that it may alter


class Dataflow:
    """All the statements of a notebook. Their local names are rewritten, to be unique."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        self.libraries = dict(_CUSTOMARY)  # for each imported name, its package
        self._functions: dict[str, list[_Function]] = defaultdict(list)  # methods too
        self._bodies: dict[str, set[str]] = defaultdict(set)  # the names that each one reads
        self._part_of: dict[str, set[str]] = defaultdict(set)  # values that a name may lie within
        self._holds: dict[str, set[str]] = defaultdict(set)  # values that it may lead to
        self._changeable: set[str] = set()
        self._of_calls: dict[str, Effects] = {}
        self._steps = 0
        for statement in statements:
            _rename_locals(statement, {})
        nodes = [node for statement in statements for node in ast.walk(statement)]
        for node in nodes:
            self._add_definition(node)
        for node in nodes:
            self._add_assignment(node)

    def with_code(self, names: Iterable[str]) -> set[str]:
        """Add the names that are read by any function that these names lead to."""
        names = {*names}
        return names.union(
            *(self._bodies.get(each, ()) for each in self._reach(names, self._holds))
        )

    def values(self, names: Iterable[str]) -> set[str]:
        """Return the names of all the values that can be altered, and that these lead to."""
        return self._reach(names, self._holds) & self._changeable

    def effects(self, *statements: ast.stmt) -> Effects:
        found = Effects(set(), set(), set())
        for node in (node for statement in statements for node in _run_at_once(statement)):
            match node:
                case ast.Name(name, ast.Load()):
                    found.reads.add(name)
                case (
                    ast.Attribute(ctx=ast.Store() | ast.Del())
                    | ast.Subscript(ctx=ast.Store() | ast.Del())
                ):
                    found.changes.update(self._within(node.value))
                    self._changeable.update(self._sources(node))
                case ast.AugAssign(target):
                    found.reads.update(self._sources(target))
                    found.changes.update(self._within(getattr(target, "value", target)))
                case ast.Call():
                    self._add_call(node, found)
            found.sets.update(bound_by(node))
        return found

    def _add_call(self, call: ast.Call, found: Effects) -> None:
        name = _called(call)
        given = [*call.args, *(each.value for each in call.keywords)]
        receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
        origins = self._reach(self._sources(call.func), self._part_of)
        is_library = any(self.libraries.get(each) in _LIBRARIES for each in origins)
        changed = [each.value for each in call.keywords if each.arg == "out"]
        # A function that is passed on, or that has another name, may be called too.
        passed = {each.id for each in given if isinstance(each, ast.Name)}
        for function in ({name} | origins | passed) & self._functions.keys() - _ONLY_LOOK:
            inner = self._effects_of_calling(function)
            found.sets.update(inner.sets)
            found.changes.update(inner.changes)
            if inner.changes & self._parameters(function):
                changed += receiver + given
        if name in _SET_ANYTHING and not (name == "vars" and given):
            found.sets.add(ANYTHING)
        elif name in _CHANGE_AN_ARGUMENT:
            changed += given
        elif name in _ONLY_LOOK or (name in self._functions and not is_library):
            pass
        elif is_library:
            changed += [each for each in receiver if not self._is_library_name(each)]
        elif name in _STORE:
            changed += receiver
        elif not _SHOWS.match(name) and (receiver or not hasattr(builtins, name)):
            changed += [call.func, *given]
        found.changes.update(*map(self._within, changed))

    def _effects_of_calling(self, name: str) -> Effects:
        if name not in self._of_calls:
            self._of_calls[name] = Effects(set(), set(), set())  # ends a recursion
            bodies = (line for function in self._functions[name] for line in function.body)
            self._of_calls[name] = self.effects(*bodies)
        return self._of_calls[name]

    def _parameters(self, name: str) -> set[str]:
        """Return a function's parameters, less the new `self` of a class that is called."""
        found: set[str] = set()
        for function in self._functions[name]:
            names = [each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)]
            found.update(names[function.name == "__init__" :])
        return found

    def _add_definition(self, node: ast.AST) -> None:
        match node:
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    package = (getattr(node, "module", None) or alias.name).partition(".")[0]
                    (name,) = bound_by(alias)
                    self.libraries[name] = package
                    if package not in _LIBRARIES:  # the entry's own module may have state
                        self._changeable.add(name)
                        self._part_of[name].add(f"import {package}")
                        self._holds[name].add(f"import {package}")
                        self._changeable.add(f"import {package}")
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self._functions[name].append(node)
                self._add_code(name, node)
            case ast.ClassDef(name, body=body):
                self._add_code(name, node)
                methods = (each for each in body if isinstance(each, ast.FunctionDef))
                self._functions[name] += [each for each in methods if each.name == "__init__"]
                if any(isinstance(each, ast.Assign) and _may_change(each.value) for each in body):
                    self._changeable.add(name)
            case ast.Lambda():
                self._add_code(f"lambda {id(node)}", node)

    def _add_code(self, name: str, node: ast.AST) -> None:
        read = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        self._bodies[name] |= read
        self._holds[name] |= read

    def _add_assignment(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value)
            case (
                ast.AnnAssign(target, value=ast.expr() as value)
                | ast.NamedExpr(target, value)
                | ast.For(target, value)
                | ast.comprehension(target, value)
                | ast.withitem(value, ast.expr() as target)
            ):
                self._assign(target, value, is_a_part=hasattr(node, "iter"))
            case ast.Call(ast.Attribute(receiver, method), arguments) if method in _STORE:
                for name in self._sources(receiver):
                    self._store(name, set().union(*map(self._sources, arguments)))
            case ast.FunctionDef(name):
                for each in ast.walk(node):
                    if isinstance(each, ast.Return) and each.value:
                        self._assign(ast.Name(f"{name}()"), each.value)
                for parameter, default in zip(
                    node.args.args[::-1], node.args.defaults[::-1], strict=False
                ):
                    self._assign(ast.Name(parameter.arg), default)

    def _assign(self, target: ast.expr, value: ast.expr, *, is_a_part: bool = False) -> None:
        sources = self._sources(value)
        is_new = isinstance(value, ast.List | ast.Dict | ast.Set | _Comprehension)
        if is_a_part or isinstance(target, ast.Tuple | ast.List):
            sources, is_new = _with_items(sources), False
        for name in self._sources(target):
            is_stored = isinstance(target, ast.Attribute | ast.Subscript)
            self._store(name, sources if is_new or is_stored else _with_items(sources))
            if not (is_new or is_stored):
                self._part_of[name] |= sources
            if is_stored or _may_change(value):
                self._changeable.add(name)

    def _store(self, name: str, items: set[str]) -> None:
        self._holds[name] |= items
        self._part_of[name.removesuffix(_ITEMS) + _ITEMS] |= items

    def _sources(self, node: ast.AST) -> set[str]:
        """Return the names of the values that an expression's result may be, or may hold."""
        parts: Iterable[ast.AST] = ast.iter_child_nodes(node)
        match node:
            case ast.Name(name):
                return {name}
            case ast.Lambda():
                return {f"lambda {id(node)}"}
            case ast.BinOp() | ast.UnaryOp() | ast.Compare() | ast.JoinedStr():
                return set()
            case ast.Attribute(value) | ast.Subscript(value):
                return _with_items(self._sources(value))
            case ast.ListComp(item) | ast.GeneratorExp(item) | ast.DictComp(value=item):
                parts = [item]
            case ast.Call(function) if self._is_library_name(function) and _copies(node):
                parts = [function]
            case ast.Call(ast.Name(name), arguments) if self._is_function(name):
                return {f"{name}()"}.union(*map(self._sources, arguments))
        return set().union(*map(self._sources, parts))

    def _within(self, node: ast.AST) -> set[str]:
        return self._reach(self._sources(node), self._part_of)

    def _reach(self, names: Iterable[str], graph: _Graph) -> set[str]:
        found, pending = set(), [*names]
        while pending:
            if (name := pending.pop()) not in found:
                found.add(name)
                pending += graph.get(name, ())
                self._steps += 1 + len(graph.get(name, ()))
        if self._steps > _MOST_STEPS:
            raise RecursionError("the statements are too tangled to follow")
        return found

    def _is_function(self, name: str) -> bool:
        return any(each.name == name for each in self._functions.get(name, ()))

    def _is_library_name(self, node: ast.AST) -> bool:
        while isinstance(node, ast.Attribute):
            node = node.value
        return isinstance(node, ast.Name) and self.libraries.get(node.id) in _LIBRARIES


def bound_by(node: ast.AST) -> list[str]:
    """Return the name that one node of a syntax tree binds, if any."""
    match node:
        case ast.alias(name, other):
            return [other or name.partition(".")[0].replace("*", "import *")]
        case (
            ast.Name(name, ast.Store() | ast.Del())
            | ast.FunctionDef(name)
            | ast.AsyncFunctionDef(name)
            | ast.ClassDef(name)
            | ast.MatchAs(name=str(name))
        ):
            return [name]
    return []


def _with_items(names: set[str]) -> set[str]:
    return names | {name.removesuffix(_ITEMS) + _ITEMS for name in names}


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def _copies(call: ast.Call) -> bool:
    return _called(call) not in ("partial", "defaultdict", "asarray", "tqdm", "SimpleNamespace")


def _may_change(value: ast.expr) -> bool:
    return not isinstance(value, ast.Constant | ast.UnaryOp | ast.JoinedStr | ast.Lambda)


def _run_at_once(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a syntax tree, but not into the bodies of the functions that it defines."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, _Function):
            pending += [*node.decorator_list, node.args]
        else:
            pending += ast.iter_child_nodes(node)


def _rename_locals(node: ast.AST, renamed: dict[str, str]) -> None:
    """Give the variables of each function and comprehension names that no others have."""
    own: set[str] = set()
    if isinstance(node, _Function | ast.Lambda):
        body = node.body if isinstance(node.body, list) else [node.body]
        inside = [each for line in body for each in _run_at_once(line)]
        own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        own.update(*(bound_by(each) for each in inside if isinstance(each, ast.Name)))
        shared = (each.names for each in inside if isinstance(each, ast.Global | ast.Nonlocal))
        own.difference_update(*shared)
        for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
            _rename_locals(default, renamed)
    elif isinstance(node, _Comprehension):
        own.update(*(bound_by(each) for loop in node.generators for each in ast.walk(loop.target)))
    elif isinstance(node, ast.Name):
        node.id = renamed.get(node.id, node.id)
    elif isinstance(node, ast.arg):
        node.arg = renamed.get(node.arg, node.arg)
    if own:
        renamed = renamed | {name: f"{name} {id(node)}" for name in own}
    for child in ast.iter_child_nodes(node):
        if child not in getattr(node, "defaults", ()):
            _rename_locals(child, renamed)
