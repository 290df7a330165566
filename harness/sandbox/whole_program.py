"""One confined run of a program that is handed a deck file, and prints until it ends."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bj_bench.engine.textfile import decode_text
from bj_bench.harness.limits import Limits
from bj_bench.harness.runtime.protocol import HEADER, SHEET_WIDTH, Failure, framed, request
from bj_bench.harness.sandbox.budget import OverLimitError
from bj_bench.harness.sandbox.policy import Policy, SandboxError, SandboxMode
from bj_bench.harness.sandbox.process import ChannelError, PlayerProcess, describe_exit
from bj_bench.harness.submission import Submission

DECK = "{deck}"  # in a command, where the file's path goes; by default, last
_SECONDS_TO_CONFINE = 30
_OUTPUT_FOR_EACH_BYTE = 256  # of the deck file: some twenty times what two games take
_DONE = framed(b"")


class Outcome(NamedTuple):
    output: str
    failure: Failure | None  # its traceback is the end of the program's standard error

    @property
    def hung(self) -> bool:
        return self.failure is not None and self.failure.kind == "time"


def run_whole(submission: Submission, deck: str, limits: Limits, policy: Policy) -> Outcome:
    if (program := submission.program) is None or submission.refusal:
        return Outcome("", Failure("start", f"it could not start: {submission.refusal}"))
    with TemporaryDirectory(dir=submission.copy.parents[1]) as folder:
        (file := Path(folder, "deck.txt")).write_text(deck)
        words = [word.replace(DECK, str(file)) for word in program.words]
        successor = {
            "words": [*words, str(file)] if words == program.words else words,
            "folder": str(program.folder),
            "filtered": policy.mode is SandboxMode.FULL,
        }
        readable = [str(submission.copy.parent), str(file)]
        confinement = policy.confinement(limits.memory_mb, readable, to_launch=True)

        run = _Run(most_output=_OUTPUT_FOR_EACH_BYTE * max(len(deck), 128))
        try:
            run.set_up(request("confine", policy.import_path, confinement))
            run.set_up(request("become", successor))
            failure = run.to_the_end(limits.deck_seconds)
            errors = submission.with_original_paths(run.process.last_words())
        finally:
            run.process.stop()

    printed = bytes(run.output)
    printed = printed if b"\0" in printed[:4] else printed.replace(b"\0", b" ")  # unless UTF-16
    with suppress(ValueError):
        output = decode_text(printed, "output", max_mb=len(printed) + 1, errors="replace")
        return Outcome(output, failure and failure._replace(traceback=errors))
    return Outcome("", Failure("illegal", "what it prints is not text", errors))


class _Run:
    def __init__(self, most_output: int) -> None:
        self.process = PlayerProcess(SHEET_WIDTH, bytearray())
        self.output = bytearray()
        self._most_output = most_output

    def set_up(self, message: bytes) -> None:
        """The program's first output may follow the reply at once, and is kept."""

        def receive(chunk: bytes) -> bool:
            self.output += chunk
            return len(self.output) >= HEADER.size

        with suppress(ChannelError, OverLimitError):
            self.process.exchange(message, receive, lambda: self._check(_SECONDS_TO_CONFINE))
        if not self.output.startswith(_DONE):
            failure = Failure.decode(bytes(self.output[HEADER.size :]))
            cause = failure.message if failure else self.process.last_words()
            raise SandboxError(f"the sandbox could not be set up: {cause}")
        del self.output[: HEADER.size]

    def to_the_end(self, seconds: float) -> Failure | None:
        process = self.process
        process.hang_up()
        process.clock.read(waiting=False)
        deadline = process.clock.seconds + seconds
        try:
            with suppress(ChannelError):  # which is the end of its output
                process.exchange(b"", self._keep, lambda: self._check(deadline))
            while (status := process.exit_status()) is None:
                process.clock.read(waiting=True, asleep=process.clock.is_asleep())
                self._check(deadline)
        except OverLimitError as error:
            return Failure(error.kind, f"it {error}")
        return Failure("crash", f"it {describe_exit(status)}") if status else None

    def _keep(self, chunk: bytes) -> bool:
        self.output += chunk
        if len(self.output) > self._most_output:
            del self.output[self.output.rfind(b"\n", 0, self._most_output) + 1 :]
            raise OverLimitError("never ends: it was stopped for printing far too much")
        return False

    def _check(self, deadline: float) -> None:
        if self.process.clock.seconds > deadline:
            raise OverLimitError("never ends: it was stopped at the limit (limits.deck_seconds)")
