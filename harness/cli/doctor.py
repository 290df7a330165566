import platform

import typer

from bj_bench.engine.text import printable

from .console import CHECK_FAILED


def command() -> None:
    """Test each layer of the sandbox, and say whether it works on this machine.

    A harmless player tries things that an entry must not be able to do. Its targets are a file, a
    process and two local ports that are made for this test. Exits 1 if any attempt succeeds.

    Example: `bj-bench doctor`
    """
    from ..commands.doctor import diagnose
    from .terminal.checklist import Item, plain_console, print_checklist

    diagnosis, console = diagnose(), plain_console()
    items = {
        "stopped": Item("ok", "", "stops {}"),
        "not stopped": Item("FAIL", "", "does not stop {}"),
        "untested": Item("note", "", "untested: {} fails here even with no sandbox"),
    }
    system = f"{platform.system()} {platform.release()} on {platform.machine()}"
    console.print(f"{system}, Python {platform.python_version()}\n", style="bold")
    print_checklist(
        console,
        (
            Item(items[outcome].mark, layer, items[outcome].finding.format(attempt))
            for layer, attempt, outcome in diagnosis.trials
        ),
    )
    if diagnosis.holds:
        console.print(
            "\nPlayers can read their own files and libraries. The sandbox holds.", style="bold"
        )
        return
    console.print("\nThe sandbox does not hold: run no stranger's entry here.", style="bold")
    if diagnosis.problem:
        console.print(
            f"Submitted players are refused: {printable(diagnosis.problem)}. Built-in players "
            "still run, and so does code that you trust, with --sandbox process."
        )
    raise typer.Exit(CHECK_FAILED)
