"""Numbers as they are written in a sentence."""

from scorekeeper.core.phrases import counted, file_size


def test_a_count_agrees_with_its_noun():
    counts = [counted(1, "row"), counted(12_000, "row"), counted(1, "new person"), counted(0, "new person")]
    assert counts == ["1 row", "12,000 rows", "1 new person", "0 new people"]


def test_a_size_is_exact_or_in_whole_megabytes():
    sizes = [file_size(each) for each in (65_536, 200_000, 5_100_000, 1_000_000_000)]
    assert sizes == ["65,536 bytes", "200 kB", "5 MB", "1,000 MB"]
