from itertools import islice

import pytest

from scorekeeper.game.equipment.catalogue import TILE_SETS
from scorekeeper.words.built_in import FULL_EDITION
from tests.words.builders import SAMPLES, THIRTY, kwg, kwg_of, nodes_of, quackle, refusal, skips, words

ENGLISH = TILE_SETS["english"].alphabet
ROOT = (1, -1, True, False)


def every_word_of(length, *, ends):
    """A tiny graph of all strings of that length."""
    levels = [*range(27, 26 * length, 26), 0]
    return kwg_of([ROOT] + [(child, tile, tile == 25, ends) for child in levels for tile in range(26)])


@pytest.mark.parametrize(
    ("tiles", "spellings"),
    [("spanish", "AÑO [CH]ICO PE[RR]O"), ("catalan", "A[NY] CO[L·L]A"), ("german", "ÄRA ZUG"), ("polish", "ŁAN ŻUK")],
)
def test_kwg_tiles_are_numbered_in_the_order_of_the_set(tiles, spellings):
    assert words(kwg(spellings.split(), tiles), tiles=tiles) == spellings


@pytest.mark.parametrize("root", [0x100, 0x101, 0x10000, 0x1FEFF, 0x1FFFE, 0x7B, 0x5B])
def test_a_kwg_is_known_whichever_bytes_its_root_begins_it_with(root):
    padding = [(0, 0, True, True)] * (root - 1)
    assert words(kwg_of([(root, -1, True, False), *padding, (1, 25, True, False)])) == "ZA"


def test_quackle_version_0_may_have_its_root_anywhere():
    nodes = nodes_of(THIRTY, ENGLISH)
    data = b"".join(
        child.to_bytes(3) + bytes([tile & 31 | end << 5 | last << 6, 0, 0, 0]) for child, tile, last, end in nodes
    )
    assert words(data).split() == THIRTY


def test_quackle_names_its_own_alphabet_and_its_smaller_list_is_ignored():
    data = quackle(["[CH]AL", "ÑA", "KA"], ("Ñ", "L", "CH", "K", "A"), flags=0x80)
    assert words(data, tiles="spanish") == "ÑA [CH]AL"
    assert skips(data, tiles="spanish") == {"Has a letter that the Spanish tiles lack": [(None, "KA")]}


def test_words_too_long_for_a_board_are_skipped_up_to_the_longest_path():
    assert words(kwg(["AB" * 32, "CAT"])) == "CAT"
    assert "more than 64 tiles" in refusal(kwg(["AB" * 32, "B" + "AB" * 32])).cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (kwg(THIRTY)[:-1], "middle of a node"),
        ((SAMPLES / "quackle-v0.dawg").read_bytes()[:-1], "middle of a node"),
        (quackle(THIRTY, ENGLISH)[:-1], "middle of a node"),
        ((SAMPLES / "dawg-only.kwg").read_bytes()[:-4], "past the end"),
        ((SAMPLES / "quackle-v1.dawg").read_bytes()[:-7], "past the end"),
        (kwg(THIRTY)[:-4], "does not end"),
        (kwg(["ŻUK", "ŻAL"], "polish"), "outside its alphabet"),
        (quackle(THIRTY, ENGLISH, count=31), "counts 31 words, but it holds 30"),
        (kwg_of([ROOT, (2, 0, True, True), (1, 1, True, True)]), "loops"),
        (every_word_of(15, ends=True), "5,000,000 words"),
        (every_word_of(15, ends=False), "30,000,000 nodes"),
        (kwg(["".join(sorted(word)) for word in THIRTY]), "alphagrams"),
        (b"cdwg\0\0\0\x1a", "macondo"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_graph_that_cannot_be_trusted_is_refused(data, cause):
    assert cause in refusal(data).cause


@pytest.mark.parametrize("suffix", [".kad", ".kbwg", ".klv", ".klv2", ".gaddag", ".dwg"])
def test_look_alikes_are_refused_by_name(suffix):
    assert f"A {suffix} file" in refusal(kwg(THIRTY), f"LIST{suffix.upper()}").cause


@pytest.mark.slow
def test_a_graph_made_for_another_alphabet_is_refused_rather_than_garbled():
    some = list(islice(FULL_EDITION.words(), 0, None, 20))
    data = kwg(some)
    assert words(data, tiles="dutch").split() == some
    for tiles in ("german", "spanish", "catalan", "polish"):
        assert f"not the {tiles.title()} ones" in refusal(data, tiles=tiles).cause
