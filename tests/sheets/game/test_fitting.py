"""Whatever a game holds, its sheet drops nothing, and nothing on it overlaps or is cut off."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.game import Adjust, Challenge, Correct, Exchange, Finish, Game, Pass, Play, Points, Seat
from scorekeeper.game.engine.lines import PlayLine
from scorekeeper.game.equipment.board import square_name
from scorekeeper.game.game import GameDetails
from scorekeeper.sheets.layout.pen import PAPERS
from scorekeeper.wording.game.results import explanation, headline
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.pdf import faithful, overlaps, squeezed
from tests.helpers.random_games import MostWords, games
from tests.sheets.game.samples import case_game, long_names, printed, two_thousand_entries

WHOLE = {2: "Whole game, two seats: all pass", 3: "Whole game, three seats", 4: "Whole game, four seats"}
FULL_DETAILS = GameDetails("D" * 100, "Event " * 16 + "end.", "R" * 100, "T" * 100)


def sheet(game, **facts):
    return faithful(printed(game, **facts), game)


def board_width(paper, page=0):
    corners = [word for word in paper.find("3W", page) if word["top"] == paper.find("3W", page)[0]["top"]]
    return corners[2]["x0"] - corners[0]["x0"]


def slow_game(turns):
    """The rulebook's five turns, and then exchanges until each of two seats has had so many."""
    return record(*FIVE_TURNS, *[Exchange(1)] * (2 * turns - 5), Finish(confirmed=True))


def test_the_check_for_overlaps_sees_one():
    first = {"text": "a", "x0": 10, "x1": 15, "top": 10, "bottom": 18}
    assert overlaps([first, first | {"text": "b", "x0": 14, "x1": 19}]) == {("a", "b", 14, 10)}
    assert overlaps([first, first | {"text": "b", "x0": 15, "x1": 20}]) == set()


@pytest.mark.slow
@settings(max_examples=40)
@given(games(), st.sampled_from(list(PAPERS)))
def test_any_game_prints_whole_without_overlaps(game, size):
    plays = [line for line in game.lines if isinstance(line, PlayLine)]
    phonies = [word for line in plays for word in line.words if word not in MostWords()]
    paper = sheet(game, paper=size, phonies=phonies)
    assert all(said in paper for said in (headline(game), *explanation(game)))
    assert ("†" in paper) == bool(phonies and game.outcome)
    written = paper.body().upper()
    assert all(word in written for line in plays for word in line.words)
    board = paper.board(game.setup.rules.board.size)
    if game.state.board_known:
        assert all(board[square_name(square)] == tile.letter for square, tile in game.state.board.items())
    else:
        assert board is None


@pytest.mark.slow
def test_a_longer_game_shrinks_the_board_and_then_goes_overleaf():
    usual, longer, longest = (sheet(slow_game(turns)) for turns in (22, 26, 30))
    assert [len(paper.pages) for paper in (usual, longer, longest)] == [1, 1, 2]
    assert board_width(longer) < board_width(usual) < board_width(longest, page=1)


@pytest.mark.slow
@pytest.mark.parametrize("turns", range(44, 52))
def test_the_ending_stays_under_the_names_wherever_the_page_breaks(turns):
    paper = sheet(slow_game(turns))
    (page,) = (text for text in paper.page_texts if "Finalscore" in text)
    assert "AnnPlayScoreTotalBenPlayScoreTotal" in page


def test_notes_that_do_not_fit_go_overleaf_and_the_rest_stays_on_the_front():
    game = record(*FIVE_TURNS, *(Adjust(0, 1, f"Ruling {number}. " + "So it goes. " * 40) for number in range(9)))
    paper = sheet(game)
    front, back = paper.page_texts
    assert all(squeezed(said) in front for said in ("Notes Overleaf.", "Signature: Ben", "Best plays"))
    assert back.count("Soitgoes.") == 9 * 40


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_a_game_of_2000_entries(seats):
    game = two_thousand_entries(seats)
    assert game.seq == 2_000
    paper = sheet(game)
    assert paper.count("Miscounted") == 400
    assert all(text.startswith(squeezed(headline(game))) for text in paper.page_texts[1:])


@pytest.mark.slow
@pytest.mark.parametrize("letter", ["W", "王"])
@pytest.mark.parametrize(("seats", "size"), [(2, "a4"), (3, "a4"), (4, "letter")])
def test_names_of_100_characters_print_whole(seats, size, letter):
    names = long_names(seats, letter=letter)
    paper = sheet(case_game(WHOLE[seats], names), paper=size, details=FULL_DETAILS, id="I" * 100)
    for (name,) in names:
        assert f"{name} Play Score Total" in paper
        assert f"Signature: {name}" in paper
    assert all(said in paper for said in vars(FULL_DETAILS).values())


def test_two_long_names_still_leave_one_page():
    names = [((name * 9)[:100].strip(),) for name in ("Annabel Featherstone ", "Benedict de la Tour ")]
    assert len(sheet(case_game(WHOLE[2], names)).pages) == 1


@pytest.mark.parametrize("seats", [2, 4])
def test_teams_of_12_are_listed_once_and_called_by_number(seats):
    teams = long_names(seats, team=12)
    paper = sheet(case_game(WHOLE[seats], teams))
    for number, team in enumerate(teams, 1):
        assert paper.body().count(squeezed(f"Team {number}: {' & '.join(team)}")) == 1
        assert f"Team {number} Play Score Total" in paper
    assert "Team 1 started." in paper


@pytest.mark.slow
@pytest.mark.parametrize("note", ["W" * 500, "a\n" * 250, "one\r\n\r\n\ttwo <i>&amp; " * 21, "長い" * 250])
def test_notes_of_500_characters(note):
    paper = sheet(record(*FIVE_TURNS, Adjust(0, 5, note), Adjust(1, 5, note)))
    assert paper.body().count(squeezed(note)) == 2


@pytest.mark.slow
def test_notes_in_mixed_scripts_lose_nothing_where_pages_break():
    random = Random(1)
    notes = ["".join(random.choices(letters, k=500)) for letters in ("W王a \n", "王た김W", "ab &<\n", "W王\u00a0-") * 3]
    assert len(sheet(record(*FIVE_TURNS, *(Adjust(0, 1, note) for note in notes))).pages) > 3


def test_a_notes_line_ends_are_kept():
    paper = sheet(record(Adjust(0, 5, "Upper\r\nLower")))
    assert paper.find("Upper")[0]["bottom"] < paper.find("Lower")[0]["top"]


def test_the_longest_words_racks_and_scores():
    word = "W" * 200
    plays = [Points(-10_000, word), Challenge(1, ruling="valid"), *[Points(10_000, word)] * 3, Exchange(7, word)]
    seats = [Seat(names) for names in long_names(4)]
    paper = sheet(record(*plays, Finish((word,) * 4), seats=seats))
    assert paper.count(f"Unplayed: {word}") == 4


def test_a_correction_of_a_whole_long_game():
    setup = record(stall="none").setup
    game = Game.load(setup, [*[Pass()] * 900, Correct(0, 900, ())])
    assert sheet(game).body().count("“Passed”") == 900


def test_a_full_row_of_wide_blanks_on_the_smallest_board():
    play = Play("11K", "[l·l][qu]*[NY][L·L]mM", confirmed=True)
    game = record(play, *[Exchange(1)] * 42, tiles="catalan", board="super", power_tiles=True)
    board = sheet(game).board(21)
    assert [board[f"{column}11"] for column in "KLMNOP"] == ["L·L", "QU", "NY", "L·L", "M", "M"]
