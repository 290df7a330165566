"""Carrying a worker's log records to the main process, with multiprocessing-logging's handler.

The records travel on a pipe for each worker, and not on the library's queue. That queue is made
for forked processes, where ours are spawned, and a worker killed while writing would block it.
A pipe simply ends when its worker does.
"""

import logging
from contextlib import suppress
from contextvars import copy_context
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection

from multiprocessing_logging import MultiProcessingHandler


class LogSender(QueueHandler):
    queue: Connection  # type: ignore[assignment]

    def enqueue(self, record: logging.LogRecord) -> None:
        self.queue.send(record)


class WorkerLog(MultiProcessingHandler):
    """Receives one worker's records in a thread, and logs each as if it had been made here."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._context = copy_context()  # which says whose run this is
        super().__init__("worker log", logging.NullHandler())  # type: ignore[no-untyped-call]

    def _receive(self) -> None:
        with self._pipe, suppress(EOFError, OSError):
            while True:
                record = self._pipe.recv()
                if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                    self._context.run(logger.handle, record)
