"""What each of an event's printouts says."""

import pytest

from scorekeeper.tournament.commands.attendance import Withdraw
from scorekeeper.tournament.commands.matches import AddPlayoff
from scorekeeper.tournament.commands.results import Dispute, EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.scorecards import division_scorecards
from scorekeeper.tournament.settings import Prize, RoundPlan
from tests.helpers.pdf import lines_of, tidy
from tests.sheets.tournament.samples import played, printout
from tests.tournament.desk import Desk


def read(kind, desk, **options):
    return tidy(printout(kind, desk.event, **options))


def shows(paper, *lines, page=0):
    """Whether the page has these whole lines, in this order."""
    return [line for line in lines_of(paper, page) if line in lines] == list(lines)


@pytest.fixture
def desk():
    """Two capped rounds of three, with a bye, a tie and an absence."""
    desk = Desk(5, [RoundPlan(cap=150), RoundPlan(cap=200), RoundPlan("koth", None)])
    desk.paper("Ada 520 Ben 280", "Cy 350 Dee 350", byes="Fay")
    desk.paper("Fay 320 Ada 500", "Ben 400 Cy 390", absences="Dee")
    return desk


def test_the_roster_is_the_check_in_list_before_round_1():
    desk = Desk(2)
    desk.do(AddEntrants((RosterEntry("Cy", 0, "B", "Reds", table=9),), desk.id))
    assert shows(
        read("roster", desk), "No. Name Rating Class Team Fixed table Here", "1 Ada 1900 yes", "3 Cy unrated B Reds 9"
    )


def test_pairings_show_the_table_who_starts_and_who_has_no_game(desk):
    by_table = read("pairings", desk, round_number=1)
    assert shows(by_table, "1 1 Ada starts 2 Ben", "2 3 Cy starts 4 Dee", "– 5 Fay Bye")
    assert "Not playing: Dee (absent)." in read("pairings", desk)
    by_name = ["1 Ada 1 second Fay", "2 Ben 2 first Cy", "3 Cy 2 second Ben", "4 Dee – Absent", "5 Fay 1 first Ada"]
    assert shows(read("pairings-by-name", desk), *by_name)


def test_names_are_in_order_whatever_their_case_or_accents():
    desk = Desk(["Zed", "Łuk", "émile", "Mo", "Ørn", "Dee"])
    desk.pair()
    lines = lines_of(read("pairings-by-name", desk))
    assert [line.split()[1] for line in lines[3:9]] == ["Dee", "émile", "Łuk", "Mo", "Ørn", "Zed"]
    assert "Draw: draw tiles to see who starts. Pairing system: Swiss." in lines


@pytest.mark.parametrize(("unplayed", "reason"), [("bye", "Bye"), ("forfeit", "Won by forfeit")])
def test_no_sheet_shows_someone_playing_who_has_gone_home(unplayed, reason):
    desk = Desk(4)
    desk.pair()
    desk.do(Withdraw(desk["Ben"], unplayed=unplayed))
    assert "Ben" not in read("slips", desk)
    assert shows(read("pairings", desk), f"– 4 Dee {reason}", "Not playing: Ben (withdrawn).")
    assert shows(read("pairings-by-name", desk), "2 Ben withdrawn – Forfeit", f"4 Dee – {reason}")


def test_standings_show_capped_and_true_spreads(desk):
    paper = read("standings", desk)
    assert shows(
        paper,
        "Division A: Standings after round 2",
        "1 Ada 2–0 +330 +420 W 500–320",
        "2 Fay 1–1 −130 −130 L 320–500",
        "3 Ben 1–1 −140 −230 W 400–390",
        "4 Dee ½–½ 0 0 Absent",
        "5 Cy ½–1½ −10 −10 L 390–400",
    )
    assert "Spread is capped at 150 in round 1 and 200 in round 2." in paper


def test_earlier_standings_show_shared_ranks_and_next_opponents(desk):
    paper = read("standings", desk, round_number=1)
    assert shows(
        paper, "2 Fay 1–0 +50 +50 Bye Ada 1", "=3 Cy ½–½ 0 0 T 350–350 Ben 2", "=3 Dee ½–½ 0 0 T 350–350 Absent"
    )
    assert "A rank with = is shared." in paper


def test_standings_name_results_that_are_out_or_disputed_but_keep_the_note_private():
    desk = Desk(4)
    desk.pair()
    desk.do(EnterResult(desk.match("Ada").id, (400, 350)))
    desk.do(Dispute(desk.match("Ada").id, "Overdrew"))
    paper = read("standings", desk)
    assert shows(
        paper,
        "Division A: Standings during round 1",
        "No result yet from table 2 in round 1.",
        "Disputed, and counted meanwhile: Ada v Cy in round 1.",
        "1 Ada 1–0 +50 W 400–350†",
    )
    for kind in ("standings", "scorecards", "wall-chart", "report"):
        paper = read(kind, desk)
        assert "disputed" in "".join(paper.page_texts).lower()
        assert "Overdrew" not in paper


