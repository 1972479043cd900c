"""The pages about members: a list is checked before it is saved, and people are grouped and deleted."""

import io

import pytest

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.store.club import groups, members
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings import giving, options
from scorekeeper.store.club.ratings.reading import current_ratings
from scorekeeper.store.db.database import new_id
from tests.helpers.club import hand_in, id_of, listed
from tests.helpers.result_files import HEADINGS, send_results


@pytest.fixture
def ask(app):
    def call(function, *arguments, **keywords):
        with app.app_context():
            return function(*arguments, **keywords)

    return call


def check(pages, **sent):
    return pages.open("/club/players/import").press("Check the list", **sent)


def grouped():
    return {person.name: person.group for person in get_directory().listed}


def rated():
    ratings = current_ratings()
    return {person.name: ratings.of(person) for person in get_directory().listed}


def rate_by(system):
    options.save_options(options.RatingOptions(CLUB_SYSTEMS[system], handicaps=False))


def test_headings_sections_and_notes_are_shown_and_not_saved(pages, ask):
    check(pages, names="Members\nApril May\nJuniors\nJunior Smith\nUpdated March 2026")
    assert "Updated March 2026 Line 5. This looks like a note." in pages.text
    assert ask(listed) == {}
    pages.press("Add them")
    assert ask(grouped) == {"April May": "", "Junior Smith": ""}


def test_the_organiser_has_the_last_word_on_each_line_and_on_sections(pages, ask):
    check(pages, names="Junior\nAda\nUnder 12s\nBen\nCy").press("Add them", take=[], sections=["Under 12s"])
    assert (pages.status, "Tick at least one name." in pages.text) == (422, True)
    pages.press("Add them", take=["0", "1", "3"])
    assert ask(grouped) == {"Junior": "", "Ada": "", "Ben": "Under 12s"}


def test_a_typed_list_can_be_changed_after_a_look(pages):
    assert check(pages, names="Ada\nBen").press("Change the list").html.textarea.text.split() == ["Ada", "Ben"]


def test_a_near_name_is_pointed_out_and_can_stand_for_the_member(pages, ask):
    ask(members.add_members, ["Margaret Okafor"])
    assert "The same person as Margaret Okafor" in check(pages, names="Name,Group\nMargret Okafor,Open").text
    pages.press("Add them", **{"means-0": "Margaret Okafor"})
    assert ask(grouped) == {"Margaret Okafor": "Open"}


def test_ratings_and_groups_reach_old_members_too_and_the_same_list_again_adds_nothing(pages, ask):
    ask(rate_by, "points")
    ask(hand_in, "2026-01-05", Ada=400, Ben=300)
    text = "Name,Rating,Games,Group\nAda,1500,40,Open\nBen,1180,,open\nCy,150,,O pen\nDee,good,,"
    assert "150 is left out. Under the club's system" in check(pages, names=text).text
    assert "Gave 2 opening ratings. Put 3 players in a group." in pages.press("Add them").text
    assert ask(rated) == {"Ada": 1520, "Ben": 1160, "Cy": 1200, "Dee": 1200}
    assert ask(grouped) == {"Ada": "Open", "Ben": "Open", "Cy": "Open", "Dee": ""}
    assert "Ada Open. Rated 1520." in pages.text
    check(pages, names=text).press("Add them")
    assert ("Added 0 members. 4 already" in pages.text, "Gave" in pages.text, "Put 3" in pages.text) == (
        True,
        False,
        False,
    )


def test_a_lists_ratings_can_be_declined(pages, ask):
    ask(rate_by, "points")
    check(pages, names="Ada 1500").press("Add them", ratings=None)
    assert ask(rated) == {"Ada": 1200}


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_clubs_own_spreadsheet_changes_nothing_and_brings_back_whoever_was_deleted(pages, ask, extension):
    ask(rate_by, "points")
    check(pages, names="Name,Rating,Group\nAda,1500,Open\n=Cy,900,Juniors\nDee,,").press("Add them")
    ask(members.edit_player, ask(id_of, "Dee"), "Dee", "retired")
    ask(hand_in, "2026-01-05", Ada=400, Guy=300)
    data = pages.open(f"/club/players/list.{extension}").reply.data
    ask(hand_in, "2026-01-12", Ada=400, Guy=300)
    before = ask(listed), ask(rated), ask(grouped)
    ask(members.delete_people, [ask(id_of, "=Cy"), ask(id_of, "Dee")])
    check(pages, file=(io.BytesIO(data), f"Players.{extension}")).press("Add them")
    assert (ask(listed), ask(rated), ask(grouped)) == before


def test_too_long_a_list_is_refused_before_it_is_shown(pages):
    assert "more than 2,000 names" in check(pages, names="\n".join(f"Guest {n}" for n in range(2001))).text


@pytest.mark.parametrize("lines", ["", "{", '[{"line": 1}]', '[{"line": 1, "name": "A", "rating": 900, "games": -1}]'])
def test_a_list_that_comes_back_damaged_is_refused(pages, ask, lines):
    assert (check(pages, names="Ada 1500").press("Add them", lines=lines).status, ask(listed)) == (400, {})


def test_one_person_is_deleted_after_a_question_and_another_is_told_why_not(pages, ask):
    ask(members.add_members, ["Juniors"])
    ask(hand_in, Ada=400, Ben=300)
    assert "Ada has games on the ladder, and so cannot" in pages.open(f"/club/players/{ask(id_of, 'Ada')}/edit").text
    pages.open(f"/club/players/{ask(id_of, 'Juniors')}/edit").press("Delete this player…")
    assert "Juniors" in ask(listed)
    sent = pages.filled("Yes, delete")
    assert [pages.send(*sent).status for _ in range(2)] == [200, 200]
    assert list(ask(listed)) == ["Ada", "Ben"]


