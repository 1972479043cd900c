"""A wheel and a git URL each install into a new environment, which scores a game far from the source.

This needs the package index, so it runs only with CI set.
"""

import os
import re
import subprocess
import sys
import venv

import pytest

from scorekeeper.game.serialization import entry_to_json
from tests.helpers.games import FIVE_TURNS
from tests.helpers.paths import ROOT
from tests.helpers.servers import Server
from tests.helpers.uploads import HEADERS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not os.environ.get("CI"), reason="it downloads: set CI to run it")]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(scratch):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", f"--wheel-dir={scratch}", ROOT)
    return next(scratch.glob("*.whl"))


def git_url(scratch):
    """That of a clone, which has only what is committed."""
    run("git", "clone", "--quiet", ROOT, scratch / "clone")
    return f"git+{(scratch / 'clone').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_it_installs_and_scores_a_game_from_another_folder(source, tmp_path, monkeypatch):
    venv.create(tmp_path / "venv")
    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", f"--python={tmp_path / 'venv'}"]
    run(*pip, "install", "--no-compile", f"--constraint={ROOT / 'constraints.txt'}", source(tmp_path))

    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert str(tmp_path / "venv") in run(programs / "python", "-c", "import scorekeeper; print(scorekeeper.__file__)")
    server = Server(elsewhere / "data", PYTHONPATH="")
    server.command = [programs / "scorekeeper", "serve", "--no-browser", f"--port={server.port}"]
    with server:
        game = server.new_game()
        for turn in FIVE_TURNS:
            _, game = server.send(game, entry_to_json(turn))
        assert game["scores"] == [55, 25]
        page = server.request(f"/games/{game['id']}", None, HEADERS)[1].decode()
        files = re.findall(r'"(/static/[^"]+)"', page)
        assert {server.request(path)[0].status for path in files} == {200}
        assert server.request(f"/api/games/{game['id']}/sheet.pdf", None, HEADERS)[1].startswith(b"%PDF")
        assert "All is well" in run(programs / "scorekeeper", "verify", "--data", elsewhere / "data")
