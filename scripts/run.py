"""Install Scorekeeper if need be, and serve it. Arguments go to `scorekeeper serve`."""

import sys

from environment import hand_over, install

if __name__ == "__main__":
    install()
    hand_over("-m", "scorekeeper", "serve", *sys.argv[1:])
