import shutil
from pathlib import Path

import pytest

from support.surface import FIRST, FOLDERS


@pytest.fixture
def release():
    """The release whose files a test needs, unless it has a parameter of this name."""
    return FIRST


@pytest.fixture(autouse=True)
def in_a_copy_of_the_release(in_an_empty_folder, release):
    shutil.copytree(FOLDERS[release], Path.cwd(), dirs_exist_ok=True)
