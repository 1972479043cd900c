"""Every place and every prize says why."""

from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.settings import Prize, RoundPlan
from scorekeeper.wording.tournament.places import place_reasons
from scorekeeper.wording.tournament.prizes import division_awards
from tests.tournament.desk import Desk


def reasons(desk):
    by_id = place_reasons(list(desk.table().values()), desk.event.settings.order)
    return {desk.event.name(entrant): reason for entrant, reason in by_id.items()}


def prize_reasons(desk, *prizes):
    desk.do(ChangeDivision(desk.id, prizes=prizes))
    return [(each.winner, each.reason) for each in division_awards(desk.event, desk.id)]


def one_round(**settings):
    desk = Desk(6, **settings)
    desk.paper("Ada 550 Ben 450", "Cy 350 Dee 300", "Gus 400 Fay 350")
    return desk


def test_nobody_has_a_reason_before_any_result():
    assert set(reasons(Desk(4)).values()) == {""}


def test_a_place_is_explained_by_the_neighbour_who_was_closest():
    assert reasons(one_round(tiebreaks=["total-points"])) == {
        "Ada": "Ahead on spread, +100 to +50",
        "Gus": "Ahead on total points, 400 to 350",
        "Cy": "Behind on total points, 350 to 400",
        "Fay": "Ahead on total points, 350 to 300",
        "Dee": "Behind on total points, 300 to 350",
        "Ben": "Behind on spread, −100 to −50",
    }


def test_wins_and_losses_are_reasons_too():
    desk = Desk(3)
    desk.paper("Ada 400 Ben 350", absences="Cy")
    assert reasons(desk) == {
        "Ada": "Ahead on wins, 1 to 0",
        "Cy": "Ahead on fewer losses, 0 to 1",
        "Ben": "Behind on losses, 1 to 0",
    }


def test_the_order_of_tiebreaks_decides_which_is_named():
    def ben(*tiebreaks):
        desk = Desk(6, tiebreaks=list(tiebreaks))
        desk.paper("Ada 400 Ben 390", "Cy 400 Dee 300", "Fay 400 Gus 300")
        desk.paper("Cy 400 Ada 350", "Ben 500 Dee 300", "Fay 400 Gus 300")
        return reasons(desk)["Ben"]

    assert ben() == "Ahead on spread, +190 to −40"
    assert ben("head-to-head", "spread") == "Behind on head-to-head wins, 0 to 1"
    assert ben("buchholz", "spread") == "Behind on Buchholz, 1 to 3"


def test_a_knockout_outranks_the_record_and_says_so():
    desk = Desk(6, [RoundPlan("koth"), *[RoundPlan("knockout", None, cut=4)] * 2])
    desk.paper("Ada 550 Ben 450", "Cy 360 Dee 300", "Gus 400 Fay 350")
    desk.play(2)
    assert reasons(desk) == {
        "Ada": "Won the final",
        "Cy": "Lost the final",
        "Gus": "Lost in the semi-finals. Ahead on wins, 1 to 0",
        "Fay": "Lost in the semi-finals. Behind on wins, 0 to 1",
        "Dee": "Ahead on spread, −60 to −100",
        "Ben": "Behind on spread, −100 to −60",
    }
    assert prize_reasons(desk, Prize()) == [("Ada", "Won the final")]


def test_a_shared_place_and_its_prize_name_the_others():
    desk = one_round()
    assert reasons(desk)["Cy"] == "Level with Gus on wins, losses and spread"
    assert prize_reasons(desk, Prize(place=2))[1] == ("Gus", "Level with Cy on wins, losses and spread, so they share")


def test_a_class_prize_is_explained_within_its_class():
    desk = one_round()
    for name, prize_class in (("Cy", "B"), ("Ben", "B"), ("Dee", "C")):
        desk.do(EditEntrant(desk[name], {"prize_class": prize_class}))
    assert prize_reasons(desk, Prize("class", prize_class="B"), Prize("class", prize_class="C")) == [
        ("Cy", "Ahead on wins, 1 to 0"),
        ("Dee", "Nobody else is in line for it"),
    ]


def test_a_prize_for_a_game_names_the_next_in_line():
    assert prize_reasons(one_round(), Prize("high-game"), Prize("low-win"), Prize("low-win", 3)) == [
        ("Ada", "Ahead of Ben, 550 to 450"),
        ("Cy", "Ahead of Gus, 350 to 400"),
        ("Ada", "Behind Gus, 550 to 400"),
    ]


def test_a_prize_that_was_passed_down_says_from_whom():
    assert prize_reasons(one_round(one_prize_each=True), Prize(value=100), Prize("high-game", value=20)) == [
        ("Ada", "Ahead on spread, +100 to +50"),
        ("Ben", "Passed down from Ada, who keeps another prize. Ahead of Gus, 450 to 400"),
    ]
