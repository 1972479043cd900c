"""Finding entrants on a rating list."""

import pytest

from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.rating_lists import ListedPlayer, RatingList, changes_from

LISTED = RatingList(
    [
        ListedPlayer("Ada Moss", 1650, "AA000001", "GBR", 312),
        ListedPlayer("BEN MCVALE", 1502),
        ListedPlayer("Cy North", 1210, "AA000003"),
        ListedPlayer("Cy North", 900, "AA000004"),
        ListedPlayer("Jose Nunez", 1400),
        ListedPlayer("Alexandrina Feathers", 2114),
    ]
)


@pytest.mark.parametrize(
    ("name", "number", "kind", "spellings"),
    [
        ("ada moss", "", "found", ["ada moss"]),
        ("Moss, Ada", "", "found", ["Moss, Ada"]),
        ("Ada Moss (Leeds)", "", "found", ["Ada Moss (Leeds)"]),
        ("Ben McVale", "", "found", ["Ben McVale"]),
        ("José Núñez", "", "found", ["Jose Nunez"]),
        ("Alexandrina Featherstone", "", "found", ["Alexandrina Featherstone"]),
        ("Cy North", "aa000004", "found", ["Cy North"]),
        ("Cy North", "", "namesakes", ["Cy North", "Cy North"]),
        ("Ada Moss", "AA000009", "namesakes", ["Ada Moss"]),
        ("Adda Mos", "", "near", ["Ada Moss"]),
        ("Benn McVale", "", "near", ["Ben McVale"]),
        ("Ada Hill", "AA000001", "near", ["Ada Moss"]),
        ("Zed Quill", "", "missing", []),
        ("Ada Moss & Cy North", "", "missing", []),
    ],
)
def test_an_entrant_is_found_or_offered_the_lists_spelling(name, number, kind, spellings):
    entrant = Entrant(name, id=1, member_number=number)
    match = LISTED.match(entrant)
    offered = [changes_from(LISTED.players[each], entrant).get("name", name) for each in match.candidates]
    assert (match.kind, offered) == (kind, spellings)


def test_a_list_changes_only_what_it_knows_and_what_differs():
    entrant = Entrant("Ada Moss", 1600, id=1, country="GBR")
    assert changes_from(LISTED.players[0], entrant) == {"rating": 1650, "member_number": "AA000001", "games": 312}
    assert changes_from(ListedPlayer("Ada Moss"), entrant) == {}
