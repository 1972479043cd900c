"""The navigation: the app's sections and their pages, as far as this request's links open them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from flask import Flask, current_app, g, request, url_for

from scorekeeper.core.errors import StorageError
from scorekeeper.core.once import OncePerVersion
from scorekeeper.store.access.links import Link
from scorekeeper.web.common.access import held_links, is_public, link_for
from scorekeeper.web.common.edition import is_offered


@dataclass(frozen=True)
class NavigationPage:
    """A page that the navigation leads to. The pages under it are those whose endpoints start with one of `covers`."""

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
    """An item that leads to the first of its pages. Each shows the others as tabs, unless the first is their index."""

    title: str
    pages: tuple[NavigationPage, ...]
    has_index: bool = False


@dataclass(frozen=True)
class Navigation:
    """The sections on offer, and the section and page that the reader is at or under."""

    sections: list[NavigationSection]
    section: NavigationSection | None
    page: NavigationPage | None


def _section_of(page: NavigationPage) -> NavigationSection:
    return NavigationSection(page.title, (page,))


_PAGES_OF_ONE_GAME = ("game.", "past_games.", "game_files.export", "watching.replay", "club.results.game")
HOME = NavigationPage("Home", "home.index")
JOIN = NavigationPage("Type a short code", "connect.join", about="Give this device a link that the director shows you")
ABOUT = NavigationPage("About", "home.about", about="Scorekeeper, and its built-in word list")
GAMES = (
    NavigationPage("Past games", "past_games.index", _PAGES_OF_ONE_GAME),
    NavigationPage("Enter a result", "club.results.new", ("club.results.",)),
    NavigationPage("Recount desk", "desk.start.index", ("desk.",)),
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
    NavigationPage("Ladder", "club.ladder.page", ("club.ladder.", "club.seasons.", "club.posting.ladder")),
    NavigationPage("Ratings", "club.ratings.page", ("club.ratings.",)),
    NavigationPage("Nights", "club.reports.index", ("club.reports.", "club.nights.", "club.posting.night")),
    NavigationPage("Records", "club.ladder.records"),
    NavigationPage("Players", "club.members.index", ("club.members.",)),
    NavigationPage("Import", "club.importing.page", ("club.importing.",)),
)
SET_UP = (
    NavigationPage("Set-up", "home.set_up"),
    NavigationPage("Settings", "home.preferences", about="Text size, light or dark, and the board's colours"),
    NavigationPage(
        "Connect tablets", "connect.index", ("connect.", "switch."), "Let a tablet or a phone score, judge or watch"
    ),
    NavigationPage("Word lists", "word_lists.index", ("word_lists.",), "Import a list, or add and ban words"),
    NavigationPage("House rules", "house_rules.index", ("house_rules.",), "Save the way that your club plays"),
    NavigationPage("Backups", "backups.index", ("backups.",), "Keep a copy of everything, or restore one"),
    JOIN,
    ABOUT,
    NavigationPage("Stop Scorekeeper", "stop.ask", about="When you have finished for the day"),
)
SECTIONS = (
    _section_of(NavigationPage("New game", "new_game.page", ("new_game.",))),
    NavigationSection("Games", GAMES),
    NavigationSection("Words", WORDS),
    NavigationSection("Club", CLUB),
    _section_of(NavigationPage("Tournaments", "events.start.index", ("events.", "club.entering."))),
    _section_of(NavigationPage("Watch", "watching.index", ("watching.", "events.", "game."))),
    NavigationSection("Set-up", SET_UP, has_index=True),
)


def init_app(app: Flask) -> None:
    app.extensions["navigation"] = OncePerVersion[list[NavigationSection]](room=200)
    app.jinja_env.globals.update(navigation=navigation)


def navigation() -> Navigation:
    sections = _sections_on_offer()
    endpoint = request.endpoint or ""
    arguments = (request.view_args or {}).items()
    # A page with arguments, such as a table's own game, stands for that game and no other.
    places = [(section, page) for section in sections for page in section.pages if page.arguments.items() <= arguments]
    at = [(section, page) for section, page in places if endpoint == page.endpoint]
    under = [(section, page) for section, page in places if endpoint.startswith(page.covers)]
    section, page = next(iter(at + under), (None, None))
    return Navigation(sections, section, page)


def navigation_key() -> str:
    """Return all that the navigation at one address depends on, for ETags and caches."""
    roles = dict.fromkeys(link.role for link in held_links())
    table_ids = [str(value) for page in _own_table_pages(held_links()) for value in page.arguments.values()]
    return ".".join([*roles, *table_ids])


def _sections_on_offer() -> list[NavigationSection]:
    try:
        held = held_links()
    except (StorageError, OSError):  # The page that reports this needs its navigation too.
        held = g.links = []
    # Each of a hall's pages needs them, and they differ only by the roles and the table of the device.
    known: OncePerVersion[list[NavigationSection]] = current_app.extensions["navigation"]
    return known.get(navigation_key(), None, lambda: _sections_for(held))


def _sections_for(held: list[Link]) -> list[NavigationSection]:
    if not held:
        return [_section_of(page) for page in (HOME, JOIN, ABOUT) if is_offered(page.endpoint)]
    # For the other roles the home page only leads on to a page that is listed here anyway.
    sections = [_section_of(HOME)] if held[0].role in ("director", "scorer") else []
    sections += map(_section_of, _own_table_pages(held))
    for section in SECTIONS:
        pages = tuple(page for page in section.pages if is_public(page.endpoint) or link_for(page.endpoint))
        if pages:
            sections.append(replace(section, pages=pages) if len(pages) > 1 else _section_of(pages[0]))
    return sections


def _own_table_pages(held: list[Link]) -> Iterator[NavigationPage]:
    """Yield the game and the match of the table's link that was opened last."""
    link = next((each for each in held if each.role == "table"), None)
    if link and link.game_id:
        covers = ("game.", "game_files.", "past_games.", "watching.")
        yield NavigationPage("Your game", "game.page", covers, arguments={"game_id": link.game_id})
    if link and link.event_id:
        match = {"event_id": link.event_id, "match_id": link.match_id}
        yield NavigationPage("Your match", "events.table.page", arguments=match)
