import pytest

from scorekeeper.tournament.commands.pairings import Swap
from scorekeeper.tournament.commands.results import CorrectResult, Dispute, RecordGame
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.reports.aftermath import Aftermath, aftermath_of
from scorekeeper.tournament.reports.ratings import base_change, estimated_ratings, segments
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import Prize
from scorekeeper.wording.tournament.prizes import division_awards
from tests.tournament.desk import Desk


def rated(**settings):
    """Ada, rated 1672 after 58 games, wins three of four."""
    desk = Desk(5, **settings)
    for name, rating in {"Ada": 1672, "Ben": 1631, "Cy": 1518, "Dee": 1965, "Fay": 2182}.items():
        desk.do(EditEntrant(desk[name], {"rating": rating, "games": 58}))
    for name, score in {"Ben": 300, "Cy": 300, "Dee": 300, "Fay": 500}.items():
        desk.paper(f"Ada 400 {name} {score}", absences=" ".join({"Ben", "Cy", "Dee", "Fay"} - {name}))
    return desk


@pytest.mark.parametrize(("club", "expected"), [(False, 1708), (True, 1684)])
def test_a_rating_has_base_change_and_acceleration(club, expected):
    desk = rated(club_rated=club)
    assert estimated_ratings(desk.event, desk.id)[desk["Ada"]] == expected


def test_an_unrated_player_gets_no_estimate_and_moves_nobody():
    desk = rated()
    desk.do(EditEntrant(desk["Ada"], {"rating": 0}))
    assert list(estimated_ratings(desk.event, desk.id).values()) == [None, 1631, 1518, 1965, 2182]


@pytest.mark.parametrize(
    ("rating", "games", "excess", "change"),
    [(2009, 1726, -1.25, -14), (1790, 50, 1.5, 26), (1785, 49, 1.5, 39), (1780, 99, 14.5, 230), (1500, 0, -2, -60)],
)
def test_the_excess_left_at_a_band_takes_that_bands_k(rating, games, excess, change):
    assert base_change(rating, games, excess) == pytest.approx(change)


def test_long_events_are_rated_in_segments():
    assert [segments(each) for each in (16, 23, 36)] == [[(0, 16)], [(0, 12), (12, 23)], [(0, 12), (12, 24), (24, 36)]]


def played(*prizes, **settings):
    desk = Desk(6, **settings)
    desk.do(ChangeDivision(desk.id, prizes=prizes))
    desk.do(EditEntrant(desk["Dee"], {"prize_class": "B"}))
    desk.paper("Ada 550 Ben 450", "Cy 350 Dee 300", "Gus 400 Fay 350")
    return desk


def won(desk):
    return [(each.title, each.entrant.name, each.value) for each in division_awards(desk.event, desk.id)]


def test_players_who_share_a_rank_split_those_places_prizes():
    desk = played(Prize(place=1, value=100), Prize(place=2, value=50), Prize(place=3, value=25))
    both = "2nd place and 3rd place"
    assert won(desk) == [("1st place", "Ada", 100), (both, "Cy", 37.5), (both, "Gus", 37.5)]


@pytest.mark.parametrize(
    ("prize", "winner", "detail"),
    [
        (Prize("class", prize_class="b"), "Dee", "0-1 -50"),
        (Prize("class", below=1890), "Gus", "1-0 +50"),
        (Prize("above-expectation"), "Gus", "+0.50 wins"),
        (Prize("upset"), "Gus", "400-350 against Fay, rated 3 higher, in round 1"),
        (Prize("high-game"), "Ada", "550-450 against Ben in round 1"),
        (Prize("high-loss"), "Ben", "450-550 against Ada in round 1"),
        (Prize("low-win"), "Cy", "350-300 against Dee in round 1"),
        (Prize("high-word"), "Ben", "QUIXOTIC for 131"),
        (Prize("bingos"), "Ada", "3 bingos"),
    ],
)
def test_each_kind_of_prize(prize, winner, detail):
    desk = played(prize)
    words = (HighWord(desk["Ada"], "retinas", 70), HighWord(desk["Ben"], "quixotic", 131))
    desk.do(RecordGame(desk.match("Ada").id, (550, 450), high_words=words, bingos=(3, 2)))
    assert [(each.entrant.name, each.detail) for each in division_awards(desk.event, desk.id)] == [(winner, detail)]


def test_with_one_prize_each_the_lesser_passes_to_the_next_player():
    prizes = Prize("high-game", value=20), Prize(value=100), Prize("high-loss", value=10)
    assert [name for _, name, _ in won(played(*prizes))] == ["Ada", "Ada", "Ben"]
    assert won(played(*prizes, one_prize_each=True)) == [
        ("High game", "Ben", 20),
        ("1st place", "Ada", 100),
        ("High loss", "Fay", 10),
    ]


def test_statistics_list_every_game_at_an_extreme():
    desk = played()
    found = division_statistics(desk.event, desk.id)
    assert [game.scores for game in found.widest + found.highest_combined] == [(550, 450)] * 2
    assert [game.entrants for game in found.narrowest] == [desk.ids("Cy Dee"), desk.ids("Gus Fay")]
    ada = found.players[0]
    assert (found.games, found.average_score, ada.average_for, ada.average_against, ada.firsts) == (3, 400, 550, 450, 1)


def test_a_correction_lists_the_ranks_that_moved_and_the_pages_to_print_again():
    desk = Desk(4, rounds=2)
    desk.paper("Ada 500 Ben 300", "Cy 400 Dee 390")
    desk.paper("Ada 400 Cy 390", "Ben 400 Dee 390")
    before = desk.event
    desk.do(CorrectResult(desk.match("Ben").id, (390, 400), reason="Scores reversed"))
    found = aftermath_of(before, desk.event)
    assert [(move.entrant.name, move.old, move.new) for move in found.moved] == [("Dee", 4, 2), ("Ben", 3, 4)]
    assert [(each.kind, each.round or each.entrant) for each in found.stale] == [
        ("standings", 2), ("scorecard", desk["Ben"]), ("scorecard", desk["Dee"]),
        ("wall-chart", None), ("final-report", None),
    ]  # fmt: skip


def test_a_swap_makes_pairings_and_slips_stale_and_a_dispute_nothing():
    desk = Desk(4)
    desk.play()
    desk.pair()
    before = desk.event
    desk.do(Dispute(desk.match("Ada", 1).id, "Recount asked for"))
    assert aftermath_of(before, desk.event) == Aftermath([], [])
    desk.do(Swap(desk.id, 2, desk.ids("Ben Dee")))
    assert [(each.kind, each.round) for each in aftermath_of(before, desk.event).stale if each.round] == [
        ("standings", 1), ("pairings", 2), ("slips", 2),
    ]  # fmt: skip
