"""A player's time, measured from outside its process."""

from contextlib import suppress

import psutil

from .budget import TICK

# A process that waits for a disk is charged this share of the time, so that it cannot wait for
# ever. So is one that seems to run, on systems that say so of every process.
_LEAST_SHARE = 1 / 20


class Clock:
    """CPU time, plus time asleep while an answer is due.

    Time spent waiting for a free core is not counted, so a busy machine causes no forfeit.
    """

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._cpu = 0.0
        self.seconds = 0.0

    def read(self, idle_share: float = 0) -> None:
        """Bring `seconds` up to date, adding at least this share of a tick."""
        with suppress(psutil.Error):
            times = self._process.cpu_times()
            used = times.user + times.system - self._cpu
            self._cpu += used
            self.seconds += max(used, TICK * idle_share)

    def idle_share(self) -> float:
        """How much of a tick to charge it, in the state that it is now in, if it owes an answer."""
        with suppress(psutil.Error):
            states = {self._process.status()}
            if psutil.LINUX and psutil.STATUS_RUNNING not in states:
                states |= {psutil.Process(each.id).status() for each in self._process.threads()}
            if psutil.STATUS_RUNNING in states:
                return 0 if psutil.LINUX else _LEAST_SHARE
            return _LEAST_SHARE if psutil.STATUS_DISK_SLEEP in states else 1
        return _LEAST_SHARE
