"""Write the tablet edition, a static site, to `dist/tablet`. Needs Node.js."""

import os

from environment import ROOT, hand_over, install

if __name__ == "__main__":
    install("tablet")
    os.chdir(ROOT)
    hand_over("-m", "building.tablet")
