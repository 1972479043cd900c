"""What the tablet edition takes of our own package."""

import subprocess
import sys

import pytest

from building.tablet.staging import copy_package

LOAD_WITHOUT_THE_CAMERAS_LIBRARIES = """
import sys
sys.modules.update(cv2=None, numpy=None)
import scorekeeper.tablet.device, scorekeeper.photo.seen
print(scorekeeper.__file__)
"""


@pytest.mark.slow
def test_the_app_loads_without_the_reader_of_photographs_which_is_left_out(tmp_path):
    copy_package(tmp_path / "scorekeeper")
    photo = tmp_path / "scorekeeper" / "photo"
    assert [name for name in ("data", "network.py", "reading.py") if (photo / name).exists()] == []
    loaded = subprocess.check_output(
        [sys.executable, "-c", LOAD_WITHOUT_THE_CAMERAS_LIBRARIES], cwd=tmp_path, text=True
    )
    assert loaded.startswith(str(tmp_path))
