"""A Windows job object: a group of processes that the system limits, times and ends together."""

import ctypes
import struct
import sys
from ctypes import wintypes

assert sys.platform == "win32"  # for the type checker

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

_ACCOUNTING, _EXTENDED_LIMITS = 1, 9  # classes of information
_LIMIT_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x100, 0x400, 0x2000
_SET_QUOTA_AND_TERMINATE = 0x0100 | 0x0001
_TIMES = struct.Struct("4q4I")  # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
_LIMITS = struct.Struct("16xI2NIN2I48x4N")  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION


class JobObject:
    """A job whose processes end with the process that made it, however that ends."""

    def __init__(self, pid: int, memory_mb: int | None) -> None:
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_LIMIT_MEMORY if memory_mb else 0)
        limits = _LIMITS.pack(flags, 0, 0, 0, 0, 0, 0, (memory_mb or 0) * 2**20, 0, 0, 0)
        _checked(
            _kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, limits, len(limits))
        )
        process = wintypes.HANDLE(
            _checked(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        )
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel.CloseHandle(process)

    def cpu_seconds(self) -> float:
        times = ctypes.create_string_buffer(_TIMES.size)
        _checked(
            _kernel.QueryInformationJobObject(self._handle, _ACCOUNTING, times, len(times), None)
        )
        user, kernel, *_ = _TIMES.unpack(times)
        return float(user + kernel) / 10**7

    def terminate(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)

    def close(self) -> None:
        _kernel.CloseHandle(self._handle)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
