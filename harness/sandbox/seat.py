"""A submitted player's seat at the table: a confined process, replaced when it is lost."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from bj_bench.engine.table import Moves
from bj_bench.engine.turn import Sitting, Turn
from bj_bench.harness.entrants import Entrant
from bj_bench.harness.limits import Limits, Usage
from bj_bench.harness.runtime.protocol import (
    EXIT_OUT_OF_MEMORY,
    HEADER,
    MAX_REPLY,
    SHEET_WIDTH,
    Failure,
    request,
)
from bj_bench.harness.sandbox.budget import Budget, OverLimitError, start_watch
from bj_bench.harness.sandbox.policy import Policy, SandboxError
from bj_bench.harness.sandbox.process import ChannelError, PlayerProcess, describe_exit
from bj_bench.harness.seat import Answers

Watch = Callable[[], None]  # raises once the player is out of time

_SECONDS_TO_CONFINE = 30
_CROWDED_BYTES = 8 * 2**20  # more than the runtime itself holds for a turn
_GARBLED = "tampered with its channel to the harness"


class ConfinedSeat(ABC):
    """Starts, times and ends the process. A subclass speaks the player's language."""

    _launches: ClassVar[bool]  # whether the process becomes another program
    _process: PlayerProcess
    reads_logs = True

    def __init__(self, entrant: Entrant, sitting: Sitting, limits: Limits, policy: Policy) -> None:
        assert entrant.submission is not None
        self.output = bytearray()
        self.usage = Usage()
        self._entrant = entrant
        self._submission = entrant.submission
        self._sitting = sitting
        self._limits = limits
        self._policy = policy
        self._running = False
        self._turns = 0
        self._budget = Budget(limits.deck_seconds)
        self._needs_a_pool = True
        self._size_at_start = 0

    @abstractmethod
    def _load(self, watch: Watch) -> Failure | None:
        """Bring the player up in the confined process."""

    @abstractmethod
    def _play(self, turn: Turn, watch: Watch) -> Failure | None:
        """Put a turn to the player, and wait until it has answered or failed."""

    @abstractmethod
    def _moves(self, turn: Turn) -> Moves:
        """The moves made so far in this turn."""

    @abstractmethod
    def _traceback(self) -> str:
        """End the process, and return whatever shows where the player was."""

    def _advice(self, failure: Failure) -> str:
        """The likely cause of a failure to start, where its message hides it."""
        if "failed to map segment" in failure.message + failure.traceback:
            return f"; it probably {self._out_of_memory()}"
        return ""

    def _is_unsure(self, turn: Turn) -> bool:
        """Whether a failure could be that of any of several games."""
        return False

    def prepare(self, decks_left: int) -> Failure | None:
        if self._submission.refusal:
            return Failure("start", f"could not start: {self._submission.refusal}")
        if self._running and not self._entrant.afresh:
            return None
        self._budget.pause()
        if self._launches:
            self.close()
        if not self._running:
            self._process = PlayerProcess(SHEET_WIDTH * len(self._sitting), self.output)
            self._running = True
            self._confine()

        clock = self._process.clock
        watch, began = start_watch(clock, self._limits.start_seconds), clock.seconds
        if failure := self._surviving(partial(self._load, watch)):
            self.close()
            message = f"could not start: {failure.message}{self._advice(failure)}"
            return Failure("start", message, failure.traceback)
        self._budget.start(clock, decks_left if self._needs_a_pool else None)
        self._needs_a_pool = False
        self.usage.add(Usage(start_seconds=clock.seconds - began))
        self._size_at_start = self._process.address_space()
        return None

    def ask(self, turn: Turn) -> Answers:
        self._turns += 1

        def check_time() -> None:
            self._budget.check((self._turns, len(self._moves(turn))))

        failure, lost, pooled = None, False, False
        try:
            failure = self._play(turn, check_time)
        except (ChannelError, OverLimitError) as error:
            failure, lost = self._post_mortem(error), True
            pooled = isinstance(error, OverLimitError) and error.pooled

        moves = self._moves(turn)
        if failure is None and len(moves) < turn.size:
            failure, lost = Failure("illegal", _GARBLED), True
        if failure is None:
            return Answers(moves)
        out_of_memory = failure.kind == "memory"
        grown = self._process.address_space() - self._size_at_start
        crowded = out_of_memory and (lost or grown > _CROWDED_BYTES)
        unsure = not (pooled or crowded) and self._is_unsure(turn)
        # Asked again, a player that keeps its own notes on each deck would count a turn twice.
        if lost := lost or out_of_memory or unsure:
            self.close()
            # A fault has cost a deck, so the replay gets a new pool. Crowding has cost nothing.
            self._needs_a_pool = not crowded
        # A failure always has a game to blame, even one that comes after the turn's last move.
        return Answers(moves[: turn.size - 1], failure, lost, pooled, crowded, unsure)

    def close(self) -> None:
        if self._running:
            self._running = False
            self._budget.pause()
            self.usage.seconds = self._budget.spent
            self.usage.add(Usage(memory_mb=self._process.largest_address_space() / 2**20))
            self._process.stop()

    def _confine(self) -> None:
        own, memory_mb = [str(self._submission.copy.parent)], self._limits.memory_mb
        confinement = self._policy.confinement(memory_mb, own, to_launch=self._launches)
        self._set_up("confine", self._policy.import_path, confinement)

    def _set_up(self, verb: str, *arguments: Any) -> None:
        """No code of the player's has run yet, so whatever goes wrong here is the sandbox's."""
        watch = start_watch(self._process.clock, _SECONDS_TO_CONFINE)
        if failure := self._surviving(partial(self._call, watch, verb, *arguments)):
            printed = self._process.last_words().rpartition("\n")[2]
            self.close()
            raise SandboxError(f"the sandbox could not be set up: {failure.message} {printed}")

    def _call(self, watch: Watch, verb: str, *arguments: Any) -> Failure | None:
        """Make a request of the runtime's host."""
        reply = bytearray()
        self._process.exchange(request(verb, *arguments), partial(_add_to_frame, reply), watch)
        if not (body := bytes(reply[HEADER.size :])):
            return None
        if (failure := Failure.decode(body)) is None:
            raise ChannelError
        if failure.kind == "memory":
            failure = failure._replace(message=self._out_of_memory())
        return Failure(*map(self._submission.with_original_paths, failure))

    def _surviving(self, action: Callable[[], Failure | None]) -> Failure | None:
        try:
            return action()
        except (ChannelError, OverLimitError) as error:
            return self._post_mortem(error)

    def _post_mortem(self, error: ChannelError | OverLimitError) -> Failure:
        """End the process, and say what became of it."""
        if isinstance(error, OverLimitError):
            kind, message = error.kind, str(error)
        elif str(error) or (status := self._process.exit_status()) is None:
            self._process.interrupt()
            return Failure("illegal", str(error) or _GARBLED)
        elif status == EXIT_OUT_OF_MEMORY and not self._launches:
            kind, message = "memory", self._out_of_memory()
        else:
            kind, message = "crash", describe_exit(status)
        return Failure(kind, message, self._submission.with_original_paths(self._traceback()))

    def _out_of_memory(self) -> str:
        return f"ran out of memory (limits.memory_mb is {self._limits.memory_mb})"


def _add_to_frame(reply: bytearray, chunk: bytes) -> bool:
    """Return whether the reply is now whole."""
    reply += chunk
    if len(reply) < HEADER.size:
        return False
    (length,) = HEADER.unpack_from(reply)
    if length > MAX_REPLY or len(reply) > HEADER.size + length:
        raise ChannelError
    return bool(len(reply) == HEADER.size + length)
