"""A player's time, measured from outside its process."""

import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from ..core.limits import TICK

# A process that waits for a disk is charged this share of the time, so that it cannot wait for
# ever. So is one that may be waiting for a core, on systems that do not say.
_LEAST_SHARE = 1 / 20


class Clock:
    """CPU time, plus time asleep while an answer is due.

    Time spent waiting for a free core is not counted, so a busy machine causes no forfeit.
    """

    def __init__(self, pid: int, cpu_seconds: Callable[[], float] | None = None) -> None:
        self._process = psutil.Process(pid)
        self._cpu_seconds = cpu_seconds or self._own_cpu_seconds
        self._free_cores = None if psutil.LINUX else FreeCores()
        self._cpu = 0.0
        self.seconds = 0.0

    def read(self, idle_share: float = 0) -> None:
        """Bring `seconds` up to date, adding at least this share of a tick."""
        with suppress(psutil.Error):
            used = self._cpu_seconds() - self._cpu
            self._cpu += used
            self.seconds += max(used, TICK * idle_share)

    def idle_share(self) -> float:
        """Return the share of a tick to charge the process, as it is now, if it owes an answer."""
        if self._free_cores:
            return max(_LEAST_SHARE, min(1, self._free_cores.lately()))
        with suppress(psutil.Error):
            states = {self._process.status()}
            if psutil.STATUS_RUNNING not in states:
                states |= {psutil.Process(each.id).status() for each in self._process.threads()}
            if psutil.STATUS_RUNNING in states:
                return 0
            return _LEAST_SHARE if psutil.STATUS_DISK_SLEEP in states else 1
        return _LEAST_SHARE

    def _own_cpu_seconds(self) -> float:
        times = self._process.cpu_times()
        return times.user + times.system


class FreeCores:
    """Counts idle cores where the system does not say whether a process is asleep.

    While a core is free, a process that uses no time cannot be waiting for a core.
    """

    def __init__(self) -> None:
        self._reading = self._read()

    def lately(self) -> float:
        """Return how many cores were idle, on average, since the last call."""
        (then, idle_then), self._reading = self._reading, self._read()
        now, idle_now = self._reading
        return (idle_now - idle_then) / max(now - then, TICK)

    @staticmethod
    def _read() -> tuple[float, float]:
        return time.monotonic(), psutil.cpu_times().idle
