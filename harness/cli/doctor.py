import typer

from .console import CHECK_FAILED, print_json
from .options import DEFAULT_SANDBOX, JsonOption, SandboxOption


def command(sandbox: SandboxOption = DEFAULT_SANDBOX, as_json: JsonOption = False) -> None:
    """Test each layer of the sandbox, and say whether it works on this machine.

    A harmless player tries things that an entry must not be able to do. Its targets are a file, a
    process and two local ports that are made for this test. Exits 1 if any attempt succeeds.

    Example: `bj-bench doctor`
    """
    from ..commands.doctor import diagnose
    from .terminal.diagnosis import print_diagnosis

    diagnosis = diagnose(sandbox)
    if as_json:
        print_json(diagnosis.as_json())
    else:
        print_diagnosis(diagnosis)
    if not diagnosis.holds:
        raise typer.Exit(CHECK_FAILED)
