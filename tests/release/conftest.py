import shutil
from pathlib import Path

import pytest

from support.surface import RELEASE


@pytest.fixture(autouse=True)
def in_a_copy_of_the_release(in_an_empty_folder):
    shutil.copytree(RELEASE, Path.cwd(), dirs_exist_ok=True)
