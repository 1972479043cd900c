"""Check that the pinned libraries install without a compiler, on each Python and system in systems.py.

uv asks the package index, so this needs the network but none of those systems.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from environment import BIN, ROOT, install
from systems import NEED_NO_WHEEL, PROGRAMS_PYTHON, PYTHONS, SYSTEMS, System


def what_is_missing(python: str, system: System) -> str:
    """Return uv's account of the library that has no wheel, or "" if they all have one."""
    command = [str(BIN / "uv"), "pip", "compile", "pyproject.toml", "--constraints=constraints.txt", "--quiet"]
    command += ["--only-binary=:all:", f"--no-binary={','.join(NEED_NO_WHEEL)}", "--no-python-downloads"]
    command += [f"--python-version={python}", f"--python-platform={system.target}", "--extra=photo"]
    if python == PROGRAMS_PYTHON:
        command += ["--extra=desktop", "--extra=desktop-test"]
    uv = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return f"Python {python} on {system.name}: {uv.stderr}" if uv.returncode else ""


if __name__ == "__main__":
    install("lint")
    with ThreadPoolExecutor(4) as pool:
        missing = "".join(pool.map(lambda pair: what_is_missing(*pair), product(PYTHONS, SYSTEMS)))
    if missing:
        sys.exit(missing)
    print(f"The libraries are built for Python {PYTHONS[0]} to {PYTHONS[-1]} on all {len(SYSTEMS)} systems.")
