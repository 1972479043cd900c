"""Install what the tests need, and run them on every core. Arguments go to pytest.

The tests that need PostgreSQL skip without it, except in CI and with --postgresql.
"""

import os
import sys

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("test", *(["postgresql"] if os.environ.get("CI") or "--postgresql" in sys.argv else []))
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:])
