"""The line protocol: a turn's requests all go out at once, and the answers come back in order."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import RANKS, Rules, events
from bj_bench.engine.cards import MAX_DECK_SIZE
from bj_bench.engine.errors import quoted
from bj_bench.engine.view_arrays import ViewArrays
from bj_bench.harness.runtime.protocol import HIT, STAND
from bj_bench.harness.sandbox.process import ChannelError

READY = {b"ready": 1}
MOVES = {b"hit": HIT, b"stand": STAND}

_LONGEST_ANSWER = 100  # bytes

# Lines are built as a table of fields that are padded with zeros, and the zeros are then dropped.
_NUMBERS = np.array([b" %d" % number for number in range(MAX_DECK_SIZE + 1)])
_UP_CARDS = np.array([f" {rank} ".encode() for rank in RANKS])
_HAND_CARDS = np.zeros(256, "S3")
_HAND_CARDS[events.TO_PLAYER : events.TO_PLAYER + len(RANKS)] = [f"{rank}," for rank in RANKS]


def greeting(rules: Rules) -> bytes:
    return f"start {rules.preset} {rules.top} {rules.soft_17} {rules.out_of_cards}\n".encode()


def requests(views: ViewArrays) -> bytes:
    """A line for each waiting game."""
    figures = [views.total, views.soft, views.up_value, views.cards_left, views.score, views.unseen]
    fields = [
        np.full(len(views), b"decide "),
        views.deck.astype("S10"),
        _NUMBERS[np.column_stack([*figures, views.dice(MAX_DECK_SIZE)])],
        _UP_CARDS[views.up_rank],
        _HAND_CARDS[views.current_round()],
        np.full(len(views), b"\n"),
    ]
    table = np.hstack([_as_bytes(field) for field in fields])
    return table.tobytes().translate(None, b"\0").replace(b",\n", b"\n")


def _as_bytes(field: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(field).view(np.uint8).reshape(len(field), -1)


class Replies:
    """A program's answers to so many lines, as their codes."""

    def __init__(self, vocabulary: Mapping[bytes, int], count: int) -> None:
        self.codes = bytearray()
        self._vocabulary = vocabulary
        self._count = count
        self._unfinished = b""

    def receive(self, chunk: bytes) -> bool:
        """Take in more of its output, and return whether every line is answered."""
        *answers, self._unfinished = (self._unfinished + chunk).split(b"\n")
        for answer in answers:
            if (code := self._vocabulary.get(answer.strip())) is None:
                raise self._not_an_answer(answer)
            self.codes.append(code)
        if len(self._unfinished) > _LONGEST_ANSWER:
            raise self._not_an_answer(self._unfinished)
        if len(self.codes) + bool(self._unfinished) > self._count:
            raise ChannelError("wrote more answers than it was asked for")
        return len(self.codes) == self._count

    def _not_an_answer(self, line: bytes) -> ChannelError:
        expected = " or ".join(repr(word.decode()) for word in self._vocabulary)
        said = quoted(line.decode(errors="replace"))
        return ChannelError(f"answered {said}, not {expected} (other text goes to standard error)")
