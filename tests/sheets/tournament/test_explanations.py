"""The printouts say why: rulings, close places, the pairing system, who has clinched, and the knockout."""

from scorekeeper.tournament.commands.rulings import AddNote, GivePenalty, GiveWarning
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.settings import Prize, RoundPlan
from tests.sheets.tournament.test_contents import read, shows
from tests.tournament.desk import Desk


def ruled_on():
    desk = Desk(4, [RoundPlan(cap=100)] * 2)
    desk.paper("Ada 400 Ben 350", "Cy 400 Dee 300")
    desk.paper("Ada 520 Cy 300", "Ben 400 Dee 390")
    desk.do(GivePenalty(desk["Ada"], 2, -30, "Phone <b>rang"))
    desk.do(GiveWarning(desk["Ben"], 1, "Talking"))
    desk.do(AddNote(desk.match("Cy", 1).id, "Tile on the floor"))
    return desk


def test_a_scorecard_has_its_players_rulings_and_still_adds_up():
    paper = read("scorecards", ruled_on())
    assert "W 520 300 +100 capped, −30 penalty 2–0 +120 Penalty of −30 for Ada in round 2: Phone <b>rang." in paper
    assert paper.count("Warning for Ben in round 1: Talking.") == 1
    assert paper.count("Note on Cy v Dee in round 1: Tile on the floor.") == 2
    assert "Phone" not in read("scorecards", ruled_on(), round_number=1)


def test_a_scorecard_with_more_rulings_than_fit_a_page_loses_none():
    desk = ruled_on()
    for number in range(30):
        desk.do(GiveWarning(desk["Ada"], 1, f"Case{number}x " + "and more " * 50))
    paper = read("scorecards", desk)
    assert [paper.count(f"Case{number}x") for number in range(30)] == [1] * 30


def test_the_report_lists_every_ruling_and_the_wall_shows_only_penalties():
    desk = ruled_on()
    rulings = ("1 Warning Ben Talking", "1 Note Cy v Dee Tile on the floor", "2 Penalty of −30 Ada Phone <b>rang")
    assert shows(read("report", desk), *rulings)
    for kind in ("standings", "wall-chart"):
        paper = read(kind, desk)
        assert "The spreads include a penalty of −30 for Ada in round 2." in paper
        assert "Talking" not in paper


def test_two_players_on_the_same_record_are_told_why_their_prizes_differ():
    desk = Desk(4, 1, tiebreaks=["total-points"])
    desk.do(ChangeDivision(desk.id, prizes=(Prize(value=100), Prize(place=2, value=50))))
    desk.paper("Ada 400 Ben 350", "Cy 450 Dee 400")
    assert "Cy (1st): Ahead on total points, 450 to 400." in read("standings", desk)
    assert "1st place Cy 1-0 +50 Ahead on total points, 450 to 400" in read("report", desk)


def test_pairings_and_standings_say_who_has_clinched_and_why_they_meet_whom():
    desk = Desk(4, [RoundPlan("koth", None)] * 3, gibson={"spreads": [100]})
    desk.paper("Ada 600 Ben 300", "Cy 400 Dee 350")
    desk.paper("Ada 600 Cy 300", "Ben 400 Dee 350")
    desk.pair()
    for kind in ("pairings", "pairings-by-name"):
        paper = read(kind, desk)
        assert "King of the hill" in paper
        assert "Ada has clinched first place" in paper
        assert "and so meets Dee" in paper
    assert "Ada has clinched first place" in read("standings", desk)


def test_a_knockout_is_printed_without_those_who_are_out_and_reported_with_its_bracket():
    desk = Desk(6, [RoundPlan("koth"), RoundPlan("knockout", None, cut=2)])
    desk.paper("Ada 550 Ben 450", "Cy 360 Dee 300", "Gus 400 Fay 350")
    desk.play()
    for kind in ("pairings", "pairings-by-name"):
        paper = read(kind, desk)
        assert ("Gus" in paper, "Anyone who is not listed is out of the knockout" in paper) == (False, True)
    assert "Ada (1st): Won the final." in read("standings", desk)
    assert "Knockout Stage Tie Final Ada beat Cy by 50." in read("report", desk)
