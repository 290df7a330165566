"""Which of a notebook's statements its player depends on. Any other may fail, and do no harm."""

import ast
import builtins
import re
from collections.abc import Iterator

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
        self._cells = [_statements(cell) for cell in cells]
        statements = [each for cell in self._cells for each in cell]
        valid = "\n".join(filter(parsed, cells))
        readers = [_READS_THE_DECK.search(ast.dump(each)) for each in statements if is_program]
        self._flow = Dataflow(statements)
        self._effects = {each: self._flow.effects(each) for each in statements}
        defined = {name for each in self._effects.values() for name in each.sets}
        asked = set() if is_program else _ASKED
        if not is_program and defined.isdisjoint(PLAYER_NAMES):
            asked = asked | {each.partition(".")[0] for each in candidates(valid)}
        self._playing = {*self._on_the_deck(readers)} if is_program else set()

        read = (self._flow.with_code(each.reads) for each in self._effects.values())
        # The names that are read, or asked for, and that no cell sets.
        self.undefined = asked.union(*read) - defined - {*dir(builtins)}
        if not defined.isdisjoint(PLAYER_NAMES):
            self.undefined -= _ASKED
        self._needed = {*self._backwards(self._flow.with_code(asked))}

    def lines(self, cell: int) -> list[int]:
        """Return the first line of each needed statement of a cell, counting cells from 0."""
        return [each.lineno for each in self._cells[cell] if each in self._needed]

    def _backwards(self, wanted: set[str]) -> Iterator[ast.stmt]:
        values = self._flow.values(wanted)
        for statement, (reads, sets, changes) in reversed(self._effects.items()):
            if (
                statement in self._playing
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

    def _on_the_deck(self, readers: list[re.Match[str] | None]) -> Iterator[ast.stmt]:
        """Yield the statements of a whole program that depend on its deck, and draw no plot."""
        from_the_deck: set[str] = set()
        for (statement, effects), reader in zip(self._effects.items(), readers, strict=True):
            reads = self._flow.with_code(effects.reads)
            if reader or reads & from_the_deck or not any(readers):
                from_the_deck |= effects.sets | effects.changes
                plots = any(self._flow.libraries.get(name) in PLOTTING for name in reads)
                if "print" in reads or not plots:
                    yield statement


def _statements(cell: str) -> list[ast.stmt]:
    """Parse a cell. One that is not Python is taken to do whatever it seems to."""
    if tree := parsed(cell):
        return tree.body
    lines = [f"{first or second} += 1" for first, second in _SEEMS_TO_SET.findall(cell)]
    lines += [f"{name}({arguments})" for name, arguments in _SEEMS_TO_CALL.findall(cell)]
    return [each for line in dict.fromkeys(lines) if (tree := parsed(line)) for each in tree.body]


def _always_set_by(statement: ast.stmt) -> set[str]:
    """Return the names whose earlier values no longer matter after a statement."""
    nodes: list[ast.AST] = [statement, *getattr(statement, "targets", [])]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        nodes += statement.names
    return {name for node in nodes for name in bound_by(node)}
