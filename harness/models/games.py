"""One model's games in one stage of a run.

Each of its threads plays one game at a time, and then takes the next deck, so a slow answer holds
up no other game. A job is then played again as a whole, from the answers that its games got.
"""

import threading
from concurrent.futures import CancelledError, Future
from dataclasses import replace
from queue import SimpleQueue
from typing import NamedTuple

from bj_bench.engine.rulesets.registry import rule_set
from bj_bench.engine.turn import BatchInfo

from ..core.calls import Call, position_id
from ..core.faults import Fault, disqualifying
from ..core.limits import Limits
from ..entrants.kinds import Player, Unplayable
from ..entrants.model import Answerer, Model, Question
from ..jobs.job import Job, JobResult
from ..runtime.protocol import FaultCause
from ..seats.model import plain_move
from .caller import CallBook, Caller, OutOfCallsError

# The scores leave out every deck after a disqualification, so nobody sees this.
_DISQUALIFIED = FaultCause("illegal", "disqualified", "was already disqualified")


class AnsweredGame(NamedTuple):
    answers: dict[str, int | FaultCause]  # by position
    calls: list[Call]


def answered_by(job: Job, answer: Answerer) -> Job:
    assert isinstance(job.entrant.player, Model)
    return _played_by(job, replace(job.entrant.player, answer=answer))


def _played_by(job: Job, player: Player) -> Job:
    return replace(job, entrant=replace(job.entrant, player=player))


class ModelGames:
    def __init__(self, caller: Caller, book: CallBook) -> None:
        self.failure: Exception | None = None  # which stops the run
        self._caller, self._book = caller, book
        self._flaw = book.prompter.flaw_in(caller.model)
        self._games: dict[int, Future[AnsweredGame]] = {}  # by deck
        self._queue: SimpleQueue[tuple[Job, Future[AnsweredGame]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._faults: list[Fault] = []
        self._last_deck = float("inf")  # that can count, by the faults so far
        self._lock = threading.Lock()

    def begin(self, job: Job) -> None:
        """Queue a job's games."""
        decks = job.decks.ready()
        for row in range(0 if self._flaw else len(decks)):
            deck, only = job.first_deck + row, decks.part(row, row + 1)
            self._games[deck] = future = Future[AnsweredGame]()
            alone = replace(job, decks=only, first_deck=deck)
            self._queue.put((alone, future))
            # Spare threads keep the slots full while others deal cards and fill in prompts.
            if len(self._threads) < self._caller.model.concurrency * 3 // 2:
                # An executor's threads would make Ctrl-C wait for every reply.
                self._threads.append(threading.Thread(target=self._serve, daemon=True))
                self._threads[-1].start()

    def futures(self, job: Job) -> list[Future[AnsweredGame]]:
        decks = range(job.first_deck, job.first_deck + len(job.decks))
        return [self._games[deck] for deck in decks if deck in self._games]

    def finish(self, job: Job) -> JobResult:
        """Play a job from its answers. Its games, and all earlier ones, must be over."""
        if self._flaw:
            return _played_by(job, Unplayable(self._flaw.message, ""))()
        decks = range(job.first_deck, job.first_deck + len(job.decks))
        games = {deck: self._games.pop(deck).result() for deck in decks if deck <= self._last_deck}

        def recall(question: Question) -> int | FaultCause:
            game = games.get(question.deck)
            return game.answers[position_id(question.view)] if game else _DISQUALIFIED

        calls = [call for game in games.values() for call in game.calls]
        return replace(answered_by(job, recall)(), calls=calls)

    def close(self, *, wait: bool) -> None:
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads if wait else ():
            thread.join()

    def _serve(self) -> None:
        while task := self._queue.get():
            job, future = task
            try:
                future.set_result(self._play(job))
            except Exception as error:
                # Running out of calls stops the run only if it comes to need this game.
                if not isinstance(error, CancelledError | OutOfCallsError):
                    self.failure, self._book.closed = self.failure or error, True
                future.set_exception(error)

    def _play(self, job: Job) -> AnsweredGame:
        """Play a job of one deck card by card, which takes far less time than a `Table` would."""
        deck, decks, answered = job.first_deck, job.decks.ready(), AnsweredGame({}, [])
        cards = decks.cards[0, : decks.sizes()[0]].tobytes()
        game = rule_set(job.rules).single_game(cards, job.rules, decks.key, decks.first)
        while not game.over:
            if self._book.closed or deck > self._last_deck:
                raise CancelledError
            # A template may be filled in elsewhere, so `view.rng` starts anew for each question.
            batch = BatchInfo(job.rules, decks.contents(), job.key + bytes(game.log), deck)
            question = Question(deck, game.view(batch))
            if question.kind not in self._caller.model.asks:
                game.act(plain_move(question))
                continue
            answer, calls = self._caller.answer(question, self._book)
            answered.answers[position_id(question.view)] = answer
            answered.calls.extend(calls)
            if isinstance(answer, FaultCause):
                self._count(Fault(deck, 0, answer.kind, "", ""), job.limits)
                break
            game.act(answer)
        return answered

    def _count(self, fault: Fault, limits: Limits) -> None:
        with self._lock:
            self._faults.append(fault)
            if last := disqualifying(self._faults, limits):
                self._last_deck = last.deck
