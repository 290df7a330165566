"""Linux system call numbers, as (x86-64, arm64). None where an architecture lacks the call."""

import os

# For each machine: its place in the pairs below, and its name to seccomp.
ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Calls that a player may make with any arguments.
HARMLESS: dict[str, tuple[int, int | None]] = {
    # Files that are open, or that Landlock lets be opened
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "pread64": (17, 67),
    "pwrite64": (18, 68),
    "ftruncate": (77, 46),
    "creat": (85, None),
    "rename": (82, None),
    "renameat": (264, 38),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "rmdir": (84, None),
    "close": (3, 57),
    "lseek": (8, 62),
    "stat": (4, None),
    "lstat": (6, None),
    "fstat": (5, 80),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "access": (21, None),
    "faccessat": (269, 48),
    "faccessat2": (439, 439),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getdents64": (217, 61),
    "getcwd": (79, 17),
    "chdir": (80, 49),
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    # Event loops, which other languages' runtimes start with
    "pipe2": (293, 59),
    "eventfd2": (290, 19),
    "epoll_create1": (291, 20),
    "epoll_ctl": (233, 21),
    "epoll_wait": (232, None),
    "epoll_pwait": (281, 22),
    # Memory
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "madvise": (28, 233),
    "brk": (12, 214),
    # Threads
    "futex": (202, 98),
    "arch_prctl": (158, None),
    "set_tid_address": (218, 96),
    "set_robust_list": (273, 99),
    "rseq": (334, 293),
    "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123),
    "getcpu": (309, 168),
    # Facts about the process itself
    "gettid": (186, 178),
    "getpid": (39, 172),
    "getppid": (110, 173),
    "getpgrp": (111, None),
    "getpgid": (121, 155),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "sysinfo": (99, 179),
    "getrusage": (98, 165),
    "times": (100, 153),
    "getrlimit": (97, 163),
    "getrandom": (318, 278),
    # Time
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "time": (201, None),
    "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115),
    "poll": (7, None),
    "ppoll": (271, 73),
    "select": (23, None),
    "pselect6": (270, 72),
    # Signals, and leaving
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "exit": (60, 93),
    "exit_group": (231, 94),
}

# Calls that a build may make too.
FOR_BUILDS: dict[str, tuple[int, int | None]] = {
    "fork": (57, None),
    "vfork": (58, None),
    "wait4": (61, 260),
    "waitid": (247, 95),
    "rt_sigsuspend": (130, 133),
    "pipe": (22, None),
    "fchdir": (81, 50),
    "renameat2": (316, 276),
    "statfs": (137, 43),
    "fstatfs": (138, 44),
    "sendfile": (40, 71),
    "recvfrom": (45, 207),
    "getgroups": (115, 158),
}

# Calls that build tools insist on. They succeed and do nothing, since Landlock does not guard a
# file's mode or times, and a process that left its group would outlive the build.
IGNORED_IN_BUILDS: dict[str, tuple[int, int | None]] = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "utimensat": (280, 88),
    "setpgid": (109, 154),
    "setsid": (112, 157),
    "setresuid": (117, 147),
    "setresgid": (119, 149),
}

_OTHERS: dict[str, tuple[int, int | None]] = {
    "open": (2, None),
    "openat": (257, 56),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "umask": (95, 166),
    "flock": (73, 32),
    "fsync": (74, 82),
    "fdatasync": (75, 83),
    "fcntl": (72, 25),
    "ioctl": (16, 29),
    "mmap": (9, 222),
    "clone": (56, 220),
    "clone3": (435, 435),
    "prlimit64": (302, 261),
    "kill": (62, 129),
    "tgkill": (234, 131),
    "execve": (59, 221),
    "capset": (126, 91),
    "socketpair": (53, 199),
}


def numbers() -> dict[str, int]:
    column, _ = ARCHITECTURES[os.uname().machine]
    pairs = HARMLESS | FOR_BUILDS | IGNORED_IN_BUILDS | _OTHERS
    return {name: number for name, pair in pairs.items() if (number := pair[column]) is not None}
