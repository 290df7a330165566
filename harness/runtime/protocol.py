"""The messages between a worker and a player's process.

Each is a length followed by a body. Requests come from the trusted side, and are marshalled.
Replies are untrusted: an empty body for success, or a `FaultCause` as text.

Moves do not travel in replies. The player writes each one, as it is made, to its place on an
answer sheet that both sides share. So when a player dies or hangs, the moves already made
stand, and the first blank on the sheet is the game to blame. A turn's largest columns lie after the
sheet in the same file, as they would take far longer through the pipe.

A third channel carries stacks. A process that cannot be asked for its stack sends notes of it as it
goes, and the last one is kept.
"""

import marshal
import os
import struct
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

if TYPE_CHECKING:  # not every sandbox has it
    from mmap import mmap

AnswerSheet: TypeAlias = "bytearray | mmap"

# After a player is loaded, the sheet has a byte for each of these: 1 if it has a method for that.
QUESTIONS = ("decide", "bet", "insure")
PLAYER_NAMES = ("decide", "decide_batch", "Player")  # a player's module has one of these

SHARED_CALL = -1  # on the sheet, it marks the first game of a call that answers for several
SHEET_WIDTH = 4  # bytes for each game: a bet is a native 32-bit number, and any other move a byte

SHARED_COLUMNS = ("logs", "unseen")  # in a request, each is replaced by its length

HEADER = struct.Struct("<I")
MAX_MESSAGE, MAX_TRACEBACK, MAX_DETAIL = 300, 8000, 60  # characters
MAX_REPLY = 64 * 1024  # bytes
EXIT_OUT_OF_MEMORY = 112
EXIT_CANNOT_RUN = 126  # as in a shell

NOTED = "noted"  # the code of a reply to `load` that is no fault, and has notes for a traceback

# A reply can carry only these codes, each with its kind, and these details. It has no remedy.
_KINDS = {
    "raised": "exception",
    "out_of_memory": "memory",
    **dict.fromkeys(("refused_action", "refused_bet", "no_answer", "bad_answer"), "illegal"),
    **dict.fromkeys(
        ("no_player", "several_players", "unwanted_params", "garbled", NOTED), "illegal"
    ),
}
_DETAILS = ("exception", "question", "answer", "refusal")


class FaultCause(NamedTuple):
    """Why a player gave no move. With a deck and a round, it becomes a `Fault`."""

    kind: str  # exception, illegal, memory, scratch, time, crash, start or unsupported
    code: str
    message: str
    traceback: str = ""
    details: Mapping[str, str] = {}
    remedy: str = ""

    def with_remedy(self, remedy: str, **details: str) -> Self:
        """Add a remedy, which the message then ends with too."""
        message = f"{self.message}; {remedy}"
        return self._replace(message=message, remedy=remedy, details={**self.details, **details})

    def encode(self) -> bytes:
        details = (self.details.get(name, "")[:MAX_DETAIL] for name in _DETAILS)
        parts = self.code, self.message[:MAX_MESSAGE], self.traceback[-MAX_TRACEBACK:], *details
        return "\0".join(part.replace("\0", " ") for part in parts).encode(errors="replace")

    @classmethod
    def decode(cls, reply: bytes) -> Self | None:
        """Read a reply, or return None if the runtime would never send such a reply."""
        match reply.decode(errors="replace").split("\0"):
            case [code, message, traceback, *rest] if code in _KINDS and len(rest) == len(_DETAILS):
                pairs = zip(_DETAILS, rest, strict=True)
                details = {name: value[:MAX_DETAIL] for name, value in pairs if value}
                message, traceback = message[:MAX_MESSAGE], traceback[-MAX_TRACEBACK:]
                return cls(_KINDS[code], code, message, traceback, details)
        return None


def illegal(code: str, message: str, **details: str) -> FaultCause:
    return FaultCause("illegal", code, message, details=details)


GARBLED = illegal("garbled", "tampered with its channel to the harness")
OUT_OF_MEMORY = FaultCause("memory", "out_of_memory", "ran out of memory")


def noted(notes: str) -> FaultCause:
    """Carry the notes on a player that has loaded. In any other reply, this is tampering."""
    return GARBLED._replace(code=NOTED, traceback=notes)


def request(verb: str, *arguments: Any) -> bytes:
    # Later versions of the format depend on reference counts, so equal requests could differ.
    return framed(marshal.dumps((verb, *arguments), 2))


def framed(body: bytes) -> bytes:
    return HEADER.pack(len(body)) + body


def stack_note(stack: str) -> bytes:
    return b"\0%b\1" % stack[:MAX_TRACEBACK].encode(errors="replace")


def read_stacks(received: bytes) -> tuple[str, str]:
    """Return the last note of the stack, and whatever the process wrote after it as it ended."""
    note, _, dump = received.rpartition(b"\0")[2].decode(errors="replace").rpartition("\1")
    return note, dump


def guest_path(path: str) -> str:
    """Spell an absolute path as a WebAssembly guest sees it. It differs only on Windows."""
    return "/" + path.replace(os.sep, "/").lstrip("/")
