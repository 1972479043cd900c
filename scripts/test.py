"""Install what the tests need, and run them on every core. Arguments go to pytest."""

import os
import sys

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("test")
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", "--dist=worksteal", *sys.argv[1:])
