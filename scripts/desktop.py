"""Build the double-click program for this system, and an archive of it, in `dist/desktop`."""

import os

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("desktop", "photo")
    os.chdir(ROOT)
    hand_over("-m", "building.desktop", "dist/desktop")
