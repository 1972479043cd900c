"""Install what the tests need, and run them on every core. Arguments go to pytest.

The tests that need PostgreSQL skip without it, except in CI and with --postgresql. The test of the desktop
program skips until `make desktop` has installed PyInstaller, except in CI.
"""

import os
import sys

from environment import ROOT, hand_over, install


def _optional_extras() -> list[str]:
    if os.environ.get("CI"):
        return ["postgresql", "desktop"]
    return ["postgresql"] if "--postgresql" in sys.argv else []


if __name__ == "__main__":
    install("test", "photo", *_optional_extras())
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:])
