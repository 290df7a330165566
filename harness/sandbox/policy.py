"""Which layers of the sandbox a run uses, and whether this machine has them."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from bj_bench.engine import InputError


class SandboxMode(StrEnum):
    FULL = "full"
    PROCESS = "process"


class SandboxError(InputError):
    """Submitted code cannot be confined on this machine. It is no fault of the player's."""


@dataclass(frozen=True)
class Grants:
    readable: list[str] = field(default_factory=list)
    listable: list[str] = field(default_factory=list)  # folders whose files may not all be read


@dataclass(frozen=True)
class Policy:
    """How every submitted player in a run is confined."""

    mode: SandboxMode
    layers: list[str]
    import_path: list[str] = field(default_factory=list)
    secrets: list[Path] = field(default_factory=list)  # for a cluster's worker, which makes its own
    for_modules: Grants = field(default_factory=Grants)
    for_programs: Grants = field(default_factory=Grants)

    def confinement(self, memory_mb: int, own: list[str], *, to_launch: bool) -> dict[str, Any]:
        """The arguments of the runtime's `confine`, for a player that may also read its `own`."""
        grants = self.for_programs if to_launch else self.for_modules
        return {
            "worker": os.getpid(),
            "memory_mb": memory_mb,
            "full": self.mode is SandboxMode.FULL,
            "readable": [*grants.readable, *own],
            "listable": grants.listable,
            "to_launch": to_launch,
        }


_LAYERS = {
    SandboxMode.PROCESS: ["process", "rlimits"],
    SandboxMode.FULL: ["process", "rlimits", "landlock", "seccomp"],
}


def policy_for_elsewhere(mode: SandboxMode, secrets: Iterable[Path]) -> Policy:
    """It grants nothing: each machine must make its own, or refuse."""
    return Policy(mode, _LAYERS[mode], secrets=[path.absolute() for path in secrets])


def make_policy(
    mode: SandboxMode, secrets: Iterable[Path], interpreters: Iterable[Path] = ()
) -> Policy:
    """The policy that keeps `secrets` unreadable. Fails if this machine cannot enforce it."""
    from bj_bench.harness.sandbox import grants

    if os.name != "posix":
        raise SandboxError("submitted players need Linux or macOS; on Windows, use WSL 2")
    import_path = [str(folder) for folder in grants.site_packages()]
    if mode is SandboxMode.PROCESS:
        return Policy(mode, _LAYERS[mode], import_path)
    if reason := missing_layer():
        raise SandboxError(
            f"submitted players cannot be confined here: {reason}. If you trust their code, "
            "pass --sandbox process to run it with your own rights"
        )
    hidden = grants.hidden_paths(secrets)
    for_modules = grants.for_modules(hidden)
    for_programs = grants.for_interpreters(set(interpreters), hidden, also=for_modules)
    return Policy(mode, _LAYERS[mode], import_path, [], for_modules, for_programs)


def missing_layer() -> str | None:
    """Why the full sandbox is not to be had on this machine, if it is not."""
    if sys.platform != "linux":
        return "Landlock and seccomp exist on Linux only"
    from bj_bench.harness.runtime import landlock, seccomp, syscalls

    if os.uname().machine not in syscalls.ARCHITECTURES or sys.maxsize < 2**32:
        return "the seccomp filter covers 64-bit Python on x86-64 and arm64 only"
    if not landlock.abi_version():
        return "this kernel has no Landlock (it needs Linux 5.13 or later, with Landlock enabled)"
    if not seccomp.is_available():
        return "this kernel has no seccomp"
    return None
