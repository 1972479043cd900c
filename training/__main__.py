"""Draw the examples and train the network on them. The defaults make the weights that are shipped."""

import argparse
from pathlib import Path

import cv2

from scorekeeper import photo
from scorekeeper.photo.network import WEIGHTS
from training.examples import draw_examples
from training.fonts import find_fonts
from training.learning import train


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("--fonts", type=Path, default="/usr/share/fonts", help="the folder that the fonts are under")
    parser.add_argument("--weights", type=Path, default=Path(photo.__file__).parent / WEIGHTS, help="the file to write")
    parser.add_argument("--examples", type=int, default=300_000)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    examples = draw_examples(arguments.examples, arguments.seed, find_fonts(arguments.fonts))
    train(examples, arguments.epochs, arguments.seed, arguments.weights)


if __name__ == "__main__":
    main()
