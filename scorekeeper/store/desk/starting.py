"""Beginning a recount: from nothing, or from a match, a club result or a game, with all that is known filled in.

Each of those has one recount at most, so beginning again gives the one that is there.
"""

from dataclasses import asdict, replace

from sqlalchemy import Connection, insert, select

from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import RuleError
from scorekeeper.game.desk.papers import Papers
from scorekeeper.game.desk.recorded import papers_of
from scorekeeper.game.game import GameDetails
from scorekeeper.game.serialization import setup_to_json
from scorekeeper.game.setup import Seat, Setup, set_up
from scorekeeper.store.club import players, typed_results
from scorekeeper.store.db.database import new_id, now, today, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.desk.recounts import RecountSubject
from scorekeeper.store.games import creating, house_rules
from scorekeeper.store.games.loading import StoredGame, read_game
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.schema.tournament import event_game
from scorekeeper.store.tournament.events import read_event
from scorekeeper.store.tournament.tables import fixture_in_play
from scorekeeper.wording.tournament.labels import PLAY_OFF


def start_recount(setup: Setup, details: GameDetails, request_id: str) -> str:
    """Begin a recount that is attached to nothing, and return its id. A repeat returns the same one."""
    with writing() as connection:
        if earlier := find_repeat(connection, recount, request_id):
            return str(earlier.id)
        return _add(connection, setup, details, Papers(), RecountSubject(), request_id)


def start_for_match(event_id: str, match_id: int) -> str:
    with writing() as connection:
        return _for_match(connection, event_id, match_id)


def start_for_result(result_id: str) -> str:
    """Begin the recount of a typed club result, by the club's usual rules or else the box's."""
    result = typed_results.get_history(result_id).result
    if result.game_id:
        return start_for_game(result.game_id)
    directory = players.get_directory()
    seats = [Seat((directory.name_for(each.player, each.name),), handicap=each.handicap) for each in result.scores]
    try:
        setup = creating.plan_game(house_rules.default_rules(), seats, {})
    except RuleError:  # The usual rules may be for two players only.
        setup = creating.plan_game("classic", seats, {})
    with writing() as connection:
        if earlier := connection.scalar(select(recount.c.id).where(recount.c.result_id == result_id)):
            return str(earlier)
        papers = Papers(agreed=tuple(each.score for each in result.scores))
        return _add(connection, setup, GameDetails(result.date), papers, RecountSubject(result_id=result_id))


def start_for_game(game_id: str) -> str:
    """Begin completing a game that was scored by points. One that is a match's is recounted as that match."""
    with writing() as connection:
        if earlier := connection.scalar(select(recount.c.id).where(recount.c.points_game_id == game_id)):
            return str(earlier)
        stored = read_game(connection, game_id)
        if stored.game.state.board_known:
            raise RuleError("recorded", "This game has every play's tiles already, so there is nothing to complete.")
        table = connection.execute(select(event_game).where(event_game.c.game_id == game_id)).first()
        if table is None:
            return _for_game(connection, stored, RecountSubject())
        if fixture_in_play(read_event(connection, table.event_id).event, table.match_id).match.game != game_id:
            raise RuleError("recorded", "This game has been taken away from its table. Recount the match instead.")
        return _for_match(connection, table.event_id, table.match_id)


def _for_match(connection: Connection, event_id: str, match_id: int) -> str:
    of_match = recount.c.event_id == event_id, recount.c.match_id == match_id
    if earlier := connection.scalar(select(recount.c.id).where(*of_match)):
        return str(earlier)
    stored = read_event(connection, event_id)
    settings = stored.event.settings
    _, round_, match = fixture_in_play(stored.event, match_id)
    if match.game and not (played := read_game(connection, match.game)).game.state.board_known:
        first = connection.execute(select(event_game.c.first).where(event_game.c.game_id == match.game)).scalar_one()
        return _for_game(connection, played, RecountSubject(event_id, match_id, (first, match.opponent(first))))
    seats = [Seat((stored.event.name(entrant),)) for entrant in match.entrants]
    setup = set_up(settings.rules, settings.game_rules, seats, stored.word_list.name if stored.word_list else None)
    round_label = str(round_.number) if round_ else PLAY_OFF
    details = GameDetails(settings.date or today(), settings.name, round_label, str(match.table or "") or None)
    first_player = match.entrants.index(match.starter) if match.starter else 0
    papers = Papers(first_player, agreed=(match.result and match.result.scores) or ())
    return _add(connection, setup, details, papers, RecountSubject(event_id, match_id, match.entrants))


def _for_game(connection: Connection, stored: StoredGame, subject: RecountSubject) -> str:
    subject = replace(subject, points_game_id=stored.id)
    return _add(connection, stored.game.setup, stored.record.details, papers_of(stored.game), subject)


def _add(
    connection: Connection,
    setup: Setup,
    details: GameDetails,
    papers: Papers,
    subject: RecountSubject,
    request_id: str | None = None,
) -> str:
    recount_id = new_id()
    typed = {"setup": setup_to_json(setup), "details": asdict(details), "papers": to_json(papers)}
    row = {"id": recount_id, "request_id": request_id, "created_at": now(), **typed, **to_json(subject)}
    connection.execute(insert(recount).values(row))
    return recount_id
