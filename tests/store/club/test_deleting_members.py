"""Deleting people whom nothing refers to."""

import pytest

from scorekeeper.club.people import PlayerUse
from scorekeeper.store.club import members, nights, typed_results
from scorekeeper.store.club.player_uses import read_uses
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.giving import give_rating
from scorekeeper.store.db.database import new_id, writing
from scorekeeper.store.tournament.sample import add_sample_event
from tests.helpers.club import DIRECTOR, hand_in, id_of, listed, start

pytestmark = pytest.mark.usefixtures("store")


def test_whoever_is_referred_to_stays_and_each_has_their_reason():
    members.add_members(["Unused", "Kept", "Merged", "Sat", "Sat Too"])
    hand_in(Played=400, Lost=300)
    typed_results.change_result(hand_in(Undone=400, Lost=200).id, DIRECTOR, "taken-back")
    start("Began", "Lost")
    merged = id_of("Merged")
    members.merge_players(merged, id_of("Kept"))
    nights.open_night()
    nights.seat_tables([[id_of("Sat"), id_of("Sat Too")]])
    add_sample_event(DIRECTOR)
    expected = {
        id_of("Played"): PlayerUse.LADDER,
        id_of("Undone"): PlayerUse.RESULT,
        id_of("Began"): PlayerUse.GAME,
        id_of("Sat"): PlayerUse.TABLE,
        id_of("Ada (sample)"): PlayerUse.EVENT,
        id_of("Kept"): PlayerUse.MERGE,
        merged: PlayerUse.MERGE,
    }
    everyone = [profile_id for person in get_directory().everyone for profile_id in person.ids]
    with writing() as connection:
        assert read_uses(connection, expected) == expected
        assert members.delete_unused(connection, [*everyone, "nobody"]) == 1
    assert "Unused" not in listed()


def test_former_names_ratings_and_ticks_go_with_the_person():
    members.add_members(["Juniors"])
    members.edit_player(junk := id_of("Juniors"), "Seniors", "member")
    give_rating(new_id(), junk, 1300, None, "", opening=True)
    nights.open_night()
    nights.mark_attendance([junk])
    with writing() as connection:
        assert members.delete_unused(connection, [junk]) == 1
    assert (get_directory().find("Juniors"), nights.tonight().presence) == (None, {})
