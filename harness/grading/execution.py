"""One confined run of a program that is handed a deck file, and prints until it ends."""

import re
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bj_bench.engine.textfile import decode

from ..core.limits import TICK, Limits
from ..core.scratch import remove_folder
from ..entrants.kinds import Player, Program, Unplayable
from ..runtime.notebook import NOTE
from ..runtime.protocol import FaultCause, illegal
from ..sandbox.budget import OverLimitError, time_limit
from ..sandbox.interface import Sandbox
from ..sandbox.process import ChannelError, PlayerProcess, exited
from ..sandbox.runtimes import with_memory_options, with_room_to_reserve
from ..seats.advice import NO_PROGRAMS, presented, presented_notes
from ..seats.seat import could_not_start

DECK = "{deck}"  # in a command, where the file's path goes; by default, last
_EXCEPTION = re.compile(
    r'^(?:Exception in thread "main" [a-z.]*)?([A-Z]\w{0,40}(?:Error|Exception))\b', re.MULTILINE
)
_SHORT_OUTPUT = 600  # characters; less than a game
_OUTPUT_FOR_EACH_BYTE = 256  # of the deck file: some twenty times what two games take


class Execution(NamedTuple):
    output: str
    crash: FaultCause | None  # its traceback is the end of the program's standard error
    notes: tuple[str, ...] = ()  # on the cells of a notebook

    @property
    def hung(self) -> bool:
        return self.crash is not None and self.crash.kind == "time"

    @property
    def cannot_run(self) -> bool:
        return self.crash is not None and self.crash.kind in ("start", "unsupported")


def execute(program: Player, deck: str, limits: Limits, sandbox: Sandbox) -> Execution:
    if isinstance(program, Unplayable):
        cause = FaultCause("start", program.code, program.reason, program.traceback)
        return Execution("", _as_sentence(could_not_start(cause)))
    assert isinstance(program, Program)
    if not sandbox.can_run(program.words):
        return Execution("", _as_sentence(could_not_start(NO_PROGRAMS)))
    submission, printed = program.submission, bytearray()
    with TemporaryDirectory(dir=submission.home.parent) as folder, ExitStack() as clean_up:
        clean_up.callback(remove_folder, folder)  # an unconfined program may nest folders in it
        (file := Path(folder, "deck.txt")).write_bytes(deck.encode())
        words = [word.replace(DECK, str(file)) for word in program.words]
        words += [str(file)] if words == program.words else []
        room = with_room_to_reserve(words, limits)
        files = [submission.home, file.parent]
        with closing(
            sandbox.spawn(files, room, games=1, output=bytearray(), launches=True)
        ) as process:
            process.become(with_memory_options(words, limits), program.folder)
            keep = partial(_keep, printed, _OUTPUT_FOR_EACH_BYTE * max(len(deck), 128))
            crash = _run_to_its_end(process, keep, limits.deck_seconds)
            errors = process.output_tail().replace(str(file), DECK)

    output = decode(bytes(printed))
    if "\0" in output[:4]:
        output, crash = "", illegal("bad_answer", "what it prints is not text")
    if crash:
        # Java says why it cannot start on standard output, as do many programs.
        last_words = errors or (output.strip() if len(output) < _SHORT_OUTPUT else "")
        raised = _EXCEPTION.findall(errors)
        message = f"{crash.message} ({raised[-1]})" if raised else crash.message
        crash = crash._replace(message=message, traceback=last_words)
        crash = presented(crash, submission, process.workspace, limits, sandbox, whole_program=True)
    notes = (line.removeprefix(NOTE) for line in errors.splitlines() if line.startswith(NOTE))
    return Execution(output.replace("\0", " "), crash, presented_notes(notes, submission))


def _run_to_its_end(
    process: PlayerProcess, keep: Callable[[bytes], bool], seconds: float
) -> FaultCause | None:
    process.close_input()
    endless = OverLimitError("never ends: it was stopped at the limit (limits.deck_seconds)")
    check = time_limit(process.clock, seconds, endless)
    try:
        with suppress(ChannelError):  # raised at the end of the program's output
            process.exchange(b"", keep, check)
        while (status := process.exit_status(TICK)) is None:
            process.clock.read(process.clock.idle_share())
            check()
            process.check_holdings()
        process.check_holdings()
    except OverLimitError as error:
        return _as_sentence(error.cause)
    return _as_sentence(exited(status)) if status else None


def _as_sentence(cause: FaultCause) -> FaultCause:
    return cause._replace(message=f"it {cause.message}")


def _keep(printed: bytearray, most: int, chunk: bytes) -> bool:
    printed += chunk
    if len(printed) > most:
        del printed[printed.rfind(b"\n", 0, most) + 1 :]
        raise OverLimitError("never ends: it was stopped for printing far too much")
    return False
