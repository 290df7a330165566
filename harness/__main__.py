import sys

# `python -m` puts the working directory first on the import path, and entries may lie there.
if not sys.flags.safe_path:
    del sys.path[0]

from .cli import main

main()
