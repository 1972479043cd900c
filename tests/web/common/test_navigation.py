"""Every page has the same navigation, which offers each role just what it may open, and says where the reader is."""

from urllib.parse import urlsplit

import pytest

from scorekeeper.core.errors import DatabaseError
from scorekeeper.store.access import links
from scorekeeper.web.common.templating import whole_figures
from tests.helpers.busy_club import busy_club
from tests.helpers.clients import KEY, Pages
from tests.helpers.tournaments import Open

MAIN = 'nav[aria-label="Main"]'
SECTIONS = {
    "director": ["Home", "New game", "Games", "Words", "Club", "Tournaments", "Watch", "Set-up"],
    "scorer": ["Home", "New game", "Games", "Words", "Club", "Watch", "Set-up"],
    "table": ["Your game", "Set-up"],
    "judge": ["Word judge", "Set-up"],
    "viewer": ["Club", "Watch", "Set-up"],
}
WITH_NO_LINK = ["Home", "Type a short code", "About"]
# Routes that give a file, or only lead on to another page.
NOT_PAGES = {"static", "game_files.blank_pdf", "past_games.table", "past_games.sheets", "events.files.printout"}
NOT_PAGES |= {"club.ladder.pdf", "club.ladder.table", "club.members.table", "club.reports.pdf", "events.table.of_game"}
NOT_PAGES |= {"desk.board.photo", "desk.outcome.report", "club.posting.ladder_file", "club.posting.night_file"}
NOT_PAGES |= {"backups.restore_progress", "downloads.page", "downloads.file"}  # They exist only while work goes on.
# These fill the screen, and have only the Menu button.
FULL_SCREEN = {"game.page", "watching.game", "watching.replay", "judge.station"}


def sections(pages):
    return {link.get_text(): link["href"] for link in pages.html.select_one(MAIN).select("a")}


def marked(pages):
    """Where the head of the page says that the reader is."""
    found = pages.html.select(".way > nav [aria-current], .tabs [aria-current]")
    return [(link.get_text(), link["aria-current"]) for link in found]


def holding(app, api, role):
    return Pages(app, api.link(role, **({"game": api.new_game()["id"]} if role == "table" else {})).key)


def endpoint_of(app, path):
    return app.url_map.bind("").match(urlsplit(path).path)[0]


def test_every_page_has_the_same_navigation_and_marks_one_section(app, pages):
    paths = busy_club(app)
    for path in paths:
        known = path != "/nowhere"
        assert (pages.open(path).status, list(sections(pages))) == (200 if known else 404, SECTIONS["director"]), path
        assert len(pages.html.select(".menu [aria-current]")) == known, path
    routes = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.rule.startswith("/api/")]
    seen = {endpoint_of(app, path) for path in paths if path != "/nowhere"}
    assert {rule.endpoint for rule in routes} - seen == NOT_PAGES | FULL_SCREEN


@pytest.mark.slow
@pytest.mark.parametrize("role", SECTIONS)
def test_a_role_reaches_all_its_pages_in_two_touches_and_is_offered_no_other(app, api, role):
    pages = holding(app, api, role).open("/settings")
    offered = sections(pages)
    assert list(offered) == SECTIONS[role]
    reached = set(offered.values())
    for path in offered.values():
        reached |= {link["href"] for link in pages.open(path).html.select(".tabs a, ul.cards a")}
    assert {path: (pages.open(path).status, pages.url) for path in reached} == {path: (200, path) for path in reached}

    # What is left is a step of a job that begins on one of those pages, or needs a name in its address.
    steps = {"/", "/events/new", "/house-rules/edit", "/backups/restore", "/backups/verify", "/club/seasons"}
    steps |= {"/club/players/import", "/club/tonight/here", "/club/tonight/tables/new"}
    steps |= {"/club/players/groups", "/club/players/delete", "/club/ratings/options", "/club/ladder/share"}
    steps |= {"/word-lists/own-words", "/word-lists/remove", "/connect/again"}
    rules = [rule for rule in app.url_map.iter_rules() if "GET" in rule.methods and not rule.arguments]
    others = {rule.rule for rule in rules if rule.endpoint not in NOT_PAGES and not rule.rule.startswith("/api/")}
    assert [path for path in others - reached - steps if pages.open(path).status != 403] == []


