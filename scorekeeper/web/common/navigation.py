"""The one way round the app: its sections and their pages, as far as this request's links open them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from flask import current_app, g, request, url_for
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.core.errors import StorageError
from scorekeeper.store.access.links import Link
from scorekeeper.web.common.access import held_links, link_for


@dataclass(frozen=True)
class NavigationPage:
    """A page that the navigation leads to. `covers` holds the starts of the endpoints of the pages under it."""

    title: str
    endpoint: str
    covers: tuple[str, ...] = ()
    about: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return url_for(self.endpoint, **self.arguments)


@dataclass(frozen=True)
class NavigationSection:
    """An item of the navigation, which leads to the first of its pages.

    Each of its pages shows the others as tabs, unless the first is an index of them.
    """

    title: str
    pages: tuple[NavigationPage, ...]
    has_index: bool = False


@dataclass(frozen=True)
class Navigation:
    """The sections on offer, and the section and page that the reader is at or under."""

    sections: list[NavigationSection]
    section: NavigationSection | None
    page: NavigationPage | None


def _alone(page: NavigationPage) -> NavigationSection:
    return NavigationSection(page.title, (page,))


_ONE_GAME = ("game.", "past_games.", "game_files.export", "watching.replay", "club.results.game")

JOIN = NavigationPage("Type a short code", "connect.join", about="Give this device a link that the director shows you")
ABOUT = NavigationPage("About", "home.about", about="Scorekeeper, and its built-in word list")
HOME = _alone(NavigationPage("Home", "home.index"))
GAMES = (
    NavigationPage("Past games", "past_games.index", _ONE_GAME),
    NavigationPage("Enter a result", "club.results.new", ("club.results.",)),
    NavigationPage("Import games", "game_files.import_games"),
    NavigationPage("Blank sheets", "game_files.blank_sheets"),
)
WORDS = (
    NavigationPage("Check a word", "judge.check"),
    NavigationPage("Word judge", "judge.station"),
    NavigationPage("Look-ups", "judge.log"),
)
CLUB = (
    NavigationPage("Tonight", "club.tonight.page", ("club.tonight.", "club.nights.close")),
    NavigationPage("Ladder", "club.ladder.page", ("club.ladder.", "club.seasons.")),
    NavigationPage("Nights", "club.nights.index", ("club.nights.",)),
    NavigationPage("Records", "club.ladder.records"),
    NavigationPage("Players", "club.members.index", ("club.members.",)),
)
SET_UP = (
    NavigationPage("Set-up", "home.set_up"),
    NavigationPage("Settings", "home.preferences", about="Text size, light or dark, and the board's colours"),
    NavigationPage("Connect tablets", "connect.index", ("connect.",), "Let a tablet or a phone score, judge or watch"),
    NavigationPage("Word lists", "word_lists.index", ("word_lists.",), "Import a list, or add and ban words"),
    NavigationPage("House rules", "house_rules.index", ("house_rules.",), "Save the way that your club plays"),
    NavigationPage("Backups", "backups.index", ("backups.",), "Keep a copy of everything, or restore one"),
    JOIN,
    ABOUT,
)
SECTIONS = (
    _alone(NavigationPage("New game", "new_game.page", ("new_game.",))),
    NavigationSection("Games", GAMES),
    NavigationSection("Words", WORDS),
    NavigationSection("Club", CLUB),
    _alone(NavigationPage("Tournaments", "events.start.index", ("events.", "club.entering."))),
    _alone(NavigationPage("Watch", "watching.index", ("watching.", "events.", "game."))),
    NavigationSection("Set-up", SET_UP, has_index=True),
)


def navigation() -> Navigation:
    sections = _sections_on_offer()
    places = [(section, page) for section in sections for page in section.pages]
    endpoint = request.endpoint or ""
    found = [(section, page) for section, page in places if page.endpoint == endpoint]
    found += [(section, page) for section, page in places if endpoint.startswith(page.covers)]
    for section, page in found:
        # A table's own game is not just any game.
        if all((request.view_args or {}).get(name) == value for name, value in page.arguments.items()):
            return Navigation(sections, section, page)
    return Navigation(sections, None, None)


def navigation_key() -> str:
    """All that the navigation of one address varies by, for ETags and caches."""
    roles = dict.fromkeys(link.role for link in held_links())
    own = [str(value) for page in _own_table(held_links()) for value in page.arguments.values()]
    return ".".join([*roles, *own])


def _sections_on_offer() -> list[NavigationSection]:
    held = _links_if_known()
    if not held:
        return [HOME, _alone(JOIN), _alone(ABOUT)]
    # For the other roles the home page only leads on to a page that is listed here anyway.
    sections = [HOME] if held[0].role in ("director", "scorer") else []
    sections += map(_alone, _own_table(held))
    for section in SECTIONS:
        pages = tuple(filter(_may_open, section.pages))
        if pages:
            sections.append(replace(section, pages=pages) if len(pages) > 1 else _alone(pages[0]))
    return sections


def _links_if_known() -> list[Link]:
    """This request's links, or none if the database cannot say: an error page needs its navigation too."""
    try:
        return held_links()
    except (SQLAlchemyError, StorageError, OSError):
        g.links = []
        return []


def _own_table(held: list[Link]) -> Iterator[NavigationPage]:
    """The game and the match of the table's link that was opened last."""
    link = next((each for each in held if each.role == "table"), None)
    if link and link.game_id:
        covers = ("game.", "game_files.", "past_games.", "watching.")
        yield NavigationPage("Your game", "game.page", covers, arguments={"game_id": link.game_id})
    if link and link.event_id:
        yield NavigationPage(
            "Your match", "events.table.page", arguments={"event_id": link.event_id, "match_id": link.match_id}
        )


def _may_open(page: NavigationPage) -> bool:
    return getattr(current_app.view_functions[page.endpoint], "public", False) or link_for(page.endpoint) is not None
