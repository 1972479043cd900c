"""Which of a player's numbers decides the game, and which is the handicap."""

import pytest

from tests.helpers.result_files import doubts, read


def scores(file):
    return [[(seat.name, seat.score, seat.details.handicap, seat.place) for seat in game.seats] for game in file.games]


WON_BY_HANDICAP = [[("Ann", 380, 40, 1), ("Ben", 350, 0, 2)]]


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("Player,Gross,Net,Opponent,Gross,Net", "Ann,340,380,Ben,350,350"),
        ("Player,Net,Gross,Opponent,Net,Gross", "Ann,380,340,Ben,350,350"),
        ("Player,Raw score,Adjusted score,Opponent,Raw score,Adjusted score", "Ann,340,380,Ben,350,350"),
        ("Player,Scratch score,Final score,Opponent,Scratch score,Final score", "Ann,340,380,Ben,350,350"),
        ("Player,Score,Score with handicap,Opponent,Score,Score with handicap", "Ann,340,380,Ben,350,350"),
        ("Player,Opponent,Opp net,Net,Opp score,Score", "Ann,Ben,350,380,350,340"),
        ("Player 1,Player 2,Gross 1,Gross 2,Net 1,Net 2", "Ann,Ben,340,350,380,350"),
        ("Player,Scratch,Handicap,Net score,Opponent,Scratch,Handicap,Net score", "Ann,340,40,380,Ben,350,0,350"),
        ("Player,Score,Hcp,Total,Opponent,Score,Hcp,Total", "Ann,340,40,380,Ben,350,,350"),
        ("Player,Score,Hcp,Total,Opponent,Score,Hcp,Total", "Ann,340,50,380,Ben,350,10,350"),
        ("Player,Score,Hcp,Summe,Opponent,Score", "Ann,340,40,380,Ben,350"),
        ("Player,Score,Hcp,Total,Opponent,Score,Hcp,Total", "Ann,380,40,790,Ben,350,0,760"),
        ("Game,Player,Score,Handicap,Total", "1,Ann,340,40,380\n2024-03-05,1,Ben,350,0,350"),
    ],
)
def test_the_net_score_decides_the_game(headings, row):
    assert scores(read(f"Date,{headings}\n2024-03-05,{row}")) == WON_BY_HANDICAP


def test_a_handicap_is_in_the_score_until_the_organiser_says_otherwise():
    text = "Date,Player,Score,Handicap,Opponent,Score,Handicap\n2024-03-05,Ann,340,40,Ben,350,"
    (columns,) = (file := read(text)).columns
    assert scores(file) == [[("Ann", 340, 40, 2), ("Ben", 350, 0, 1)]]
    assert columns.assumes_handicaps_included
    file = read(text, meanings={columns.id: [each.replace("handicap", "added-handicap") for each in columns.meanings]})
    assert scores(file) == WON_BY_HANDICAP
    assert not file.columns[0].assumes_handicaps_included


def test_a_net_score_below_the_gross_is_doubtful():
    (doubt,) = doubts(read("Date,Player,Gross,Net,Opponent,Gross,Net\n2024-03-05,Ann,380,340,Ben,350,350"))
    assert doubt.startswith("line 2: Ann has 340 with the handicap, and 380 without it.")


@pytest.mark.parametrize("pair", ["Brutto,Netto", "Score,Score"])
def test_a_players_second_number_is_never_the_opponents_score(pair):
    file = read(f"Date,Player,{pair},Opponent,{pair}\n2024-03-05,Ann,340,380,Ben,350,350")
    assert not file.games
    assert file.columns[0].fault.startswith("No column holds the scores.")
