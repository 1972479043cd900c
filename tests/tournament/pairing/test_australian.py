from scorekeeper.tournament.settings import RoundPlan
from tests.tournament.desk import Desk


def test_round_one_is_the_top_half_against_the_bottom_half_and_then_it_goes_down_the_list():
    desk = Desk(8, system="australian")
    desk.play()
    assert desk.pairs() == {"Ada Fay", "Ben Gus", "Cy Hal", "Dee Ivy"}
    desk.play()
    assert desk.pairs() == {"Ada Ben", "Cy Dee", "Fay Gus", "Hal Ivy"}


def test_when_it_is_stuck_only_the_oldest_round_is_forgiven():
    desk = Desk(4, system="australian")
    desk.play()
    first = desk.pairs()
    desk.play(2)
    desk.draft()
    assert desk.pairs() == first
    assert desk.notes()[0].endswith("have met once before. The draw was stuck, so its oldest rounds were forgiven.")


def test_only_meetings_since_the_chosen_round_count():
    desk = Desk(6, [RoundPlan("australian", since=2)] * 3)
    desk.paper("Ada 400 Ben 400", "Cy 400 Dee 400", "Fay 400 Gus 400")
    desk.play()
    assert desk.pairs() == {"Ada Ben", "Cy Dee", "Fay Gus"}
    assert (len(desk.notes()), desk.notes()[0].split(". ")[1]) == (3, "Only meetings since round 2 count.")
    desk.draft()
    assert (desk.pairs() & {"Ada Ben", "Cy Dee", "Fay Gus"}, desk.warnings()) == (set(), [])
