"""What the seats of submitted code share: a confined process, replaced when it is lost."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

from bj_bench.engine.rulesets.table import Moves
from bj_bench.engine.turn import Turn

from ..core.limits import Usage
from ..core.secrets import redacted
from ..entrants.kinds import Submitted
from ..runtime.protocol import EXIT_OUT_OF_MEMORY, GARBLED, OUT_OF_MEMORY, FaultCause
from ..sandbox.budget import OverLimitError, TimeBudget, TimeCheck, time_limit
from ..sandbox.process import ChannelError, PlayerProcess, exited
from .advice import presented
from .seat import Answers, Blame, Seat, SeatContext, could_not_start

_CROWDED_BYTES = 8 * 2**20  # more than the runtime itself holds for a turn


class ConfinedSeat(Seat):
    """Starts, times and ends the process. A subclass speaks the player's language."""

    _launches: ClassVar[bool]  # whether the process becomes another program
    _process: PlayerProcess

    def __init__(self, player: Submitted, context: SeatContext) -> None:
        super().__init__(context)
        assert context.sandbox is not None
        self._sandbox = context.sandbox.passing_on(player.variables)
        self._submission, self._variables = player.submission, player.variables
        self._limits = context.limits  # of its process
        self._running = False
        self._turns = 0
        self._budget = TimeBudget(context.limits.deck_seconds)
        self._needs_a_budget = True
        self._size_at_start = 0

    @abstractmethod
    def _load(self, check: TimeCheck) -> FaultCause | None:
        """Start the player in the confined process."""

    @abstractmethod
    def _play(self, turn: Turn, check: TimeCheck) -> FaultCause | None:
        """Put a turn to the player, and wait until it has answered or failed."""

    @abstractmethod
    def _moves(self, turn: Turn) -> Moves:
        """Return the moves made so far in this turn."""

    @abstractmethod
    def _traceback(self) -> str:
        """End the process, and return whatever shows where the player was."""

    def _after_a_bad_answer(self) -> str:
        """End the process, and return whatever may explain why it did not keep to the protocol."""
        self._process.interrupt()
        return ""

    def _failed_in_shared_call(self, turn: Turn) -> bool:
        """Whether the fault could belong to any of several games."""
        return False

    def prepare(self, decks_left: int) -> FaultCause | None:
        if self._running and not self._context.mode.reimport:
            return None
        self._budget.pause()
        is_reimport = self._running
        if self._launches:
            self.close()
        if not self._running:
            self._spawn()

        clock = self._process.clock
        check, began = time_limit(clock, self._context.limits.start_seconds), clock.seconds
        try:
            cause = self._load(check)
            self._process.check_holdings()
        except (ChannelError, OverLimitError) as error:
            cause = self._explain_loss(error)
        if cause:
            self.close()
            return could_not_start(self._presented(cause))
        if is_reimport:
            try:
                self._budget.charge_reimport(clock.seconds - began)
            except OverLimitError as error:
                self.close()
                self._needs_a_budget = True
                return error.cause
        self._budget.start(clock, decks_left if self._needs_a_budget else None)
        self._needs_a_budget = False
        self.usage.add(Usage(start_seconds=clock.seconds - began))
        self._size_at_start = self._process.address_space()
        return None

    def ask(self, turn: Turn) -> Answers:
        self._turns += 1

        def check_time() -> None:
            self._budget.check((self._turns, len(self._moves(turn))))

        try:
            cause, blame = self._play(turn, check_time), Blame.GAME
        except (ChannelError, OverLimitError) as error:
            pooled = isinstance(error, OverLimitError) and error.pooled
            cause = self._explain_loss(error)
            blame = Blame.BATCH if pooled else Blame.GAME_AND_PROCESS

        moves = self._moves(turn)
        if cause is None:
            if len(moves) == turn.size:
                return Answers(moves)
            cause, blame = GARBLED, Blame.GAME_AND_PROCESS
        if cause.kind == "scratch":
            blame = Blame.CROWDING
        if cause.kind == "memory":
            grown = self._process.address_space() - self._size_at_start
            crowded = blame is not Blame.GAME or grown > _CROWDED_BYTES
            blame = Blame.CROWDING if crowded else Blame.GAME_AND_PROCESS
        # The process must end too. Asked again, a player with state would count the turn twice.
        if blame in (Blame.GAME, Blame.GAME_AND_PROCESS) and self._failed_in_shared_call(turn):
            blame = Blame.SHARED_CALL
        if blame is not Blame.GAME:
            self.close()
            # A fault has cost a deck, so the replay gets a new budget. Crowding has cost nothing.
            self._needs_a_budget = blame is not Blame.CROWDING
        hung_in_shared_call = blame is Blame.SHARED_CALL and cause.kind == "time"
        if hung_in_shared_call and not self._sandbox.reports_each_move:
            # Deciding many games in one call was the sandbox's choice, and not the player's.
            self._budget.forgive_hang()
            return Answers(moves[: turn.size - 1], None, blame)
        # A fault always has a game to blame, even one that comes after the turn's last move.
        return Answers(moves[: turn.size - 1], self._presented(cause), blame)

    def close(self) -> None:
        if self._running:
            self._running = False
            self._budget.pause()
            self.usage.seconds = self._budget.spent
            self.usage.add(Usage(memory_mb=self._process.largest_address_space() / 2**20))
            self._process.close()
            if self._variables:
                printed = self.output.decode(errors="replace")
                self.output[:] = redacted(printed, self._variables).encode()

    def _spawn(self) -> None:
        context = self._context
        self._process = self._sandbox.spawn(
            [self._submission.home],
            self._limits,
            games=len(context.batch),
            output=self.output,
            launches=self._launches,
        )
        self._running = True

    def _explain_loss(self, error: ChannelError | OverLimitError) -> FaultCause:
        """End the process, and say what became of it."""
        if isinstance(error, OverLimitError):
            cause = error.cause
        elif error.cause or (status := self._process.exit_status()) is None:
            return (error.cause or GARBLED)._replace(traceback=self._after_a_bad_answer())
        elif status == EXIT_OUT_OF_MEMORY and not self._launches:
            cause = OUT_OF_MEMORY
        else:
            cause = exited(status)
        return cause._replace(traceback=self._traceback())

    def _presented(self, cause: FaultCause) -> FaultCause:
        workspace, limits = self._process.workspace, self._context.limits
        hide = partial(redacted, variables=self._variables)
        cause = cause._replace(
            message=hide(cause.message),
            traceback=hide(cause.traceback),
            details={name: hide(text) for name, text in cause.details.items()},
        )
        return presented(cause, self._submission, workspace, limits, self._sandbox)
