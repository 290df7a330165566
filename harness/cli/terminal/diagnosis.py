"""What `doctor` prints."""

import platform

from bj_bench.engine.text import printable

from ...commands.doctor import Diagnosis
from ...sandbox.native import KernelSandbox
from ...sandbox.wasm import WasmSandbox
from .checklist import Item, plain_console, print_checklist

_ITEMS = {
    "stopped": Item("ok", "", "stops {}"),
    "not stopped": Item("FAIL", "", "does not stop {}"),
    "untested": Item("note", "", "untested: {} fails here even with no sandbox"),
}


def print_diagnosis(diagnosis: Diagnosis) -> None:
    console, system = (
        plain_console(),
        f"{platform.system()} {platform.release()} on {platform.machine()}",
    )
    console.print(f"{system}, Python {platform.python_version()}\n", style="bold")
    print_checklist(
        console,
        (
            Item(_ITEMS[outcome].mark, layer, _ITEMS[outcome].finding.format(attempt))
            for layer, attempt, outcome in diagnosis.trials
        ),
    )
    if diagnosis.holds:
        console.print(
            "\nPlayers can read their own files and libraries, and write in scratch space."
        )
        if diagnosis.sandbox == WasmSandbox.layers:
            console.print("They run in WebAssembly, with Python's standard library but no other.")
            if reason := KernelSandbox.missing():
                console.print(f"The kernel's sandbox is not used, as {reason}.")
        console.print("The sandbox holds.", style="bold")
        return
    console.print("\nThe sandbox does not hold: run no stranger's entry here.", style="bold")
    if diagnosis.problem:
        console.print(
            f"The cause: {printable(diagnosis.problem)}. Built-in players and charts still run."
        )
