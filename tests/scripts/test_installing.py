"""The systems that Scorekeeper installs on, and what the installer says when it fails."""

import ast
import importlib
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts.systems import PROGRAMS_PYTHON, PYTHONS, SYSTEMS
from tests.helpers.paths import ROOT

# The end of what pip prints in each case.
OFFLINE = """WARNING: Retrying (Retry(total=0, connect=None)) after connection broken by 'NewConnectionError(...)'
ERROR: No matching distribution found for hatchling"""
NOT_TRUSTED = "after connection broken by 'SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]"
FULL = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device"
IN_USE = "ERROR: Could not install packages due to an OSError: [WinError 5] Access is denied: 'rustworkx.pyd'"
NO_WHEEL = "error: metadata-generation-failed"


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return importlib.import_module("environment")


@pytest.mark.parametrize(
    ("output", "python", "platform", "said"),
    [
        (OFFLINE, "3.12", "win-amd64", "Is this computer online?"),
        (NOT_TRUSTED, "3.12", "macosx-10.13-universal2", "certificate was not trusted"),
        (FULL, "3.11", "linux-x86_64", "The disk is full"),
        (IN_USE, "3.15", "win-amd64", "Stop Scorekeeper"),
        (NO_WHEEL, "3.13", "win-arm64", 'for ARM. Install the "Windows installer (64-bit)"'),
        (NO_WHEEL, "3.13", "win32", "32-bit"),
        (NO_WHEEL, "3.99", "win-amd64", "and this is 3.99. Before you try another Python, delete the folder .venv"),
        (NO_WHEEL, "3.11", "linux-armv7l", "not built for this system, linux-armv7l"),
        (NO_WHEEL, "3.11", "linux-aarch64", "could not be found or built here"),
        ("Something else.", "3.11", "linux-x86_64", "The lines above say why"),
    ],
)
def test_a_failed_installation_is_put_down_to_its_own_cause(environment, output, python, platform, said):
    explanation = environment.explain(output, python, platform)
    assert said in explanation
    assert ("online" in explanation) == (output is OFFLINE)


@pytest.fixture
def pip(environment, tmp_path, monkeypatch):
    """Stands in for pip. It notes each target in `asked`, and finds the disk full for those in `failing`."""
    run, fake = subprocess.run, SimpleNamespace(asked=[], failing=set())

    def run_with_fake_pip(command, **options):
        if "pip" not in command:
            return run(command, **options)
        fake.asked.append(command[command.index("-e") + 1])
        return subprocess.CompletedProcess(command, int(fake.asked[-1] in fake.failing), stderr=FULL)

    monkeypatch.setattr(subprocess, "run", run_with_fake_pip)
    (tmp_path / "pip").touch()
    for name, value in {"VENV": tmp_path, "BIN": tmp_path, "PYTHON": Path(sys.executable)}.items():
        monkeypatch.setattr(environment, name, value)
    return fake


def test_a_camera_that_cannot_be_installed_stops_no_start_and_is_tried_again_only_when_asked(
    environment, pip, tmp_path, capsys
):
    pip.failing = {".[photo]"}
    for _ in range(2):
        environment.install()
        environment.install_camera()
        assert f"without the camera. To try again, delete {tmp_path / 'failed-photo'}" in capsys.readouterr().err
    assert pip.asked == [".", ".[photo]"]
    pip.failing = set()
    (tmp_path / "failed-photo").unlink()
    for _ in range(2):
        environment.install_camera()
    assert (pip.asked, capsys.readouterr().err) == ([".", ".[photo]", ".[photo]"], "")


def test_a_failed_installation_shows_pips_words_and_is_tried_again_next_time(environment, pip, tmp_path):
    pip.failing = {"."}
    with pytest.raises(SystemExit, match=r"Errno 28.*\nThe installation failed\. The disk is full"):
        environment.install()
    assert list(tmp_path.glob("installed-*")) == []


@pytest.mark.parametrize("script", ["run", "environment", "systems"])
def test_a_python_that_is_too_old_can_read_as_far_as_the_message(script):
    assert ast.parse((ROOT / "scripts" / f"{script}.py").read_bytes(), feature_version=(3, 7)).body


def test_the_manual_names_just_the_pythons_and_systems_that_are_checked():
    section = (ROOT / "docs" / "systems.md").read_text("utf-8").split("\n## ")[0]
    assert re.findall(r"^\| (.+?) \|", section, re.MULTILINE)[1:] == [system.name for system in SYSTEMS]
    assert f"Python {PYTHONS[0]} to {PYTHONS[-1]}" in section
    assert f'requires-python = ">={PYTHONS[0]}"' in (ROOT / "pyproject.toml").read_text("utf-8")


def test_no_page_names_another_range_of_pythons():
    manual = "".join(page.read_text("utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")])
    assert set(re.findall(r"Python (3\.\d+) to (3\.\d+)", manual)) == {(PYTHONS[0], PYTHONS[-1])}


def test_the_workflows_use_the_python_whose_build_tools_are_checked():
    workflows = "".join(path.read_text("utf-8") for path in (ROOT / ".github" / "workflows").iterdir())
    assert set(re.findall(r'python-version: "(.*)"', workflows)) == {PROGRAMS_PYTHON}
