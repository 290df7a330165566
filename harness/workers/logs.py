"""Carrying a worker's log records to the main process, through multiprocessing-logging.

The library's own queue is shared and locked, so a worker killed while logging would wedge it
for everyone. Here each worker has a pipe in its place, which simply ends when the worker does.
"""

import logging
from contextvars import copy_context
from multiprocessing.connection import Connection
from typing import Any

from multiprocessing_logging import MultiProcessingHandler


class PipeQueue:
    """One end of a pipe, with the methods of a queue that logging uses."""

    def __init__(self, end: Connection) -> None:
        self.put_nowait = end.send
        self.close = end.close
        self._end = end

    def get(self, timeout: float = 0) -> Any:
        """The next record. Raises EOFError once the worker has gone, which ends the handler."""
        return self._end.recv()

    def qsize(self) -> int:
        """Never empty, so that a closing handler reads on to the end."""
        return 1

    def join_thread(self) -> None:
        """There is no feeder thread to wait for."""


class WorkerLog(MultiProcessingHandler):
    """Receives one worker's records, and logs each here as if it had been made here."""

    def __init__(self, end: Connection) -> None:
        self._pipe = PipeQueue(end)
        super().__init__("worker log", _Relay())  # type: ignore[no-untyped-call]

    @property
    def queue(self) -> Any:
        return self._pipe

    @queue.setter
    def queue(self, _librarys_own: object) -> None:
        pass


class _Relay(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._context = copy_context()  # which says whose run this is

    def emit(self, record: logging.LogRecord) -> None:
        logger = logging.getLogger(record.name)
        if logger.isEnabledFor(record.levelno):
            self._context.run(logger.handle, record)
