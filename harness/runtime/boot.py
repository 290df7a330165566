"""The script that a player's process starts with.

Python runs it without `site`, so nothing of bj-bench can be imported yet. It makes the engine
and the runtime importable from wherever they are installed, and leaves the built-in players out.
"""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType


def _mount(engine: str, harness: str) -> None:
    root = sys.modules["bj_bench"] = ModuleType("bj_bench")
    root.__path__ = []
    sys.modules["bj_bench.harness"] = ModuleType("bj_bench.harness")
    sys.modules["bj_bench.harness"].__path__ = [harness]

    spec = spec_from_file_location("bj_bench.engine", os.path.join(engine, "__init__.py"))
    assert spec is not None and spec.loader is not None
    vars(root)["engine"] = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])


if __name__ == "__main__":
    _mount(engine=sys.argv[1], harness=sys.argv[2])

    from bj_bench.harness.runtime.host import serve

    serve(*map(int, sys.argv[3:]))
