"""Files as students hand them in."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile


def stands_on(limit):
    return f'def decide(view):\n    return "hit" if view.total < {limit} else "stand"\n'


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My bot"}, *code]})
