"""A virtual environment in `.venv` with Scorekeeper installed from this checkout. Needs only Python itself.

A Python that is too old must be able to load this file, in order to be told so.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from systems import PYTHONS, obstacle

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

# Words in pip's output, and what they mean. The first that is found is the cause.
_CAUSES = {
    "No space left|not enough space|Disk quota": "The disk is full. Free 700 MB, and try again.",
    "CERTIFICATE_VERIFY_FAILED": "The network's certificate was not trusted. Check the clock, or try another network.",
    "connection broken|ConnectionError|ProxyError|timed out": "The download failed. Is this computer online?",
    "Permission denied|Access is denied|used by another process|Read-only file": (
        "A file could not be written. Stop Scorekeeper if it is running, and check that you may change this folder."
    ),
}
_NO_WHEEL = "Failed building wheel|Failed to build|metadata-generation-failed|No matching distribution"


def install(*extras: str) -> None:
    """Install the app and these extras, unless that was done since the requirements last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036  (this runs before anything has checked)
        sys.exit(f"Scorekeeper needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {sys.version.split()[0]}.")
    if _is_stamped("installed", "app", *extras):
        return
    print("Installing into .venv. This takes a minute, once.", flush=True)
    if not (PYTHON.exists() and any(BIN.glob("pip*"))) and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. Check that you may change this folder. Debian and Ubuntu need python3-venv.")
    failure = _run_pip(*extras)
    if failure:
        sys.exit(failure)


def install_camera() -> None:
    """After `install`, add the extra `photo` if that can be done. A failure is remembered, so no later start waits."""
    if _is_stamped("installed", "photo"):
        return
    if not _is_stamped("failed", "photo"):
        print("Installing what reads photographs. This takes a minute, once.", flush=True)
        failure = _run_pip("photo")
        if not failure:
            return
        print(failure, file=sys.stderr)
        _stamp("failed", "photo")
    print(f"Scorekeeper runs without the camera. To try again, delete {VENV / 'failed-photo'}.", file=sys.stderr)


def _run_pip(*extras: str) -> str:
    """Install the app and these extras. Return pip's words and their cause if that fails, or else ""."""
    target = f".[{','.join(extras)}]" if extras else "."
    command = [str(PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", "-e", target]
    command.append("--only-binary=opencv-python-headless")  # Where it has no wheel, pip would compile it for an hour.
    pip = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    if pip.returncode:
        return f"{pip.stderr}\nThe installation failed. {explain(pip.stderr, *_python_in_venv())}"
    _stamp("installed", "app", *extras)
    return ""


def _stamp(outcome: str, *parts: str) -> None:
    """Note what came of installing these parts, with the requirements as they are now."""
    for part in parts:
        (VENV / f"{outcome}-{part}").write_text(_requirements_digest())


def _is_stamped(outcome: str, *parts: str) -> bool:
    stamps = [VENV / f"{outcome}-{part}" for part in parts]
    return PYTHON.exists() and all(stamp.exists() and stamp.read_text() == _requirements_digest() for stamp in stamps)


def _requirements_digest() -> str:
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return hashlib.sha256(requirements + bytes(ROOT)).hexdigest()


def explain(output: str, python: str, platform: str) -> str:
    """Return why pip failed, from its output and the version and `sysconfig` platform of the Python that ran it."""
    advice = obstacle(python, platform)
    if advice:
        return f"{advice} Before you try another Python, delete the folder .venv."
    for words, cause in _CAUSES.items():
        if re.search(words, output):
            return cause
    if re.search(_NO_WHEEL, output):
        return "A library named above could not be found or built here. docs/systems.md lists the systems that work."
    return "The lines above say why."


def _python_in_venv() -> "list[str]":
    """Return the version and platform of the environment's Python, which need not be the one that is running."""
    program = "import sys, sysconfig; print('%d.%d' % sys.version_info[:2], sysconfig.get_platform())"
    return subprocess.check_output([PYTHON, "-c", program], text=True).split()


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)
