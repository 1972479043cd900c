"""An event's tables: the link for each match, and starting the game that is recorded there."""

from collections.abc import Collection

from sqlalchemy import insert, select

from scorekeeper.core.errors import MalformedError, NotFoundError, RuleError
from scorekeeper.game.game import Game
from scorekeeper.game.record import GameDetails, GameRecord
from scorekeeper.game.setup import Seat, set_up
from scorekeeper.store.access.links import Link, add_link, live_links
from scorekeeper.store.db.database import reading, today, writing
from scorekeeper.store.games.creating import add_game
from scorekeeper.store.schema.access import link
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.changes import Sender, append
from scorekeeper.store.tournament.events import read_event
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.matches import SetStarter
from scorekeeper.tournament.commands.results import LinkGame
from scorekeeper.tournament.event import Event, Fixture
from scorekeeper.tournament.phrases import match_name

_NOT_IN_PLAY = "This pairing has been taken back or changed. Ask the director for the new slip."


def in_play(event: Event) -> dict[int, Fixture]:
    """The matches that a table can be told of: those of published rounds, and play-offs."""
    return {each.match.id: each for each in event.fixtures() if each.round is None or each.round.published}


def table_of(event: Event, match: int) -> Fixture:
    if (fixture := in_play(event).get(match)) is None:
        raise NotFoundError(_NOT_IN_PLAY)
    return fixture


def table_links(event_id: str, matches: Collection[int]) -> dict[int, Link]:
    """The link of each of these matches that is in play. One is made where there is none, or it was revoked."""
    with writing() as connection:
        fixtures = in_play(read_event(connection, event_id).event)
        held = {each.match_id: each for each in live_links(connection, link.c.event_id == event_id)}

        def made(fixture: Fixture) -> Link:
            match, label = fixture.match, match_name(fixture)
            return add_link(connection, "table", match.game, label, event_id=event_id, match_id=match.id)

        return {each: held.get(each) or made(fixtures[each]) for each in matches if each in fixtures}


def table_link(event_id: str, match: int) -> Link:
    if not (found := table_links(event_id, [match])):
        raise NotFoundError(_NOT_IN_PLAY)
    return found[match]


def match_of(game_id: str) -> tuple[str, int]:
    """The event and the match for which a game was started."""
    with reading() as connection:
        row = connection.execute(select(event_game).where(event_game.c.game_id == game_id)).first()
    if row is None:
        raise NotFoundError("That game is not part of a tournament.")
    return row.event_id, row.match_id


def start_table_game(
    event_id: str, match_id: int, by: Link, starter: int | None = None, *, by_points: bool = False
) -> tuple[str, bool]:
    """Begin the match's game, and give its id and whether it is new. `starter` counts only if the start is open."""
    with writing() as connection:
        stored = read_event(connection, event_id)
        event, settings = stored.event, stored.event.settings
        _, round_, match = table_of(event, match_id)
        if match.game:
            return match.game, False
        if match.slip:
            raise RuleError("has-result", "This table's result is already in, so there is no game to score.")
        if not settings.words_chosen:
            raise RuleError("no-word-list", "The director has yet to choose the event's word list.")
        first = match.starter or starter
        if first is None or first not in match.entrants:
            raise MalformedError("Draw tiles, then choose who starts.", field="starter")
        seats = [Seat((event.name(each),)) for each in (first, match.opponent(first))]
        word_list = stored.word_list.name if stored.word_list else None
        setup = set_up(settings.rules, settings.game_rules, seats, word_list, by_points=by_points)
        details = GameDetails(
            today(), settings.name, str(round_.number) if round_ else "Play-off", str(match.table or "") or None
        )
        game_id = add_game(connection, GameRecord(Game.load(setup), details), stored.word_list, None, event_id)
        connection.execute(
            insert(event_game).values(game_id=game_id, event_id=event_id, match_id=match_id, first=first)
        )
        drawn: list[Command] = [] if match.starter else [SetStarter(match_id, first)]
        append(connection, stored, [*drawn, LinkGame(match_id, game_id)], Sender.of(by))
        return game_id, True