def test_the_pages_that_fill_the_screen_have_the_same_sections_under_menu(api, pages):
    game = f"/games/{api.new_game()['id']}"
    for path in (game, f"{game}?plain=1", f"{game}/watch", f"{game}/replay", "/judge"):
        assert list(sections(pages.open(path))) == SECTIONS["director"], path


def test_the_page_and_its_section_are_marked(api, pages):
    assert marked(pages.open("/")) == [("Home", "page")]
    assert marked(pages.open("/club/ladder")) == [("Club", "true"), ("Ladder", "page")]
    assert marked(pages.open("/club/seasons")) == [("Club", "true"), ("Ladder", "true")]
    assert marked(pages.open(f"{Open(api).page}/standings")) == [("Tournaments", "true"), ("Standings", "true")]
    assert marked(pages.open("/backups/restore")) == [("Set-up", "true")]
    assert [pages.follow("‹").url for _ in range(2)] == ["/backups", "/set-up"]


def test_a_tournament_table_is_led_to_its_match_and_then_to_its_game(app, api):
    event = Open(api)
    table = event.table()
    pages = Pages(app, table.key)
    assert (sections(pages), marked(pages)) == (
        {"Your match": table.page, "Set-up": "/set-up"},
        [("Your match", "page")],
    )
    _, game = event.game()
    assert sections(pages.open("/settings"))["Your game"] == f"/games/{game['id']}"
    assert marked(pages.open(f"/games/{game['id']}/history")) == [("Your game", "true")]


@pytest.mark.slow
@pytest.mark.parametrize(("path", "status"), [("/", 401), ("/nowhere", 404), ("/about", 200), ("/join", 200)])
def test_a_device_with_no_link_is_shown_the_way_to_get_one(app, path, status):
    pages = Pages(app, None).open(path)
    assert (pages.status, list(sections(pages))) == (status, WITH_NO_LINK)


@pytest.mark.slow
@pytest.mark.parametrize(("path", "status"), [("/games", 503), ("/nowhere", 404), ("/about", 200), ("/join", 200)])
def test_a_failing_database_is_asked_once_and_the_page_still_has_a_navigation(app, api, monkeypatch, path, status):
    pages, asked = holding(app, api, "scorer"), []

    def fail(ids):
        asked.append(ids)
        raise DatabaseError("Cannot use the database: database is locked.", "database is locked")

    monkeypatch.setattr(links, "links_with_ids", fail)
    assert (pages.open(path).status, list(sections(pages)), len(asked)) == (status, WITH_NO_LINK, 1)


def test_only_the_director_sees_the_age_of_the_last_backup(app, api, pages):
    scorer = holding(app, api, "scorer")
    for path in ("/", "/set-up"):
        assert "No backup yet" in pages.open(path).text
        assert "backup" not in scorer.open(path).text


def test_the_text_size_is_each_devices_own_and_reaches_kept_pages(app, api, pages):
    path, other = f"/games/{api.new_game()['id']}/watch", Pages(app, KEY)
    kept = {"If-None-Match": pages.open(path).reply.headers["ETag"]}
    assert pages.client.get(path, headers=kept).status_code == 304
    pages.open("/settings").press("Save", text_size="largest")
    assert pages.client.get(path, headers=kept).status_code == 200
    assert [each.open(path).html.html["data-text-size"] for each in (pages, other)] == ["largest", ""]
    assert pages.open("/settings").press("Save", text_size="huge").html.html["data-text-size"] == "largest"


def test_a_kept_page_is_made_afresh_when_another_link_changes_the_navigation(app, api):
    pages, tags = holding(app, api, "viewer"), []
    for key in ("", api.link("judge").key, *(api.link("table", game=api.new_game()["id"]).key for _ in range(2))):
        tags.append(pages.open(f"/watch?key={key}" if key else "/watch").reply.headers["ETag"])
    assert len(set(tags)) == 4
    assert list(sections(pages)) == ["Your game", "Word judge", "Club", "Watch", "Set-up"]


def test_figures_are_kept_whole_and_the_words_round_them_stay_text():
    assert whole_figures("<b>R2D2 won 412–377") == '&lt;b&gt;R2D2 won <span class="unbroken">412–377</span>'
    assert whole_figures("9" * 100) == "9" * 100
