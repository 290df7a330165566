"""One worker process: both its own loop, and the main process's handle on it."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from types import ModuleType

from bj_bench.engine import InputError

from .logs import LogSender, WorkerLog

# Forking is unsafe in a process with threads, and some systems cannot fork.
_CONTEXT = multiprocessing.get_context("spawn")
_STARTING = threading.Lock()
_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # or an entry called `signal.py` could be imported, unconfined
    "OPENBLAS_NUM_THREADS": "1",  # the workers already fill the cores
    # Keep a job's memory for the next, where glibc would hand it back and fault it in again.
    "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
    "MALLOC_TRIM_THRESHOLD_": str(64 * 2**20),
}


class Worker:
    """A process that calls each job sent on `pipe`, and sends back its result or exception."""

    def __init__(self, number: int) -> None:
        self.pipe, their_pipe = _CONTEXT.Pipe()
        records, their_records = _CONTEXT.Pipe(duplex=False)
        self._process = _CONTEXT.Process(
            target=_serve, args=(their_pipe, their_records), name=f"worker-{number}", daemon=True
        )
        with _settings_for_a_start():
            self._process.start()
            their_pipe.close()
            their_records.close()
            self._log = WorkerLog(records)

    def stop(self) -> None:
        """Kill the worker. Its player's process, if it has one, dies with it."""
        self._process.kill()
        self._process.join()
        self._process.close()
        self.pipe.close()
        self._log.close()  # type: ignore[no-untyped-call]


def _serve(pipe: Connection, records: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the main process decides what Ctrl-C means
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    gc.set_threshold(20_000)  # at the default, imports set off many collections that free nothing
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    logger = logging.getLogger("bj_bench")
    logger.setLevel(logging.INFO)
    logger.addHandler(LogSender(records))  # type: ignore[arg-type]

    while True:
        try:
            job = pipe.recv()
            pipe.send(_outcome(job))
        except (EOFError, OSError):
            return


def _outcome(job: Callable[[], object]) -> object:
    try:
        return job()
    except (InputError, OSError) as error:
        return error
    except Exception:
        return RuntimeError(f"a worker failed on {job}:\n{traceback.format_exc()}")


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@contextmanager
def _settings_for_a_start() -> Iterator[None]:
    """Change settings of the whole process while a worker starts, and then put them back."""
    with _STARTING, ExitStack() as undo:
        # Using `multiprocessing` fixes the default start method, which is the caller's to set.
        method = multiprocessing.get_start_method(allow_none=True)
        undo.callback(multiprocessing.set_start_method, method, force=True)

        # Hide the user's script, or the worker would import it and start the run again.
        undo.callback(sys.modules.update, __main__=sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")

        for name, value in _ENVIRONMENT.items():
            if name in os.environ:
                undo.callback(os.environ.update, {name: os.environ[name]})
            else:
                undo.callback(os.environ.pop, name)
            os.environ[name] = value

        # Block Ctrl-C, since the worker is not yet ready to ignore it.
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it would unblock the signal
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
