"""A command that Scorekeeper advises works, however Scorekeeper was started."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from scorekeeper.cli import advice
from scorekeeper.core.errors import DamagedError
from tests.helpers.paths import ROOT
from tests.helpers.servers import environment
from tests.helpers.storage import damage_table, refusal, run

BIN = Path(sys.executable).parent
# scripts/run.py, without its installing.
RUN_SCRIPT = f"""
import sys
sys.path.insert(0, {str(ROOT / "scripts")!r})
import environment
environment.install = environment.install_camera = lambda: None
environment.PYTHON = sys.executable
exec({(ROOT / "scripts" / "run.py").read_text()!r})
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "advised"),
    [
        ("scorekeeper", "scorekeeper restore FILE"),
        ("python -m scorekeeper", "python -m scorekeeper restore FILE"),
        ("python scripts/run.py", "python scripts/run.py restore FILE"),
        ("make run", "make run ARGS='restore FILE'"),
    ],
)
def test_the_advice_for_a_damaged_database_mends_it(new_home, tmp_path, typed, advised):
    home = new_home("sqlite")
    assert run(home, "backup", tmp_path / "FILE").exit_code == 0
    damage_table(home.folder, 700)
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts" / "run.py").write_text(RUN_SCRIPT)
    (tmp_path / "Makefile").write_text((ROOT / "Makefile").read_text())
    variables = environment(home.folder, PATH=f"{BIN}{os.pathsep}{os.environ['PATH']}", BROWSER="true")
    variables = {name: value for name, value in variables.items() if not name.startswith("MAKE")}

    def type_in(command):
        return subprocess.run(shlex.split(command), cwd=tmp_path, env=variables, capture_output=True, text=True)

    said = type_in(f"{typed} ARGS=--port=0" if typed == "make run" else f"{typed} --port=0")
    assert said.stderr.splitlines()[0].endswith(f"Restore a backup. To do so, run: {advised}")
    assert type_in(advised).returncode == 0
    assert run(home, "verify").exit_code == 0


def test_a_program_that_is_not_on_the_path_is_named_in_full(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["/my apps/bin/scorekeeper"])
    assert advice.command("verify") == "'/my apps/bin/scorekeeper' verify"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "/opt/Scorekeeper/Scorekeeper")
    assert advice.command("verify") == "/opt/Scorekeeper/Scorekeeper verify"


def test_advice_keeps_the_data_folder_that_was_named(new_home, monkeypatch):
    home = new_home("sqlite")
    damage_table(home.folder, 700)
    monkeypatch.setenv(advice.STARTED_BY, "py scripts/run.py")
    said = refusal(run(home, "verify", "--data", home.folder))
    assert said.endswith(f"run: py scripts/run.py restore FILE --data {home.folder}\n")


def test_a_folder_with_no_data_is_refused_with_the_way_to_name_another(new_home):
    assert "add --data FOLDER" in refusal(run(new_home("sqlite", started=False), "verify"))


def test_the_error_itself_names_no_command_since_pages_show_it_too():
    expected = "The database X is damaged (torn), and was left as it is. Restore a backup."
    assert DamagedError("X", "torn").message == expected
