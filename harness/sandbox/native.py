"""The sandboxes in which a player is an ordinary process of this machine."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import ClassVar, Self

from bj_bench.engine import InputError
from bj_bench.engine.text import listed

from ..core.limits import Limits
from ..runtime.protocol import SHEET_WIDTH
from . import grants
from .interface import Sandbox
from .process import PlayerProcess, ProcessSpec, unconfinable
from .spawning import spawn_confined
from .workspace import Workspace


@dataclass(frozen=True)
class ProcessSandbox(Sandbox):
    """A process with limits on time and memory, but with the user's own rights."""

    name = "process"
    layers: ClassVar[tuple[str, ...]] = ("process", "rlimits")
    hides_files = False

    import_path: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()

    @classmethod
    def missing(cls) -> str | None:
        return None

    def prepared(self, interpreters: Iterable[Path] = ()) -> Self:
        return replace(self, import_path=tuple(map(str, grants.site_packages())))

    def passing_on(self, variables: tuple[str, ...]) -> Self:
        if self.hides_files:
            return super().passing_on(variables)
        if unset := [name for name in variables if name not in os.environ]:
            raise InputError(f"`env` names {listed(unset)}, which the environment does not have")
        return replace(self, variables=variables)

    def spawn(
        self, files: list[Path], limits: Limits, *, games: int, output: bytearray, launches: bool
    ) -> PlayerProcess:
        granted = self._grants(launches=launches)
        workspace = Workspace(files[0], limits.scratch_mb, links=os.name == "posix")
        confinement = {
            "worker": os.getpid(),
            "memory_mb": limits.memory_mb,
            "scratch": str(workspace.root),
            "scratch_mb": limits.scratch_mb,
            "full": self.hides_files,
            "readable": [*granted.readable, *map(str, files)],
            "listable": granted.listable,
            "samples": [*granted.samples, *grants.samples(files)],
            "to_launch": launches,
        }
        passed_on = {name: os.environ[name] for name in self.variables}
        # A player that has the user's own rights keeps the user's own home folder.
        spec = ProcessSpec(
            SHEET_WIDTH * games,
            output,
            workspace,
            limits.memory_mb,
            variables=workspace.variables() if self.hides_files else passed_on,
            dies_with_worker=self.hides_files,
        )
        return spawn_confined(spec, self.import_path, confinement)

    def _grants(self, *, launches: bool) -> grants.Grants:
        return grants.Grants()


@dataclass(frozen=True)
class KernelSandbox(ProcessSandbox):
    """A process with limits on time and memory, confined by Linux's Landlock and seccomp."""

    name = "full"
    layers = (*ProcessSandbox.layers, "landlock", "seccomp")
    hides_files = True

    for_modules: grants.Grants = field(default_factory=grants.Grants)
    for_programs: grants.Grants = field(default_factory=grants.Grants)

    @classmethod
    def missing(cls) -> str | None:
        if sys.platform != "linux":
            return "Landlock and seccomp exist on Linux only"
        from ..runtime import landlock, seccomp, syscalls

        if os.uname().machine not in syscalls.ARCHITECTURES or sys.maxsize < 2**32:
            return "the seccomp filter covers 64-bit Python on x86-64 and arm64 only"
        if not landlock.abi_version():
            return (
                "this kernel has no Landlock (it needs Linux 5.13 or later, with Landlock enabled)"
            )
        if not seccomp.is_available():
            return "this kernel has no seccomp"
        return None

    def prepared(self, interpreters: Iterable[Path] = ()) -> Self:
        ready = super().prepared()
        if reason := self.missing():
            raise unconfinable(reason)
        hidden = grants.hidden_paths(self.secrets)
        for_modules = grants.for_modules(hidden)
        for_programs = grants.for_interpreters(set(interpreters), hidden, also=for_modules)
        return replace(ready, for_modules=for_modules, for_programs=for_programs)

    def _grants(self, *, launches: bool) -> grants.Grants:
        return self.for_programs if launches else self.for_modules