@pytest.mark.parametrize("kind", ["standings", "report"])
def test_the_deciding_tiebreak_stands_out_and_a_play_off_is_reported_apart(kind):
    desk = Desk(["Ivy", "Jo", "Kim", "Lee"], 2, tiebreaks=["head-to-head", "spread"])
    desk.paper("Ivy 400 Jo 390", "Kim 400 Lee 300")
    desk.paper("Kim 400 Ivy 350", "Jo 500 Lee 300")
    desk.do(AddPlayoff(desk.ids("Ivy Jo")))
    assert "Ivy v Jo: no result." in read(kind, desk)
    desk.do(EnterResult(desk.division.playoffs[0].id, (300, 450)))
    paper = read(kind, desk)
    ranks = [" ".join(line.split()[:5]) for line in lines_of(paper) if "1–1" in line]
    assert ranks == ["2 Ivy 1–1 1 −40", "3 Jo 1–1 0 +190"]
    assert "Play-off Ivy 300, Jo 450: Jo wins by 150. A play-off does not change the standings" in paper
    shaded = [box for box in paper.pages[0].rects if 0.8 < box["non_stroking_color"][0] < 1]
    spread = paper.find("+190")[0]
    assert len(shaded) == 2
    assert all(box["x1"] < spread["x0"] for box in shaded)


def test_scorecards_keep_a_running_record_and_leave_room_for_rounds_to_come(desk):
    paper = read("scorecards", desk)
    assert "Ada No. 1 · Rated 1900" in paper
    assert "1 1 Ben No. 2 1st W 520 280 +150 capped 1–0 +150 2 1 Fay No. 5 2nd W 500 320 +180 2–0 +330 3" in paper
    assert "1 2 Cy No. 3 2nd T 350 350 0 ½–½ 0 2 Absent 0 ½–½ 0 3" in paper
    assert "1 Bye W +50 1–0 +50 2 1 Ada No. 1 1st L 320 500 −180 1–1 −130 3" in paper
    assert paper.count("Spring Open Division A · Scorecard after round 2") == 5


def test_the_wall_chart_has_each_players_rounds_record_and_rank(desk):
    paper = read("wall-chart", desk)
    assert "1 Ada W 2* 520–280 W 5 500–320 2–0 +330 1" in paper
    assert "4 Dee T 3 350–350 Absent 0 ½–½ 0 4" in paper
    assert "5 Fay Bye +50 L 1* 320–500 1–1 −130 2" in paper


@pytest.mark.slow
def test_a_wall_chart_of_30_rounds_has_every_game_and_a_scorecard_keeps_to_its_page():
    desk = played(4, 30)
    paper = read("wall-chart", desk)
    spans = ("1 to 8", "9 to 16", "17 to 24", "25 to 30")
    assert [lines_of(paper, page)[1] for page in range(4)] == [f"Division A: Wall chart of rounds {s}" for s in spans]
    for entrant, card in division_scorecards(desk.event, desk.id).items():
        assert paper.count(desk.event.name(entrant)) == 4
        for line in card:
            assert f"{line.score}–{line.against}" in paper.page_texts[(line.round - 1) // 8]
    assert len(read("scorecards", desk).pages) == 4


def test_the_report_shows_every_tied_winner_and_calls_ratings_estimates():
    desk = Desk(4, 1)
    prizes = (Prize("place", 1, 100), Prize("place", 2, 25), Prize("bingos", value=5))
    desk.do(ChangeDivision(desk.id, prizes=prizes))
    desk.paper("Ada 400 Ben 350", "Cy 400 Dee 350")
    paper = read("report", desk)
    new = estimated_ratings(desk.event, desk.id)[desk["Ada"]]
    assert shows(
        paper,
        "Division A: Final report after round 1",
        "Most bingos – Not awarded",
        "Widest margin 50 Ada 400, Ben 350 1",
        "Widest margin 50 Cy 400, Dee 350 1",
        "Highest combined score 750 Ada 400, Ben 350 1",
    )
    assert shows(
        paper,
        "=1 Ada 1–0 +50 Level with Cy on wins, losses and spread",
        f"Ada 1 400.0 350.0 400 1 0 1900 {new} +{new - 1900}",
    )
    for winner, other in (("Ada", "Cy"), ("Cy", "Ada")):
        reason = f"Level with {other} on wins, losses and spread, so they share"
        assert f"1st place and 2nd place shared {winner} 1-0 +50 {reason} 62.50" in paper
    assert "New ratings are estimates" in paper


def test_a_report_has_no_estimates_if_the_event_has_none():
    desk = Desk(2, 1, rules="wespa")
    desk.paper("Ada 400 Ben 350")
    assert "rating" not in "".join(read("report", desk).page_texts)


def test_a_report_before_the_end_is_not_called_final(desk):
    paper = read("report", desk)
    assert "Not final: 3 rounds planned." in paper
    assert "Final" not in paper


@pytest.mark.parametrize(("ada", "ben", "margin", "spread"), [(400, 300, 100, "−100"), (350, 350, 0, "0")])
def test_every_printout_gives_the_win_to_a_winner_whom_the_scores_do_not_show(ada, ben, margin, spread):
    desk = Desk(2, 1)
    desk.pair()
    desk.do(EnterResult(desk.match("Ada").id, (ada, ben), winner=desk["Ben"]))
    standings, cards, chart, report = (
        " ".join(lines_of(read(kind, desk), 0)) for kind in ("standings", "scorecards", "wall-chart", "report")
    )
    assert all(words in standings for words in ("1 Ben 1–0", f"W {ben}–{ada}", f"L {ada}–{ben}"))
    assert all(words in cards for words in (f"W {ben} {ada} {spread}", f"L {ada} {ben}"))
    assert all(words in chart for words in ("W 1", "L 2"))
    assert f"Widest margin {margin} Ben {ben}, Ada {ada}" in report
