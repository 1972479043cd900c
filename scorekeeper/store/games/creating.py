"""The ways in which a game comes to be stored: a fresh start, or a file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import Enum

from sqlalchemy import Connection, insert, select, update

from scorekeeper.core.errors import NotFoundError
from scorekeeper.game.actions import Challenge, Exchange, Play
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.record import GameDetails, GameRecord, Stamp
from scorekeeper.game.rules import Rules, bad_setup
from scorekeeper.game.serialization import setup_to_json
from scorekeeper.game.setup import Seat, Setup, preset_rules, set_up
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.night_rows import seat_games
from scorekeeper.store.club.players import lock_club, seat_players
from scorekeeper.store.club.recorded_games import count_game
from scorekeeper.store.db.database import new_id, now, today, writing
from scorekeeper.store.games.entries import entry_row, summary_row
from scorekeeper.store.games.house_rules import all_rules, saved_rules
from scorekeeper.store.games.loading import read_game
from scorekeeper.store.schema.games import entry, game
from scorekeeper.store.words.lists import WordList, default_list, find_list, list_by_checksum, list_named
from scorekeeper.words.built_in import BUILT_IN


class Unnamed(Enum):
    """No word list was named, which is not the same as asking for none."""

    LIST = "the default for the tiles"


@dataclass(frozen=True)
class OwnChoices:
    """What a table chose for itself: its changes to saved house rules, and whether its list was not the default.

    A set-up cannot show this once the club has changed its rules or its default. So a game keeps these beside it,
    for its rematch.
    """

    options: dict[str, object] = field(default_factory=dict)
    picked_list: bool = False


def plan_game(
    preset: str,
    seats: Sequence[Seat],
    options: Mapping[str, object],
    word_list: str | Unnamed | None = Unnamed.LIST,
    *,
    by_points: bool = False,
) -> Setup:
    """A set-up under a preset or saved house rules, if it can be played. Nothing is stored."""
    rules = preset_rules(preset, all_rules()).with_options(options)
    try:
        chosen = default_list(rules.tiles) if word_list is Unnamed.LIST else None
        chosen = find_list(word_list) if isinstance(word_list, str) else chosen
    except NotFoundError as error:
        raise bad_setup("word_list", str(error)) from error
    return set_up(preset, rules, seats, chosen.name if chosen else None, by_points=by_points)


def add_game(
    connection: Connection,
    record: GameRecord,
    word_list: WordList | None,
    request_id: str | None,
    event_id: str | None = None,
    *,
    imported: bool = False,
) -> str:
    """Store a game with its whole journal, and give its id. One that is `imported` is not the club's own."""
    game_id, date = record.id or new_id(), record.details.date or today()
    stamped = zip(record.game.journal.entries, record.stamps, strict=True)
    entries = [entry_row(game_id, seq, *pair) for seq, pair in enumerate(stamped, 1)]
    connection.execute(
        insert(game).values(
            id=game_id,
            request_id=request_id,
            setup=setup_to_json(record.game.setup),
            details=vars(record.details),
            date=date,
            event_id=event_id,
            club_use="imported" if imported else "counts",
            created_at=now(),
            word_list_id=word_list.id if word_list else None,
            word_list_checksum=word_list.checksum if word_list else record.word_list_checksum,
            **summary_row(record.game, entries[-1]["id"] if entries else new_id()),
        )
    )
    if entries:
        connection.execute(insert(entry), entries)
    seat_players(connection, game_id, record.game.setup, listed=not imported)
    if record.game.winners and not event_id:
        count_game(connection, game_id, record.game, record.game.scores, record.game.winners)
    return game_id


def _made_by(connection: Connection, request_id: str | None) -> str | None:
    return connection.scalar(select(game.c.id).where(game.c.request_id == request_id)) if request_id else None


def _current_list(connection: Connection, setup: Setup) -> WordList | None:
    word_list = list_named(connection, setup.word_list) if setup.word_list else None
    if setup.word_list and not word_list:
        raise bad_setup("word_list", f"There is no longer a word list called '{setup.word_list}'.")
    return word_list


def changed_options(rules: Rules, base: Rules) -> dict[str, object]:
    """The options of `rules` that differ from those of `base`."""
    usual = base.options
    return {name: value for name, value in rules.options.items() if value != usual[name]}


def _own_choices(setup: Setup) -> OwnChoices:
    """How a game that starts now departs from the club's saved rules and default list."""
    saved, default = saved_rules().get(setup.preset, setup.rules), default_list(setup.rules.tiles)
    picked_list = setup.word_list not in (None, default.name if default else None)
    return OwnChoices(changed_options(setup.rules, saved), picked_list)


def start_game(setup: Setup, request_id: str | None = None, *, imported: bool = False) -> str:
    """Begin a game today, and give its id. The same request again gives the same game.

    During a club night, the game takes its place among the tables. One that is `imported` is not the club's own.
    """
    choices = _own_choices(setup)
    with writing() as connection:
        lock_club(connection)
        if known := _made_by(connection, request_id):
            return known
        record = GameRecord(Game.load(setup), GameDetails(today()))
        game_id = add_game(connection, record, _current_list(connection, setup), request_id, imported=imported)
        seat_games(connection, game.c.id == game_id)
        connection.execute(update(game).where(game.c.id == game_id).values(own_choices=asdict(choices)))
        return game_id


def import_game(record: GameRecord, fingerprint: str, word_list: str | None, by: Link) -> tuple[str, bool]:
    """Store a game that a file held, and give its id and whether it is new. The same file again adds nothing.

    A game file keeps its id, its stamps and its list, which is found by checksum. Another kind gets `word_list`.
    """
    with writing() as connection:
        lock_club(connection)
        if known := _made_by(connection, f"file:{fingerprint}"):
            return known, False
        if record.id and connection.scalar(select(game.c.id).where(game.c.id == record.id)):
            here, there = read_game(connection, record.id).game, record.game
            if (here.setup, here.journal.entries[: there.seq]) == (there.setup, there.journal.entries):
                return record.id, False
            record = replace(record, id=new_id())
        if record.id or record.game.setup.word_list:
            found = list_by_checksum(connection, record.word_list_checksum)
        else:
            setup = replace(record.game.setup, word_list=word_list)
            record = replace(record, game=Game.load(setup, record.game.journal.entries))
            found = _current_list(connection, setup)
        stamps = record.stamps or tuple(Stamp(new_id(), now(), by.role, by.id) for _ in range(record.game.seq))
        return add_game(connection, replace(record, stamps=stamps), found, f"file:{fingerprint}", imported=True), True


_TURNS = (
    Play("8F", "HORN"),
    Play("H6", "FARM"),
    Play("10F", "PASTE"),
    Play("9H", "MOB"),
    Play("11E", "BIT"),
    Play("E11", "BLAZE"),
    Exchange(3),
    Play("15A", "QUITE"),
    Play("6H", "FROSTiNG"),
    Challenge(1, ruling="valid"),
)


def add_sample_game(by: Link) -> str:
    """Store the sample, once, and give its id."""
    game = new_game("classic", ["Ann (sample)", "Ben (sample)"])
    for action in _TURNS:
        game = game.enter(action)
    return import_game(GameRecord(game, GameDetails(event="Sample game")), "sample", BUILT_IN, by)[0]
