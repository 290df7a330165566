"""Which of a notebook's statements its player depends on. Any other may fail, and do no harm."""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress

from ...runtime.candidates import candidates, parsed
from ...runtime.protocol import PLAYER_NAMES, QUESTIONS
from .effects import ANYTHING, PLOTTING, Dataflow, bound_by

_ASKED = {*PLAYER_NAMES, *QUESTIONS, *(f"{each}_batch" for each in QUESTIONS)}
_READS_THE_DECK = re.compile(r"\b(?:argv|parse_args|parse_known_args)\b")
# What a line that is not valid Python seems to define, assign to or call a method of.
_SEEMS_TO_SET = re.compile(
    r"\b(?:def|class|import|as|for) +(\w+)|\b(\w+)(?= *(?:[-+*/|]?=(?!=)|[\[.]|,[\w, ]{0,80}=))"
)
_SEEMS_TO_CALL = re.compile(r"\b(\w+)\(([\w, ]{0,80})")


class Needs:
    """Works backwards from the player, through what each statement reads, sets and changes."""

    def __init__(self, cells: list[str], *, is_program: bool) -> None:
        self.undefined: set[str] = set()  # the names that are read, and that no cell sets
        self._sources, self._trees = cells, [*map(parsed, cells)]
        self._cells = [
            _without_data(tree.body) if tree else _guessed(cell)
            for cell, tree in zip(cells, self._trees, strict=True)
        ]
        statements = [each for cell in self._cells for each in cell]
        try:
            self._needed = self._follow(statements, is_program=is_program)
        except RecursionError:
            self._needed = {*statements}

    def lines(self, cell: int) -> list[int]:
        """Return the first line of each needed statement of a cell, counting cells from 0."""
        lines = [each.lineno for each in self._cells[cell] if each in self._needed]
        if lines and not self._trees[cell]:  # the sandbox's Python may be newer, and understand it
            return [*range(1, self._sources[cell].count("\n") + 2)]
        return lines

    def _follow(self, statements: list[ast.stmt], *, is_program: bool) -> set[ast.stmt]:
        self._flow = Dataflow(statements)
        self._effects = {each: self._flow.effects(each) for each in statements}
        defined = {name for each in self._effects.values() for name in each.sets}
        has_a_player = not defined.isdisjoint(PLAYER_NAMES)
        asked = set() if is_program else {*_ASKED}
        if not (is_program or has_a_player):
            valid = "\n".join(compress(self._sources, self._trees))
            asked |= {each.partition(".")[0] for each in candidates(valid)}
        read = self._flow.with_code(name for each in self._effects.values() for name in each.reads)
        self.undefined = (read if has_a_player else read | asked) - defined - {*dir(builtins)}
        playing = {*self._on_the_deck()} if is_program else set()
        return {*self._backwards(self._flow.with_code(asked), playing)}

    def _backwards(self, wanted: set[str], playing: set[ast.stmt]) -> Iterator[ast.stmt]:
        values = self._flow.values(wanted)
        for statement, (reads, sets, changes) in reversed(self._effects.items()):
            if (
                statement in playing
                or sets & wanted
                or changes & values
                or ANYTHING in sets
                or ("import *" in sets and self._may_come_from_a_star(statement, wanted))
            ):
                yield statement
                is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
                wanted -= _always_set_by(statement)
                wanted |= reads if is_definition else self._flow.with_code(reads)
                values |= self._flow.values(reads)

    def _may_come_from_a_star(self, statement: ast.stmt, wanted: set[str]) -> bool:
        if (getattr(statement, "module", None) or "").partition(".")[0] not in PLOTTING:
            return True
        return any(name.isidentifier() for name in wanted & self.undefined)

    def _on_the_deck(self) -> Iterator[ast.stmt]:
        """Yield the statements of a whole program that depend on its deck, and draw no plot."""
        from_the_deck: set[str] = set()
        readers = {each for each in self._effects if _READS_THE_DECK.search(ast.dump(each))}
        for statement, effects in self._effects.items():
            reads = self._flow.with_code(effects.reads)
            if statement in readers or reads & from_the_deck or not readers:
                from_the_deck |= effects.sets | effects.changes
                plots = any(self._flow.libraries.get(name) in PLOTTING for name in reads)
                if "print" in reads or not plots:
                    yield statement


def _without_data(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Empty the tables that hold only constants, as a pasted one may be very long."""
    for each in statements:
        if isinstance(each, ast.Assign) and isinstance(each.value, ast.Dict | ast.List):
            with suppress(ValueError, TypeError, RecursionError):
                ast.literal_eval(each.value)
                each.value = ast.List([])
    return statements


def _guessed(cell: str) -> list[ast.stmt]:
    """Write statements that do whatever a cell that is not valid Python seems to do."""
    lines = [f"{first or second} += 1" for first, second in _SEEMS_TO_SET.findall(cell)]
    lines += [f"{name}({arguments})" for name, arguments in _SEEMS_TO_CALL.findall(cell)]
    return [each for line in dict.fromkeys(lines) if (tree := parsed(line)) for each in tree.body]


def _always_set_by(statement: ast.stmt) -> set[str]:
    """Return the names whose earlier values no longer matter after a statement."""
    nodes: list[ast.AST] = [statement, *getattr(statement, "targets", [])]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        nodes += statement.names
    return {name for node in nodes for name in bound_by(node)}
