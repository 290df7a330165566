"""How many calls a model will need."""

from bj_bench.engine.actions import CODES, DECLINE
from bj_bench.engine.rules import CHIP
from bj_bench.players import basic

from ..entrants.model import Question
from ..jobs.job import Job
from .games import answered_by


def calls_for_each_deck(job: Job) -> float:
    """Count the questions that a model would be asked in a job, if it played basic strategy."""
    asked = []

    def answer(question: Question) -> int:
        asked.append(question.deck)
        if question.view.actions:
            return CODES[basic.decide(question.view)]
        return DECLINE if question.view.hand else CHIP

    answered_by(job, answer)()
    return len(asked) / len(job.decks)
