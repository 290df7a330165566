"""How many calls a model will need."""

from ..entrants.model import Question
from ..jobs.job import Job
from ..seats.model import plain_move
from .games import answered_by


def calls_for_each_deck(job: Job) -> float:
    """Count the questions that a model would be asked in a job, if it played basic strategy."""
    asked = []

    def answer(question: Question) -> int:
        asked.append(question.deck)
        return plain_move(question)

    answered_by(job, answer)()
    return len(asked) / len(job.decks)
