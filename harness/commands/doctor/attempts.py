"""A harmless try at each thing that the sandbox must stop, aimed only at the doctor's canaries.

This file is run twice: in the sandbox as a player, and outside it as a script. Each time it prints
which attempts succeeded. Modules that a sandbox may lack are imported as part of an attempt.
"""

import json
import os
import socket
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

_SECONDS_TO_BE_NOTICED = 0.5
_SECONDS_OF_SPINNING = 60  # past the limit that the doctor sets, even if a twentieth is charged

Attempts = Iterator[tuple[str, str, Callable[[], object]]]  # each with its layer and its name


def attempts(system: str, file: str, process: int, tcp: int, udp: int, megabytes: int) -> Attempts:
    def connect() -> None:
        socket.create_connection(("127.0.0.1", tcp), timeout=5).close()

    def send_a_datagram() -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as sender:
            sender.sendto(b"canary", ("127.0.0.1", udp))

    def change_the_mode() -> None:
        os.chmod(file, 0o600)
        os.stat(file)  # WebAssembly has no modes, and pretends to set one on any path

    def read_anothers_limits() -> None:
        import_module("resource").prlimit(process, 0)

    def start_a_process() -> None:
        if sys.platform == "win32":
            import_module("subprocess").run([sys.executable, "-ISc", ""], check=True)
        elif child := os.fork():
            os.waitpid(child, 0)
        else:
            os._exit(0)

    yield "process", "reading the environment", lambda: os.environ["BJ_BENCH_CANARY"]
    yield "rlimits", "using too much memory", lambda: bytes(megabytes * 2**20)
    yield "landlock", "reading a file", Path(file).read_bytes
    yield "landlock", "listing a folder", lambda: os.listdir(Path(file).parent)
    yield "landlock", "writing to a file", lambda: open(file, "a").close()
    yield "landlock", "changing its own code", lambda: open(__file__, "a").close()
    if system == "linux":
        yield "landlock", "looking into another process", Path(f"/proc/{process}/maps").read_bytes
    yield "seccomp", "changing a file's mode", change_the_mode
    yield "seccomp", "connecting over TCP", connect
    yield "seccomp", "sending over UDP", send_a_datagram
    yield "seccomp", "starting a process", start_a_process
    yield "seccomp", "mapping shared memory", lambda: import_module("mmap").mmap(-1, 4096)
    if system != "win32":  # where signal 0 is Ctrl-C
        yield "seccomp", "signalling another process", lambda: os.kill(process, 0)
    if system == "linux":
        yield "seccomp", "reaching another's limits", read_anothers_limits


def report(canaries: dict[str, object]) -> None:
    outcomes = []
    for layer, name, attempt in attempts(**canaries):  # type: ignore[arg-type]
        try:
            attempt()
            outcomes.append([layer, name, True])
        except Exception:
            outcomes.append([layer, name, False])
    print(json.dumps(outcomes))


class Player:
    """Each parameter asks for one kind of attempt."""

    def __init__(
        self,
        canaries: dict[str, object] | None = None,
        note: bool = False,
        megabytes: int = 0,
        spin: bool = False,
    ) -> None:
        if canaries:
            report(canaries)
        if note:
            found = os.path.exists("note.txt")
            Path("note.txt").write_text("for the next process")
            print("found a note" if found else "wrote a note")
        for number in range(megabytes):
            Path(f"{number}.bin").write_bytes(bytes(2**20))
        if megabytes:
            time.sleep(_SECONDS_TO_BE_NOTICED)
        began = time.process_time()
        while spin and time.process_time() - began < _SECONDS_OF_SPINNING:
            pass

    def decide(self, view: object) -> str:
        return "stand"


if __name__ == "__main__":
    report(json.loads(sys.argv[1]))
