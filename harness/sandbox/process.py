"""A player's process, seen from the worker. Nothing that it sends is trusted."""

import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from bj_bench.engine import InputError

from ..runtime.protocol import HEADER, MAX_REPLY, FaultCause, request
from .budget import OverLimitError, TimeCheck, time_limit
from .workspace import Workspace

if TYPE_CHECKING:
    from .clock import Clock

_SECONDS_TO_SET_UP = 30
_WINDOWS_CRASHES = 0xC000_0000  # and all higher statuses

Receiver = Callable[[bytes], bool]  # takes each chunk of a reply


class SandboxError(InputError):
    """Submitted code cannot be confined on this machine. It is no fault of the player's."""


def unconfinable(reason: str) -> SandboxError:
    return SandboxError(
        f"submitted players cannot be confined here: {reason}. If you trust their code, "
        "pass --sandbox process to run it with your own rights"
    )


class ChannelError(Exception):
    """The process closed its end of the channel, or sent what cannot be a reply."""

    def __init__(self, cause: FaultCause | None = None) -> None:
        super().__init__(cause.message if cause else "")
        self.cause = cause  # None if the process may simply have ended


class ProcessSpec(NamedTuple):
    sheet_size: int
    output: bytearray  # what it prints is added to this, up to `MAX_OUTPUT`
    workspace: Workspace
    memory_mb: int
    variables: dict[str, str]
    in_wasm: bool = False  # it holds a WebAssembly guest
    dies_with_worker: bool = False  # the kernel kills it with the worker, so it needs no watchdog


def describe_exit(status: int) -> str:
    if status < 0:
        return f"died of signal {-status} ({signal.strsignal(-status)})"
    if status >= _WINDOWS_CRASHES:
        return f"crashed with code {status:#x}"
    return f"exited with status {status}"


def exited(status: int) -> FaultCause:
    return FaultCause("crash", "exited", describe_exit(status), details={"status": str(status)})


class PlayerProcess(ABC):
    """A process that runs the runtime's `Host`. It has never held a deck, a seed or a rival."""

    clock: "Clock"
    workspace: Workspace

    def call(self, check: TimeCheck, verb: str, *arguments: Any) -> FaultCause | None:
        """Make a request of the runtime's host. Return what the player raised, if anything."""
        return self._call(request(verb, *arguments), check, read_size=MAX_REPLY)

    def set_up(self, verb: str, *arguments: Any) -> None:
        """Make a request before any of the player's code has run. A failure is the sandbox's."""
        check = time_limit(self.clock, _SECONDS_TO_SET_UP)
        try:
            # A program's first output may follow the reply at once, and must be left unread.
            if (cause := self._call(request(verb, *arguments), check, HEADER.size)) is None:
                return
            reason = cause.message
        except (ChannelError, OverLimitError) as error:
            status = self.exit_status()
            reason = str(error) if status is None else describe_exit(status)
        printed = self.output_tail().rpartition("\n")[2]
        raise SandboxError(f"the sandbox could not be set up: {reason} {printed}")

    def become(self, words: list[str], folder: Path) -> None:
        """Replace the process with a command, still confined. `exchange` then talks to that."""
        self.set_up("become", words, str(self.workspace.mirror_of(folder)))

    @abstractmethod
    def exchange(
        self, request: bytes, receive: Receiver, on_tick: TimeCheck, read_size: int = MAX_REPLY
    ) -> None:
        """Send a request, and pass on what comes back until `receive` says that it is whole.

        Either function may raise, to stop waiting.
        """

    @abstractmethod
    def check_holdings(self) -> None:
        """Raise if the process has too many threads or files. `exchange` checks as it waits."""

    @abstractmethod
    def close_input(self) -> None: ...

    @abstractmethod
    def prepare_sheet(self, size: int, columns: Iterable[bytes]) -> None:
        """Blank `size` bytes of the answer sheet, and put a turn's shared columns after it."""

    @abstractmethod
    def read_sheet(self, size: int) -> bytes: ...

    @abstractmethod
    def address_space(self) -> int:
        """Return how many bytes the process has mapped, or 0 if it has ended."""

    @abstractmethod
    def largest_address_space(self) -> int:
        """Return the most bytes that the process has had mapped, where the system tells."""

    @abstractmethod
    def output_tail(self) -> str:
        """Return the end of what the process has printed."""

    @abstractmethod
    def interrupt(self) -> str:
        """End the process, and return the stack that it was in, if it would tell."""

    @abstractmethod
    def exit_status(self, seconds: float = 0.5) -> int | None:
        """Wait up to `seconds` for the exit status. Return None if the process still runs."""

    @abstractmethod
    def close(self) -> None:
        """Kill the process, with any that it started, and release everything."""

    def _call(self, message: bytes, check: TimeCheck, read_size: int) -> FaultCause | None:
        reply = bytearray()
        self.exchange(message, partial(_add_to_frame, reply), check, read_size)
        if not (body := bytes(reply[HEADER.size :])):
            return None
        if (cause := FaultCause.decode(body)) is None:
            raise ChannelError
        return cause


def _add_to_frame(reply: bytearray, chunk: bytes) -> bool:
    """Add a chunk to a reply, and return whether the reply is now whole."""
    reply += chunk
    if len(reply) < HEADER.size:
        return False
    (length,) = HEADER.unpack_from(reply)
    if length > MAX_REPLY or len(reply) > HEADER.size + length:
        raise ChannelError
    return bool(len(reply) == HEADER.size + length)
