"""An installed copy has everything that a checkout has, and none of its data."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from tests.helpers.paths import ROOT

TRY_IT = """
import scorekeeper.web
from tests.helpers.clients import Api
from tests.helpers.games import FIVE_TURNS

api = Api(scorekeeper.web.create_app())
game = api.new_game(*FIVE_TURNS)
paths = ["/games/{}", "/api/games/{}/sheet.pdf", "/static/js/games/scoring/main.js", "/about"]
print(scorekeeper.web.__file__, game["scores"], [api.get(path.format(game["id"])).status_code for path in paths])
"""


@pytest.mark.slow
def test_a_wheel_built_from_the_sdist_scores_and_prints_outside_the_checkout(tmp_path):
    with tarfile.open(next(SdistBuilder(str(ROOT)).build(directory=str(tmp_path)))) as sdist:
        assert not [name for name in sdist.getnames() if "/instance" in name]
        sdist.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    with zipfile.ZipFile(
        next(WheelBuilder(str(source)).build(directory=str(tmp_path), versions=["standard"]))
    ) as wheel:
        wheel.extractall(tmp_path / "site")
    paths = os.pathsep.join([str(tmp_path / "site"), str(ROOT)])
    environment = os.environ | {"PYTHONPATH": paths, "SCOREKEEPER_DATA": str(tmp_path / "data")}
    said = subprocess.check_output([sys.executable, "-c", TRY_IT], cwd=tmp_path, env=environment, text=True)
    assert said.strip() == f"{tmp_path / 'site/scorekeeper/web/__init__.py'} [55, 25] [200, 200, 200, 200]"
