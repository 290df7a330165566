"""A player inside CPython for WASI, the guest, which wasmtime runs in the player's process.

`app` and `guest` run inside the guest. The rest runs natively, and never runs a player's code.
"""

SEPARATOR = "\u0100"  # between the parts of a reply: no byte is read as this


COMPONENT, PYTHON = "guest.cwasm", "python"  # in the folder of a guest that has been built
