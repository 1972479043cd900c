"""An event's tables: the link for each match, and starting the game that is recorded there."""

from collections.abc import Collection

from sqlalchemy import insert, select

from scorekeeper.core.errors import MalformedError, NotFoundError, RuleError
from scorekeeper.game.game import Game, GameDetails, GameRecord
from scorekeeper.game.setup import Seat, set_up
from scorekeeper.store.access.links import Link, add_link, live_links
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.games.creating import add_game
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.changes import Sender, apply_changes
from scorekeeper.store.tournament.events import read_event
from scorekeeper.tournament.commands import matches, results
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.phrases import match_name
from scorekeeper.wording.tournament.labels import PLAY_OFF

_NOT_IN_PLAY = "This pairing has been taken back or changed. Ask the director for the new slip."


def fixture_in_play(event: Event, match_id: int) -> Fixture:
    """Return a match that its table may know of. One in a draft is not found."""
    fixture = event.find_fixture(match_id)
    if fixture is None or not fixture.in_play:
        raise NotFoundError(_NOT_IN_PLAY)
    return fixture


def table_links(event_id: str, match_ids: Collection[int]) -> dict[int, Link]:
    """Return the link of each of these matches that is in play. One is made where there is none, or it was revoked."""
    links = {}
    with writing() as connection:
        live = {each.match_id: each for each in live_links(connection, link.c.event_id == event_id)}
        for fixture in read_event(connection, event_id).event.fixtures(lambda match: match.id in match_ids):
            match = fixture.match
            if fixture.in_play:
                links[match.id] = live.get(match.id) or add_link(
                    connection, "table", match.game, match_name(fixture), event_id=event_id, match_id=match.id
                )
    return links


def table_link(event_id: str, match_id: int) -> Link:
    if not (links := table_links(event_id, {match_id})):
        raise NotFoundError(_NOT_IN_PLAY)
    return links[match_id]


def match_of(game_id: str) -> tuple[str, int]:
    """Return the ids of the event and the match for which a game was started."""
    with reading() as connection:
        row = connection.execute(select(event_game).where(event_game.c.game_id == game_id)).first()
    if row is None:
        raise NotFoundError("That game is not part of a tournament.")
    return row.event_id, row.match_id


def start_table_game(
    event_id: str, match_id: int, by: Link, starter: int | None = None, *, by_points: bool = False
) -> tuple[str, bool]:
    """Begin the match's game, and return its id and whether it is new. `starter` counts only if the start is open."""
    with writing() as connection:
        stored = read_event(connection, event_id)
        settings = stored.event.settings
        _, round_, match = fixture_in_play(stored.event, match_id)
        if match.game:
            return match.game, False
        if match.slip:
            raise RuleError("has-result", "This table's result is already in, so there is no game to score.")
        if not settings.words_chosen:
            raise RuleError("no-word-list", "The director has yet to choose the event's word list.")
        first = match.starter or starter
        if first is None or first not in match.entrants:
            raise MalformedError("Draw tiles, then choose who starts.", field="starter")
        seats = [Seat((stored.event.name(each),)) for each in (first, match.opponent(first))]
        word_list = stored.word_list.name if stored.word_list else None
        setup = set_up(settings.rules, settings.game_rules, seats, word_list, by_points=by_points)
        round_label = str(round_.number) if round_ else PLAY_OFF
        details = GameDetails(today(), settings.name, round_label, str(match.table) if match.table else None)
        game_id = add_game(connection, GameRecord(Game.load(setup), details), stored.word_list, None, event_id)
        row = {"game_id": game_id, "event_id": event_id, "match_id": match_id, "first": first}
        connection.execute(insert(event_game).values(row))
        drawn = [] if match.starter else [matches.SetStarter(match_id, first)]
        apply_changes(connection, stored, [*drawn, results.LinkGame(match_id, game_id)], Sender(by.role, by.id))
        return game_id, True
