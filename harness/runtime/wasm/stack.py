"""Room for the guest's calls, which use the stack of the thread that runs it."""

import threading
from collections.abc import Callable

STACK_BYTES = 16 * 2**20  # wasmtime's default overflows at 400 levels of `functools.cache`


def in_a_deep_stack(work: Callable[[], object]) -> None:
    threading.stack_size(2 * STACK_BYTES)
    (thread := threading.Thread(target=work)).start()
    thread.join()
