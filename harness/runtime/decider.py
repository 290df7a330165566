"""Asking a player's module for its moves. Built-in and submitted players both come through here."""

import os
from collections.abc import Callable
from functools import partial
from numbers import Real
from types import ModuleType
from typing import Any, cast

from bj_bench.engine.actions import INSURANCE_ANSWERS, code_of
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.text import alternatives
from bj_bench.engine.turn import BatchInfo, Turn
from bj_bench.engine.view import View, views

from .exceptions import MisuseError
from .protocol import QUESTIONS, AnswerSheet


class Decider:
    """Asks a module's functions, or one instance of its `Player` class for each game.

    One more instance answers for all the games at once, if the class has methods for that.
    """

    def __init__(self, module: ModuleType, params: dict[str, Any], batch: BatchInfo) -> None:
        check_interface(module, params)
        self._module = module
        self._params = params
        self._batch = batch
        self._players: dict[int, Any] = {}
        spec = batch.rules.spec
        unasked = {"bet": not spec.has_bets, "insure": not spec.has_insurance}
        owners = {name: _owner(module, name) for name in QUESTIONS if not unasked.get(name)}
        owners = {name: owner for name, owner in owners.items() if _answers(owner, name)}
        self.questions = tuple(owners)  # the player must be asked no others
        self._methods = {
            name: self._method(owner, name) for name, owner in owners.items() if _has(owner, name)
        }
        owners = {name: owner for name, owner in owners.items() if _has(owner, f"{name}_batch")}
        self._batch_methods: dict[str, Callable[[Any], Any]] = {}
        if owners:
            from . import arrays

            self._answer_in_batches = arrays.answer_in_batches
            instance = module.Player(**params) if set(owners.values()) != {module} else None
            for name, owner in owners.items():
                answerer = module if owner is module else instance
                self._batch_methods[name] = getattr(answerer, f"{name}_batch")

    def reseed_for_each_position(self, seed: Callable[[bytes], None]) -> None:
        """Make global random numbers depend on the position, and not on the order of games."""

        def steadied(method: Callable[[View], Any], view: View) -> Any:
            seed(b"%d:%b" % (view._game, view._log))
            return method(view)

        self._methods = {name: partial(steadied, each) for name, each in self._methods.items()}

    def forget_games(self) -> None:
        self._players.clear()
        self._batch.forget_games()

    def answer(self, turn: Turn, sheet: AnswerSheet, *, one_by_one: bool = False) -> None:
        """Write a move for each waiting game, in order, until the player raises."""
        take = {
            "decide": self._take_decisions,
            "bet": self._take_bets,
            "insure": self._take_insurance,
        }[turn.question]
        if method := self._batch_methods.get(turn.question):
            fallback = take if turn.question in self._methods else None
            self._answer_in_batches(
                method, fallback, self._batch, turn, sheet, one_by_one=one_by_one
            )
        else:
            take(turn, sheet)

    def _take_decisions(self, turn: Turn, sheet: "AnswerSheet | memoryview") -> None:
        decide, codes = self._methods["decide"], self._batch.rules.spec.answers
        for view in views(self._batch, turn):
            answer = decide(view)
            try:
                sheet[view._position] = codes[answer]
            except (KeyError, TypeError):
                if (code := code_of(answer, codes)) is None:
                    refusal = f"answered {_shown(answer)}, not {alternatives(view.actions)}"
                    raise _wrong("decide", answer, refusal) from None
                sheet[view._position] = code

    def _take_insurance(self, turn: Turn, sheet: "AnswerSheet | memoryview") -> None:
        insure = self._methods["insure"]
        for view in views(self._batch, turn):
            if (code := code_of(answer := insure(view), INSURANCE_ANSWERS)) is None:
                refusal = f"answered {_shown(answer)} to insurance, not True or False"
                raise _wrong("insure", answer, refusal)
            sheet[view._position] = code

    def _take_bets(self, turn: Turn, sheet: "AnswerSheet | memoryview") -> None:
        """Write each bet that fits on the sheet. The table decides later whether it is legal."""
        place_bet = self._methods["bet"]
        with memoryview(sheet).cast("i") as bets:
            for position, view in enumerate(views(self._batch, turn)):
                bet = place_bet(view)
                amount = bet if type(bet) is int else _as_whole_number(bet)
                if not 0 < amount <= MAX_BET:
                    refusal = "more than max_bet" if amount > 0 else "not positive"
                    problem = f"bet {_shown(amount)}, which is {refusal}"
                    raise MisuseError("refused_bet", problem, refusal=refusal)
                bets[position] = amount

    def _method(self, owner: Any, name: str) -> Callable[[View], Any]:
        if owner is self._module:
            return getattr(owner, name)  # type: ignore[no-any-return]
        players = self._players

        def ask_its_instance(view: View) -> Any:
            if (player := players.get(game := view._columns.games[view._position])) is None:
                player = players[game] = self._module.Player(**_copied(self._params))
            return getattr(player, name)(view)

        return ask_its_instance


def _as_whole_number(bet: object) -> int:
    if isinstance(bet, bool) or not isinstance(bet, Real) or bet % 1:
        raise _wrong("bet", bet, f"bet {_shown(bet)}, not a whole number")
    return int(cast(float, bet))


def _wrong(question: str, answer: object, message: str) -> MisuseError:
    if question == "decide" and isinstance(answer, str):
        return MisuseError("refused_action", message, answer=str(answer))
    return MisuseError("no_answer" if answer is None else "bad_answer", message, question=question)


def is_player(module: ModuleType) -> bool:
    return has_player_class(module) or _answers(module, "decide")


def has_player_class(module: ModuleType) -> bool:
    return _answers(getattr(module, "Player", None), "decide")


def _owner(module: ModuleType, question: str) -> Any:
    """Return the class `Player` if it answers this question, and otherwise the module."""
    in_class = has_player_class(module) and _answers(module.Player, question)
    return module.Player if in_class else module


def _answers(owner: Any, question: str) -> bool:
    return _has(owner, question) or _has(owner, f"{question}_batch")


def _has(owner: Any, method: str) -> bool:
    return callable(getattr(owner, method, None))


def check_interface(module: ModuleType, params: dict[str, Any]) -> None:
    """Raise `MisuseError` unless the module is a player that takes these parameters."""
    if has_player_class(module):
        return
    if not _answers(module, "decide"):
        file = os.path.basename(getattr(module, "__file__", None) or "it")
        raise MisuseError(
            "no_player", f"{file} has neither a function decide nor a class Player with that method"
        )
    if params:
        raise MisuseError(
            "unwanted_params", "it is given params, but has no class Player to take them"
        )


def _copied(value: Any) -> Any:
    """Copy plain data deeply, so that one game cannot change the next game's parameters."""
    if isinstance(value, dict):
        return {key: _copied(item) for key, item in value.items()}
    return [_copied(item) for item in value] if isinstance(value, list) else value


def _shown(answer: object) -> str:
    """Quote an illegal answer, without a memory address that would differ from run to run."""
    if answer is None or isinstance(answer, str | bytes | int | float):
        return repr(answer)[:60]
    return f"an object of type {type(answer).__name__}"
