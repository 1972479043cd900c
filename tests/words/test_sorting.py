import random
from string import ascii_uppercase

from scorekeeper.words.sorting import in_batches, sorted_words


def test_the_words_of_many_runs_come_in_order_and_once():
    chance = random.Random(1)
    letters = [*ascii_uppercase[:8], "Ñ", "Ż", "[CH]"]
    words = ["".join(chance.choices(letters, k=chance.randint(2, 6))) for _ in range(70_000)]
    with sorted_words((word, None) for word in words) as in_order:
        assert list(in_order) == [(word, None) for word in sorted(set(words))]
        assert in_order.count_read == 70_000


def test_a_repeated_word_keeps_a_definition():
    words = [("HORNS", None), ("HORN", None), ("HORN", "a tusk"), ("HORN", "a growth"), ("HORN", None)]
    with sorted_words(words) as in_order:
        assert list(in_order) == [("HORN", "a tusk"), ("HORNS", None)]


def test_a_list_that_is_in_order_already_and_repeats_itself_across_blocks():
    words = [(f"W{number // 30_000}", f"sense {number:05}") for number in range(70_000)]
    with sorted_words(words) as in_order:
        assert list(in_order) == [("W0", "sense 29999"), ("W1", "sense 59999"), ("W2", "sense 69999")]


def test_long_definitions_make_small_batches():
    words = [("HORN", "x" * 100_000)] * 14
    assert list(map(len, in_batches(words, 1_000))) == [6, 6, 2]
