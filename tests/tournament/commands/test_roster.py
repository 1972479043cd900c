"""Who is entered, and who is here."""

from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw
from scorekeeper.tournament.commands.pairings import SetSitOut
from scorekeeper.tournament.commands.roster import (
    AddEntrants,
    EditEntrant,
    EditEntrants,
    EntryEdit,
    MoveEntrant,
    RemoveEntrant,
    RosterEntry,
    SortRoster,
    with_players,
)
from scorekeeper.tournament.commands.rulings import GiveWarning
from scorekeeper.tournament.commands.setup import (
    AddDivision,
    RemoveDivision,
)
from scorekeeper.tournament.event import PlayerDetails
from tests.tournament.desk import Desk


def test_an_entry_list_is_taken_whole_or_not_at_all(desk):
    assert desk.refused(AddEntrants((RosterEntry("Eli"), RosterEntry(" a DA ", division="B")))).code == "name-taken"
    desk.do(AddEntrants((RosterEntry("Eli", division="b"), RosterEntry("Pat", division="B"))))
    assert [(each.name, len(each.entrants), len(each.plan)) for each in desk.event.divisions] == [
        ("A", 4, 5),
        ("b", 2, 5),
    ]
    assert desk.refused(AddEntrants((RosterEntry("Sam"),))).code == "division-needed"


def test_only_someone_who_has_had_no_match_is_moved_or_removed(desk):
    desk.do(AddDivision("B"))
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    other = desk.event.divisions[1].id
    desk.do(MoveEntrant(desk["Eli"], other))
    assert (desk.round.sit_outs, desk.refused(RemoveDivision(other)).code) == ((), "division-in-use")
    assert desk.refused(RemoveEntrant(desk["Ada"])).code == "has-played"
    desk.do(RemoveEntrant(desk["Eli"]))
    desk.do(RemoveDivision(other))
    assert len(desk.event.divisions) == 1


def test_a_roster_is_numbered_by_rating_and_linked_to_players():
    desk = Desk(3)
    desk.do(EditEntrant(desk["Cy"], {"rating": 2000}))
    assert desk.log[-1] == "Changed the entry of Cy: rating from 1894 to 2000."
    desk.do(SortRoster(desk.id))
    linked = with_players(desk.event, lambda entrant: entrant.name.lower())
    assert [entrant.player for entrant in linked.entrants] == ["cy", "ada", "ben"]


def test_someone_not_checked_in_is_not_paired_and_misses_the_round():
    desk = Desk(5)
    desk.do(CheckIn(desk.ids("Ben"), present=False))
    assert desk.warnings() == ["not-checked-in"]
    desk.play()
    desk.do(CheckIn(desk.ids("Ben")))
    desk.do(SetSitOut(desk.id, 1, desk["Ben"], "absence"))
    assert (desk.record("Ben"), desk.log[-1]) == ((0, 0, 0), "Round 1: Ben has an excused absence (was a forfeit).")
    assert desk.refused(CheckIn(desk.ids("Ada"), present=False)).code == "round-published"


def test_a_return_keeps_the_record_and_is_paired_again():
    desk = Desk(6)
    desk.play()
    desk.do(Withdraw(desk["Ada"], "absence"))
    desk.play()
    desk.do(Return(desk["Ada"]))
    desk.pair()
    assert (desk.record("Ada"), len(desk.pairs())) == ((1, 0, 50), 3)


def test_someone_who_leaves_before_a_round_begins_does_not_keep_its_bye():
    desk = Desk(3)
    desk.pair()
    desk.do(Withdraw(desk["Cy"]))
    assert desk.record("Cy") == (0, 1, -50)


def test_two_entrants_cannot_share_a_member_number(desk):
    desk.do(EditEntrant(desk["Ada"], {"member_number": "AA004823"}))
    refusal = desk.refused(ArriveLate(desk.id, PlayerDetails("Eli", member_number="aa004823")))
    assert (refusal.code, refusal.message) == ("number-taken", "Ada already has the member number AA004823.")
    assert desk.refused(EditEntrant(desk["Ben"], {"member_number": "AA004823"})).field == "member_number"
    desk.do(EditEntrant(desk["Ada"], {"country": "USA"}))
    assert desk.event.entrant(desk["Ada"]).member_number == "AA004823"


def test_a_pair_enters_once_in_either_order_and_pairs_may_share_a_name(desk):
    desk.do(AddEntrants((RosterEntry("Sam & Alex"), RosterEntry("Sam & Jo"), RosterEntry("Sam"))))
    for name in ("alex & Sam", "Sam & Jo"):
        assert desk.refused(AddEntrants((RosterEntry(name),))).code == "name-taken"
    assert desk.refused(EditEntrant(desk["Ada"], {"name": "Jo & Sam"})).code == "name-taken"
    desk.do(EditEntrant(desk["Sam & Jo"], {"name": "Jo & Sam"}))
    assert desk.event.entrant(desk["Jo & Sam"]).names == ("Jo", "Sam")


def test_someone_whom_a_ruling_names_is_not_removed(desk):
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    desk.do(GiveWarning(desk["Eli"], 1, "Late"))
    assert desk.refused(RemoveEntrant(desk["Eli"])).code == "has-ruling"


def test_a_namesake_enters_under_their_member_number_if_both_have_one(desk):
    namesake = ArriveLate(desk.id, PlayerDetails("Ada", member_number="AA000002"))
    assert desk.refused(namesake).code == "name-taken"
    desk.do(EditEntrant(desk["Ada"], {"member_number": "AA000001"}))
    assert desk.refused(ArriveLate(desk.id, PlayerDetails("Ada", member_number="AA000001"))).code == "name-taken"
    desk.do(namesake)
    assert desk.event.entrants[-1].name == "Ada (AA000002)"
    assert desk.refused(namesake).code == "name-taken"


def test_many_entries_are_edited_as_one_change_or_not_at_all():
    desk = Desk(4)
    desk.do(EditEntrant(desk["Ada"], {"member_number": "1"}))
    seen = desk.event.revision
    edits = (EntryEdit(desk["Ben"], {"member_number": "1"}), EntryEdit(desk["Ada"], {"member_number": "2"}))
    assert desk.refused(EditEntrants(edits[:1])).code == "number-taken"
    assert desk.refused(EditEntrants((edits[1], EntryEdit(desk["Cy"], {"member_number": "2"})))).code == "number-taken"
    desk.do(EditEntrants(edits, revision=seen))
    assert [each.member_number for each in desk.event.entrants] == ["2", "1", "", ""]
    assert desk.event.revision == seen + 1
    assert desk.log[-1] == (
        "Changed the entry of Ben: member number set to 1. Changed the entry of Ada: member number from 1 to 2."
    )
    assert desk.refused(EditEntrants(edits, revision=seen)).code == "conflict"
