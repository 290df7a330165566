"""A player's process: confine it, import the player, then answer the worker's requests."""

import faulthandler
import marshal
import mmap
import os
import random
import signal
import site
import sys
from collections.abc import Iterator
from typing import Any

from bj_bench.engine.rules import Rules
from bj_bench.engine.turn import BatchInfo, Turn

from .confine import confine
from .decider import Decider
from .exceptions import describe
from .launch import launch
from .loader import forget_submission, import_submission
from .protocol import EXIT_OUT_OF_MEMORY, HEADER, framed


class Host:
    """Each public method serves the request of the same name."""

    _batch: BatchInfo
    _decider: Decider
    _filtered: bool  # whether seccomp is in force

    def __init__(self, sheet: int) -> None:
        self._sheet_file, self._sheet = sheet, mmap.mmap(sheet, 0)
        self.successor: dict[str, Any] | None = None  # the program to become, after replying

    def confine(self, import_path: list[str], confinement: dict[str, Any]) -> None:
        sys.path += import_path
        sys.dont_write_bytecode = True
        del sys.argv[1:]
        site.setquit()
        confine(**confinement)
        self._filtered = confinement["full"]

    def become(self, words: list[str], folder: str) -> None:
        self.successor = {"words": words, "folder": folder, "filtered": self._filtered}

    def begin_batch(
        self, rules: dict[str, Any], contents: bytes, key: bytes, first_deck: int
    ) -> None:
        random.seed(b"%b:batch:%d" % (key, first_deck))
        self._batch = BatchInfo(Rules(**rules), contents, key, first_deck)

    def load(self, path: str, params: dict[str, Any], steady_random: bool) -> None:
        forget_submission(path)
        if steady_random:
            random.seed(0)
        self._decider = Decider(import_submission(path), params, self._batch)
        if steady_random:
            self._decider.steady_the_global_random()

    def answer(self, new_games: bool, one_by_one: bool, *columns: Any) -> None:
        if new_games:
            self._decider.forget_games()
        turn = Turn(*columns)
        logs = os.pread(self._sheet_file, turn.size * turn.log_width, len(self._sheet))
        self._decider.answer(turn._replace(logs=logs), self._sheet, one_by_one=one_by_one)


def serve(requests: int, replies: int, stack_dumps: int, sheet: int) -> None:
    """Serve on these file descriptors until the worker hangs up."""
    faulthandler.enable(stack_dumps, all_threads=False)
    faulthandler.register(signal.SIGTERM, stack_dumps, all_threads=False, chain=True)
    sys.unraisablehook = _unless_out_of_memory
    host = Host(sheet)
    for descriptor in (requests, replies, stack_dumps, sheet):
        os.set_inheritable(descriptor, False)

    with open(replies, "wb") as outgoing:
        for verb, *arguments in _received(requests):
            try:
                getattr(host, verb)(*arguments)
                reply = b""
            except BaseException as error:
                reply = describe(error).encode()
            outgoing.write(framed(reply))
            outgoing.flush()
            if host.successor:
                launch(**host.successor, stdin=requests, stdout=replies)


def _received(descriptor: int) -> Iterator[tuple[Any, ...]]:
    with open(descriptor, "rb") as incoming:
        try:
            while header := incoming.read(HEADER.size):
                yield marshal.loads(incoming.read(*HEADER.unpack(header)))
        except MemoryError:  # half a request is lost, so no reply could be trusted
            os._exit(EXIT_OUT_OF_MEMORY)


def _unless_out_of_memory(event: "sys.UnraisableHookArgs") -> None:
    """Python's complaints as it unwinds from a MemoryError are not the player's output."""
    if event.exc_type is not MemoryError:
        sys.__unraisablehook__(event)
