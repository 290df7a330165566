"""The default sandbox, `full`: the kernel's where that holds, and WebAssembly elsewhere."""

import logging
from collections.abc import Iterable
from pathlib import Path

from ..core.limits import DEFAULT_LIMITS
from .interface import Sandbox
from .native import KernelSandbox
from .process import SandboxError, unconfinable
from .wasm import WasmSandbox

log = logging.getLogger(__name__)


def made_ready(sandbox: Sandbox, files: Path, interpreters: Iterable[Path] = ()) -> Sandbox:
    """Prepare this sandbox, or the wasm sandbox if the kernel's does not hold on this machine.

    Args:
        files: The private copy of one of the players, to try the kernel's sandbox on.
    """
    if type(sandbox) is not KernelSandbox:
        return sandbox.prepared(interpreters)
    no_kernel, no_wasm = KernelSandbox.missing(), WasmSandbox.missing()
    if no_kernel and no_wasm:
        raise unconfinable(f"{no_kernel}, and {no_wasm}")
    if not no_kernel:
        kernel = sandbox.prepared(interpreters)
        if no_wasm or _holds(kernel, files):
            return kernel
    return WasmSandbox(sandbox.secrets).prepared()


def _holds(kernel: Sandbox, files: Path) -> bool:
    """Try to start a process. A layer may be offered and fail, as in an emulator or on /mnt/c."""
    try:
        kernel.spawn([files], DEFAULT_LIMITS, games=1, output=bytearray(), launches=True).close()
    except SandboxError as error:
        log.warning("using the wasm sandbox, because the kernel's does not hold: %s", error)
        return False
    return True
