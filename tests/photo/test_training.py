import numpy as np
import pytest

from scorekeeper.photo.network import guess
from tests.helpers.drawn_boards import FONT
from training.examples import draw_examples
from training.fonts import find_fonts


def test_a_seed_always_draws_the_same_examples():
    first, again, other = (draw_examples(60, seed, [FONT]).crops for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.slow
def test_the_shipped_weights_answer_new_examples_as_they_are_labelled():
    """Some examples are spoilt past reading: of 4,000 new ones in all the fonts, 89% are answered rightly."""
    examples = draw_examples(1_000, 2, [FONT])
    guesses = guess(examples.crops)
    assert (guesses.chances.argmax(axis=1) == examples.kinds).mean() > 0.85
    assert np.median(np.abs(guesses.offsets - examples.offsets)) < 0.03


def test_missing_fonts_are_named_by_their_packages(tmp_path):
    with pytest.raises(SystemExit, match="apt install fonts-adf-gillius"):
        find_fonts(tmp_path)
