"""Prizes and statistics."""

import pytest

from scorekeeper.core.codec import to_json
from scorekeeper.tournament.commands.results import RecordGame
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.reports.prizes import with_free_places
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import Prize
from scorekeeper.wording.tournament.prizes import division_awards
from tests.tournament.desk import Desk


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


def test_statistics_in_json_have_named_fields_throughout():
    desk = played()
    sent = to_json(division_statistics(desk.event, desk.id))
    assert sent["widest"] == [{"round": 1, "entrants": list(desk.ids("Ada Ben")), "scores": [550, 450]}]
    assert sent["players"][0]["standing"]["last"]["record"] == {"games": 1, "won": 12, "lost": 0, "margin": 1200}


def test_a_prize_without_a_place_takes_the_first_that_is_free_in_its_contest():
    typed = [Prize(place=0), Prize(place=1), Prize("high-game", place=0), Prize(place=0), Prize(place=0, below=1200)]
    assert [prize.place for prize in with_free_places(typed)] == [2, 1, 1, 3, 1]
