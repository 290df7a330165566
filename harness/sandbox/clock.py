"""A player's time, measured from outside its process."""

from contextlib import suppress

import psutil

TICK = 0.05  # seconds between readings

# Whatever its state, a process is charged this share of each tick: a loose wall clock, for a
# process that neither runs nor sleeps, and for systems that do not tell.
_LEAST_SHARE = 1 / 20
_WORKING = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


class Clock:
    """CPU time, plus time asleep while an answer is due.

    Time spent waiting for a free core is not counted, so a busy machine causes no forfeit.
    """

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._cpu = 0.0
        self.seconds = 0.0

    def read(self, *, waiting: bool, asleep: bool = False) -> None:
        """Bring `seconds` up to date. `waiting`: a tick has passed, and an answer is due."""
        with suppress(psutil.Error):
            times = self._process.cpu_times()
            used = times.user + times.system - self._cpu
            self._cpu += used
            if waiting:
                used = max(used, TICK if asleep else TICK * _LEAST_SHARE)
            self.seconds += used

    def is_asleep(self) -> bool:
        """Whether none of the process's threads wants a core."""
        with suppress(psutil.Error):
            if self._process.status() not in _WORKING:
                threads = self._process.threads() if psutil.LINUX else []
                return all(psutil.Process(thread.id).status() not in _WORKING for thread in threads)
        return False
