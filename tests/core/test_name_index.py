import pytest

from scorekeeper.core.near_names import NameIndex


@pytest.mark.parametrize(
    ("name", "near"),
    [
        ("Margret Okafor", ["Margaret Okafor"]),
        ("Okafor, Margaret", ["Margaret Okafor"]),
        ("M. Okafor", ["Margaret Okafor"]),
        ("Margaret", ["Margaret Okafor"]),
        ("Lukasz Nowak", ["Łukasz Nowak"]),
        ("Bne", ["Ben"]),
        ("Peter Okafor", []),
        ("Player 2", []),
    ],
)
def test_a_slip_or_another_form_is_found_and_a_shared_surname_is_not(name, near):
    index = NameIndex()
    for known in ("Margaret Okafor", "Łukasz Nowak", "Ben", "Player 1"):
        index.add(known)
    assert index.near(name) == near