def test_several_are_deleted_at_once_unless_one_has_played_meanwhile(pages, ask):
    ask(members.add_members, ["Ada", "Ben", "Cy", "Dee"])
    pages.open("/club/players").follow("Delete people").follow("Tick all 4").press("Delete them…")
    ask(hand_in, Ada=400, Ben=300)
    assert "so nobody was deleted" in pages.press("Yes, delete").text
    pages.follow("Delete people")
    offered = [box["value"] for box in pages.html.select("[name=players]")]
    assert "Deleted 2 players." in pages.press("Delete them…", players=offered).press("Yes, delete").text
    assert list(ask(listed)) == ["Ada", "Ben"]


def test_groups_are_filled_renamed_joined_and_dissolved(pages, ask):
    ask(members.add_members, ["Ada", "Ben", "Cy"])
    ada, ben, cy = (ask(id_of, name) for name in ("Ada", "Ben", "Cy"))
    assert (
        "Type the name of a group"
        in pages.open("/club/players/groups").press("Put them in it", players=[ada, ben]).text
    )
    pages.press("Put them in it", group="under  12s")
    pages.open(f"/club/players/{cy}/edit").press("Save", group="UNDER12s")
    pages.open("/club/players/groups").press("Rename", new="Under 12s")
    assert set(ask(grouped).values()) == {"Under 12s"}
    pages.press("Put them in none", players=[ben]).press("Put them in it", players=[ada], group="Adults")
    assert ask(grouped) == {"Ada": "Adults", "Ben": "", "Cy": "Under 12s"}
    pages.press("Rename", new="under 12S")
    assert ask(grouped) == {"Ada": "Under 12s", "Ben": "", "Cy": "Under 12s"}
    sent = pages.filled("Dissolve the group")
    assert "no longer a group" in [pages.send(*sent).text for _ in range(2)][1]
    assert set(ask(grouped).values()) == {""}


@pytest.mark.usefixtures("store")
def test_a_merge_keeps_a_group_and_taking_it_back_gives_each_their_own():
    members.add_members(["Ann", "Anne"])
    ann, anne = id_of("Ann"), id_of("Anne")
    groups.put_in_group([anne], "Juniors")
    members.merge_players(anne, ann)
    assert grouped() == {"Ann": "Juniors"}
    groups.put_in_group([ann], "Open")
    members.take_merge_back(anne)
    assert grouped() == {"Ann": "Open", "Anne": "Juniors"}
    members.merge_players(anne, ann)
    groups.rename_group("Open", "")
    assert grouped() == {"Ann": ""}


@pytest.mark.usefixtures("store")
@pytest.mark.parametrize(("opening", "merged"), [(None, 1240), (1500, 1540)])
def test_ratings_follow_a_merge_and_its_taking_back(opening, merged):
    rate_by("points")
    hand_in("2026-01-05", Ann=400, Ben=300)
    hand_in("2026-03-05", Anne=400, Ben=300)
    anne = id_of("Anne")
    if opening:
        giving.give_rating(new_id(), anne, opening, None, "", opening=True)
    before = rated()
    members.merge_players(anne, id_of("Ann"))
    assert rated() == {"Ann": merged, "Ben": 1160}
    members.take_merge_back(anne)
    assert rated() == before


def test_on_a_long_list_a_name_is_searched_for_and_misspellings_are_merged_one_after_another(pages, ask):
    ask(members.add_members, [*(f"Player {number}" for number in range(250)), "Łukasz Nowak"])
    ask(hand_in, **{"Łukasz Nowak": 400, "Ben": 300})
    ask(hand_in, "2026-01-05", **{"Łukasz Nowack": 400, "Ben": 300})
    assert len(pages.open("/club/players").html.select(".rows li")) == 200
    assert len(pages.open("/club/players?page=9").html.select(".rows li")) == 53
    assert len(pages.press("Find", find="lukasz").html.select(".rows li")) == 2
    pages.follow("Show who may be on the list twice").follow("Same as Łukasz Nowak?").press("Merge")
    assert "No name looks like a misspelling now." in pages.text


@pytest.mark.usefixtures("store")
def test_two_who_have_played_each_other_are_not_offered_as_one():
    members.add_members(["Joanna"])
    hand_in(Joanna=400, Johanna=300)
    assert [row.same_as for row in members.member_list()] == [None, None]


@pytest.mark.parametrize("path", ["/club/players", "/club/tonight"])
def test_an_empty_club_is_shown_how_to_move_in(pages, path):
    assert pages.open(path).follow("Import its results").status == 200
    assert pages.open(path).follow("choose its ratings").status == 200


@pytest.mark.usefixtures("store")
def test_a_misspelling_that_years_of_results_have_repeated_is_still_offered(api):
    rows = [f"2024-03-05,{'Margret' if number < 20 else 'Margaret'},{number},Ben,300" for number in range(120)]
    send_results(api, HEADINGS + "\n".join(rows))
    members.add_members(["Margaret", "Margret"])
    assert [(row.person.name, row.same_as.name) for row in members.member_list() if row.same_as] == [
        ("Margret", "Margaret")
    ]


@pytest.mark.usefixtures("store")
def test_a_member_with_one_game_is_offered_as_a_misspelling_of_one_with_many():
    members.add_members(["Margaret", "Margret"])
    hand_in(Margret=400, Ben=300)
    for games in range(1, 6):
        hand_in(Margaret=400 + games, Ben=300)
        offered = [(row.person.name, row.same_as.name) for row in members.member_list() if row.same_as]
        assert offered == ([("Margret", "Margaret")] if games == 5 else [])
