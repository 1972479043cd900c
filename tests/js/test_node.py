"""Runs the scripts' unit tests, which are written for Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_scripts_unit_tests_pass():
    node = shutil.which("node")
    if not node:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Node.js is not on PATH. Install it: `sudo apt install nodejs`, or from nodejs.org.")
    files = sorted(Path(__file__).parent.glob("*.test.js"))
    assert files
    run = subprocess.run([node, "--test", *files], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
