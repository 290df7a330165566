"""The line protocol: a turn's requests all go out at once, and the answers come back in order."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bj_bench.engine import RANKS, Rules, events
from bj_bench.engine.actions import CODES, DECLINE, INSURE
from bj_bench.engine.cards import MAX_DECK_SIZE
from bj_bench.engine.errors import quoted
from bj_bench.engine.offers import actions_in
from bj_bench.engine.rules import MAX_BET
from bj_bench.engine.text import alternatives
from bj_bench.engine.turn import BatchInfo, Turn
from bj_bench.engine.view_arrays import ViewArrays

from ..runtime.protocol import MAX_DETAIL, illegal
from ..sandbox.process import ChannelError


class Vocabulary(NamedTuple):
    describe: Callable[[int], str]  # the answers that a line may have, given its place in the turn
    code: Callable[[bytes], int | None]
    fault_code: str = "bad_answer"  # for a line that is not among those answers


def _as_bet(word: bytes) -> int | None:
    is_number = word.isdigit() and len(word) <= len(str(MAX_BET))
    return (int(word) or None) if is_number else None


READY_TO_INSURE = 2
READY = Vocabulary(lambda _: "'ready'", {b"ready": 1, b"ready insure": READY_TO_INSURE}.get)
_BETS = Vocabulary(lambda _: "a bet", _as_bet)
_INSURANCE = Vocabulary(
    lambda _: "'yes' or 'no'",
    (
        dict.fromkeys(b"yes y true 1".split(), INSURE)
        | dict.fromkeys(b"no n false 0".split(), DECLINE)
    ).get,
)

# A word keeps its place in the greeting under every rule set, even one that lacks that setting.
_GREETING = ("preset", "top", "soft_17", "out_of_cards")
_WITH_BETS = ("pot", "max_bet", "cut_card", "reshuffle")
_LONGEST_ANSWER = 100  # bytes

# Lines are built as a table of fields that are padded with zeros, and the zeros are then dropped.
_NUMBERS = np.array([b" %d" % number for number in range(MAX_DECK_SIZE + 1)])
_UP_CARDS = np.array([f" {rank} ".encode() for rank in RANKS])
_HAND_CARDS = np.zeros(256, "S3")
_HAND_CARDS[events.TO_PLAYER : events.TO_PLAYER + len(RANKS)] = [f"{rank}," for rank in RANKS]
_OFFERS = np.array(
    [f" {','.join(actions_in(offers))}".encode() for offers in range(2 << max(CODES.values()))]
)


def vocabulary(turn: Turn, rules: Rules) -> Vocabulary:
    """Return what a program may answer to this turn's lines."""
    if turn.question != "decide":
        return _BETS if turn.is_for_bets else _INSURANCE

    def describe(line: int) -> str:
        offers = turn.offers[line : line + 1]  # it may have answered more lines than there are
        return alternatives(actions_in(*offers) if offers else rules.spec.actions)

    codes = {str(answer).encode(): code for answer, code in rules.spec.answers.items()}
    return Vocabulary(describe, codes.get, "refused_action")


def greeting(rules: Rules) -> bytes:
    """Build the first line: the common settings, any for bets, and then the rule set's others."""
    names = [*_GREETING, *_WITH_BETS * rules.spec.has_bets, *rules.settings()]
    values = (getattr(rules, name) for name in dict.fromkeys(names))
    words = (int(value) if isinstance(value, bool) else value for value in values)
    return f"start {' '.join(map(str, words))}\n".encode()


def requests(batch: BatchInfo, turn: Turn) -> bytes:
    """Build a line for each waiting game. Pots are rounded down, as programs read whole numbers."""
    views = ViewArrays(batch, turn)
    counts = np.column_stack(
        [views.cards_left, views.score, views.unseen, views.dice(MAX_DECK_SIZE)]
    )
    fields = [_words(f"{turn.question} ".encode(), views.deck)]
    if turn.is_for_bets:
        fields += [_NUMBERS[counts]]
    else:
        hand = np.column_stack([views.total, views.soft.astype(np.intp), views.up_value])
        cards = _UP_CARDS[views.up_rank], _HAND_CARDS[views.current_hand()]
        fields += [_NUMBERS[hand], _NUMBERS[counts], *cards]
    fields += [_words(b" ", money) for money in (views.pot, views.bet) if money is not None]
    if turn.question == "decide" and turn.offers:
        fields += [_OFFERS[np.frombuffer(turn.offers, np.uint8)], _NUMBERS[views.splits]]
    table = np.hstack([_as_bytes(field) for field in (*fields, np.full(len(views), b"\n"))])
    return table.tobytes().translate(None, b"\0").replace(b",\n", b"\n").replace(b", ", b" ")


def _words(prefix: bytes, numbers: NDArray[Any]) -> NDArray[np.bytes_]:
    words: NDArray[np.bytes_] = np.char.add(prefix, numbers.astype(np.int64).astype("S12"))
    return words


def _as_bytes(field: NDArray[np.bytes_]) -> NDArray[np.uint8]:
    return np.ascontiguousarray(field).view(np.uint8).reshape(len(field), -1)


class Replies:
    """Collects a program's answers to `count` lines, as move codes."""

    def __init__(self, vocabulary: Vocabulary, count: int) -> None:
        self.codes: list[int] = []
        self.last_chunk = b""
        self._vocabulary = vocabulary
        self._count = count
        self._unfinished = b""

    def receive(self, chunk: bytes) -> bool:
        """Take in more of the program's output, and return whether every line is answered."""
        self.last_chunk = self._unfinished + chunk
        *answers, self._unfinished = self.last_chunk.split(b"\n")
        meanings = {each: self._vocabulary.code(each.strip().lower()) for each in {*answers}}
        for answer in answers:
            if (code := meanings[answer]) is None:
                raise self._not_an_answer(answer)
            self.codes.append(code)
        if len(self._unfinished) > _LONGEST_ANSWER:
            raise self._not_an_answer(self._unfinished)
        if len(self.codes) + bool(self._unfinished) > self._count:
            raise ChannelError(illegal("bad_answer", "wrote more answers than it was asked for"))
        return len(self.codes) == self._count

    def _not_an_answer(self, line: bytes) -> ChannelError:
        said = line.decode(errors="replace")
        expected = self._vocabulary.describe(len(self.codes))
        message = f"answered {quoted(said)}, not {expected} (other text goes to standard error)"
        return ChannelError(illegal(self._vocabulary.fault_code, message, answer=said[:MAX_DETAIL]))
