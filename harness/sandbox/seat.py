"""A submitted player's seat at the table: a confined process, replaced when it is lost."""

import os
import re
import signal
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from bj_bench.engine.turn import Sitting, Turn
from bj_bench.harness.limits import Limits
from bj_bench.harness.runtime.failures import is_ours
from bj_bench.harness.runtime.protocol import BLANK, EXIT_OUT_OF_MEMORY, Failure, request
from bj_bench.harness.sandbox.budget import Budget, OutOfTimeError, start_watch
from bj_bench.harness.sandbox.policy import Policy, SandboxError, SandboxMode
from bj_bench.harness.sandbox.process import ChannelError, PlayerProcess
from bj_bench.harness.seat import Answers, legal_moves
from bj_bench.harness.submission import Submission

_SECONDS_TO_CONFINE = 30
_CROWDED_BYTES = 8 * 2**20  # more than the runtime itself holds for a turn
_GARBLED = Failure("illegal", "tampered with its channel to the harness")


class SandboxedSeat:
    _process: PlayerProcess

    def __init__(
        self,
        submission: Submission,
        params: dict[str, Any],
        sitting: Sitting,
        limits: Limits,
        policy: Policy,
    ) -> None:
        self.output = bytearray()
        self._params = params
        self._submission = submission
        self._sitting = sitting
        self._limits = limits
        self._policy = policy
        self._running = False
        self._stale_games = False
        self._turns = 0
        self._budget = Budget(limits.deck_seconds)
        self._crowded = False
        self._size_at_start = 0

    def prepare(self, decks_left: int) -> Failure | None:
        self._stale_games = self._running
        if self._running:
            return None
        self._process = PlayerProcess(len(self._sitting), self.output)
        self._running = True
        self._confine()
        if failure := self._load():
            self.close()
            message = f"could not start: {failure.message}{self._advice(failure.message)}"
            return Failure("start", message, failure.traceback)
        # A fault has cost a deck, and the replay gets a new pool. Crowding is free, and gets none.
        self._budget.start(self._process.clock, None if self._crowded else decks_left)
        self._size_at_start = self._process.address_space()
        return None

    def ask(self, turn: Turn) -> Answers:
        process = self._process
        process.clear_sheet(turn.size)
        self._turns += 1

        def check_time() -> None:
            self._budget.check((self._turns, process.read_sheet(turn.size).find(BLANK)))

        failure, lost, pooled = None, False, False
        try:
            failure = self._call(request("answer", self._stale_games, *turn), check_time)
        except (ChannelError, OutOfTimeError) as error:
            failure, lost = self._post_mortem(error), True
            pooled = isinstance(error, OutOfTimeError) and error.pooled
        self._stale_games = False

        moves = legal_moves(process.read_sheet(turn.size))
        if failure is None and len(moves) < turn.size:
            failure, lost = _GARBLED, True
        if failure is None:
            return Answers(moves)
        out_of_memory = failure.kind == "memory"
        grown = process.address_space() - self._size_at_start
        self._crowded = out_of_memory and (lost or grown > _CROWDED_BYTES)
        if lost := lost or out_of_memory:
            self.close()
        # A failure always has a game to blame, even one that comes after the turn's last move.
        return Answers(moves[: turn.size - 1], failure, lost, pooled, self._crowded)

    def close(self) -> None:
        if self._running:
            self._running = False
            self._process.stop()

    def _confine(self) -> None:
        """No code of the player's has run yet, so whatever goes wrong here is the sandbox's."""
        confinement = {
            "worker": os.getpid(),
            "memory_mb": self._limits.memory_mb,
            "full": self._policy.mode is SandboxMode.FULL,
            "readable": [*self._policy.readable, str(self._submission.copy.parent)],
            "listable": self._policy.listable,
        }
        message = request("confine", self._policy.import_path, confinement)
        if failure := self._start_up(message, _SECONDS_TO_CONFINE):
            self.close()
            printed = self.output.decode(errors="replace").strip().rpartition("\n")[2]
            raise SandboxError(f"the sandbox could not be set up: {failure.message} {printed}")

    def _load(self) -> Failure | None:
        sitting = self._sitting
        games = asdict(sitting.rules), sitting.contents, sitting.key, sitting.first_deck
        message = request("load", str(self._submission.copy), self._params, *games)
        return self._start_up(message, self._limits.start_seconds)

    def _start_up(self, message: bytes, seconds: float) -> Failure | None:
        try:
            return self._call(message, start_watch(self._process.clock, seconds))
        except (ChannelError, OutOfTimeError) as error:
            return self._post_mortem(error)

    def _call(self, message: bytes, on_tick: Callable[[], None]) -> Failure | None:
        if not (reply := self._process.exchange(message, on_tick)):
            return None
        if (failure := Failure.decode(reply)) is None:
            raise ChannelError
        if failure.kind == "memory":
            failure = failure._replace(message=self._out_of_memory())
        return Failure(*map(self._submission.with_original_paths, failure))

    def _post_mortem(self, error: ChannelError | OutOfTimeError) -> Failure:
        """End the process, and say what became of it."""
        if isinstance(error, OutOfTimeError):
            kind, message = "time", str(error)
        elif (status := self._process.exit_status()) is None:
            self._process.interrupt()
            return _GARBLED
        elif status == EXIT_OUT_OF_MEMORY:
            kind, message = "memory", self._out_of_memory()
        elif status < 0:
            kind, message = "crash", f"died of signal {-status} ({signal.strsignal(-status)})"
        else:
            kind, message = "crash", f"exited with status {status}"
        stack = [line for line in self._process.interrupt().splitlines() if not is_ours(line)]
        traceback = "\n".join(filter(None, stack))
        return Failure(kind, message, self._submission.with_original_paths(traceback))

    def _out_of_memory(self) -> str:
        return f"ran out of memory (limits.memory_mb is {self._limits.memory_mb})"

    def _advice(self, message: str) -> str:
        """The likely cause of a failure to start, where Python's message hides it."""
        if "failed to map segment" in message:
            return f"; it probably {self._out_of_memory()}"
        missing = re.search(r"No module named '(\w+)'", message)
        if missing and os.path.isfile(self._submission.original.parent / f"{missing[1]}.py"):
            return "; a player of several files must be submitted as a folder"
        return ""
