"""The seat of a language model. It passes each question to whatever the model is connected to."""

import numpy as np

from bj_bench.engine.actions import CODES, DECLINE
from bj_bench.engine.rules import CHIP
from bj_bench.engine.turn import Turn
from bj_bench.engine.view import views
from bj_bench.players import basic

from ..entrants.model import Model, Question
from ..runtime.protocol import FaultCause
from .seat import Answers, Seat, SeatContext


def plain_move(question: Question) -> int:
    """Answer for a model that is not asked, by basic strategy, flat bets and no insurance."""
    if question.kind == "decide":
        return CODES[basic.decide(question.view)]
    return CHIP if question.kind == "bet" else DECLINE


class ModelSeat(Seat):
    def __init__(self, model: Model, context: SeatContext) -> None:
        super().__init__(context)
        assert model.answer is not None, "a model is played through a ModelRunner"
        self._answer, self._asks = model.answer, model.asks

    def ask(self, turn: Turn) -> Answers:
        batch, moves = self._context.batch, list[int]()
        for game, view in zip(turn.game_indexes(), views(batch, turn), strict=True):
            question = Question(batch.first_deck + game, view)
            answer = self._answer(question) if question.kind in self._asks else plain_move(question)
            if isinstance(answer, FaultCause):
                return Answers(np.array(moves, np.int32), answer)
            moves.append(answer)
        return Answers(np.array(moves, np.int32))
