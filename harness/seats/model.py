"""The seat of a language model. It passes each question to whatever the model is connected to."""

import numpy as np

from bj_bench.engine.turn import Turn
from bj_bench.engine.view import views

from ..entrants.model import Model, Question
from ..runtime.protocol import FaultCause
from .seat import Answers, Seat, SeatContext


class ModelSeat(Seat):
    def __init__(self, model: Model, context: SeatContext) -> None:
        super().__init__(context)
        assert model.answer is not None, "a model is played through a ModelRunner"
        self._answer, self.questions = model.answer, model.asks

    def ask(self, turn: Turn) -> Answers:
        batch, moves = self._context.batch, list[int]()
        for game, view in zip(turn.game_indexes(), views(batch, turn), strict=True):
            answer = self._answer(Question(batch.first_deck + game, view, batch, turn))
            if isinstance(answer, FaultCause):
                return Answers(np.array(moves, np.int32), answer)
            moves.append(answer)
        return Answers(np.array(moves, np.int32))
