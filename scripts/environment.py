"""A virtual environment in `.venv` with Scorekeeper installed from this checkout. Needs only Python itself."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def install(*extras: str) -> None:
    """Install the app and these extras, unless that was done since the requirements last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this runs before anything has checked)
        sys.exit("Scorekeeper needs Python 3.11 or later.")
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(requirements + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("app", *extras)]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing into .venv. This takes a minute, once.", flush=True)
    if not (PYTHON.exists() and any(BIN.glob("pip*"))) and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    target = f".[{','.join(extras)}]" if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", target], cwd=ROOT):
        sys.exit("The installation failed. Is this computer online?")
    for stamp in stamps:
        stamp.write_text(wanted)


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)
