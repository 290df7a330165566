"""Every sandbox, by the name that `--sandbox` takes."""

from collections.abc import Iterable

from bj_bench.engine import InputError
from bj_bench.engine.errors import quoted
from bj_bench.engine.text import alternatives

from .interface import Sandbox
from .native import KernelSandbox, ProcessSandbox
from .wasm import WasmSandbox

SANDBOXES: dict[str, type[Sandbox]] = {
    kind.name: kind for kind in (KernelSandbox, WasmSandbox, ProcessSandbox)
}


def sandbox_named(name: str) -> type[Sandbox]:
    if name not in SANDBOXES:
        raise InputError(f"sandbox must be {alternatives(SANDBOXES)}, not {quoted(str(name))}")
    return SANDBOXES[name]


def sandbox_with(layers: Iterable[str]) -> type[Sandbox] | None:
    return next((kind for kind in SANDBOXES.values() if kind.layers == tuple(layers)), None)
