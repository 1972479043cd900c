"""Storing a new game: one that starts now, a rematch, one from a file, or the sample."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from scorekeeper.club.people import SAMPLE_GAME_PLAYERS
from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.core.fields import Json
from scorekeeper.core.names import name_key
from scorekeeper.core.priority import let_others_run
from scorekeeper.game.actions import Challenge, Exchange, Play
from scorekeeper.game.game import Game, GameDetails, GameRecord, Stamp, new_game
from scorekeeper.game.rules import PRESETS, Rules, bad_setup
from scorekeeper.game.serialization import setup_to_json
from scorekeeper.game.setup import Seat, Setup, played_level, preset_rules, set_up, starting_with
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import night_rows, players, recorded_games
from scorekeeper.store.db.database import new_id, now, reading, today, writing
from scorekeeper.store.db.repeats import find_repeat
from scorekeeper.store.games import house_rules, loading
from scorekeeper.store.games.entries import entry_row, summary_columns
from scorekeeper.store.games.handicaps import with_club_handicaps
from scorekeeper.store.schema import games as tables
from scorekeeper.store.schema.games import entry as entry_table
from scorekeeper.store.schema.games import game as game_table
from scorekeeper.store.words.lists import WordList, current_lists, default_list, find_list, list_by_checksum, list_named
from scorekeeper.words.built_in import BUILT_IN

_SAMPLE_TURNS = (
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


@dataclass(frozen=True)
class OwnChoices:
    """What a table chose for itself, kept for its rematch. A set-up cannot show it once the club's defaults change."""

    options: dict[str, object] = field(default_factory=dict)  # Its changes to saved house rules.
    picked_list: bool = False  # Whether its list was not the default.
    handicaps: bool = False  # Whether it played level, or with handicaps of its own, in place of the club's.


class StoredImport(NamedTuple):
    """The game that a file became. `is_new` is false if it was here already."""

    game_id: str
    is_new: bool


def plan_game(
    preset: str, seats: Sequence[Seat], options: Json, word_list: str | None = None, *, or_default: bool = True
) -> Setup:
    """Return a set-up, or refuse one that cannot be played. With no `word_list`, `or_default` asks for the default."""
    rules = preset_rules(preset, house_rules.all_rules()).with_options(options)
    chosen = default_list(rules.tiles) if word_list is None and or_default else None
    if word_list is not None:
        try:
            chosen = find_list(word_list)
        except NotFoundError as error:
            raise bad_setup("word_list", error.message) from error
    return set_up(preset, rules, seats, chosen.name if chosen else None)


def start_game(
    setup: Setup, request_id: str | None = None, *, imported: bool = False, club_handicaps: bool = True
) -> str:
    """Begin a game today, among the tables of any club night, and return its id. A repeat returns the same game.

    It gets the club's handicaps, unless `club_handicaps` is false or the set-up has some of its own.
    """
    own_handicaps = setup.has_handicaps or not club_handicaps
    if not own_handicaps:
        setup = with_club_handicaps(setup)
    saved = house_rules.saved_rules().get(setup.preset, setup.rules)
    default = default_list(setup.rules.tiles)
    picked_list = setup.word_list not in (None, default.name if default else None)
    choices = OwnChoices(setup.rules.changes_from(saved), picked_list, own_handicaps)
    with writing() as connection:
        if earlier := find_repeat(connection, tables.game, request_id):
            return str(earlier.id)
        record = GameRecord(Game.load(setup), GameDetails(today()))
        game_id = add_game(connection, record, _current_list(connection, setup), request_id, imported=imported)
        night_rows.seat_games(connection, tables.game.c.id == game_id)
        connection.execute(update(tables.game).filter_by(id=game_id).values(own_choices=asdict(choices)))
        return game_id


def _current_list(connection: Connection, setup: Setup) -> WordList | None:
    word_list = list_named(connection, setup.word_list) if setup.word_list else None
    if setup.word_list and not word_list:
        raise bad_setup("word_list", f"There is no longer a word list called '{setup.word_list}'.")
    return word_list


def import_game(record: GameRecord, fingerprint: str, word_list: str | None, by: Link) -> StoredImport:
    """Store a game that a file held. The same file again, known by its `fingerprint`, adds nothing.

    A game file keeps its id, its stamps and its list, which is found by checksum. Another kind gets `word_list`.
    """
    request_id = f"file:{fingerprint}"
    has_own_list = bool(record.id or record.game.setup.word_list)
    if not has_own_list:
        setup = replace(record.game.setup, word_list=word_list)
        record = replace(record, game=Game.load(setup, record.game.journal.entries, let_others_run))
    stamps = record.stamps or tuple(Stamp(new_id(), now(), by.role, by.id) for _ in range(record.game.seq))
    if record.id:
        with suppress(NotFoundError):
            loading.get_game(record.id)  # So that the write finds it replayed.
    with writing() as connection:
        if earlier := find_repeat(connection, tables.game, request_id):
            return StoredImport(earlier.id, is_new=False)
        if record.id and connection.scalar(select(tables.game.c.id).filter_by(id=record.id)):
            here, in_file = loading.read_game(connection, record.id).game, record.game
            if here.setup == in_file.setup and here.journal.entries[: in_file.seq] == in_file.journal.entries:
                return StoredImport(record.id, is_new=False)  # The file holds this game, or an earlier state of it.
            record = replace(record, id=new_id())  # The two have gone different ways, so both are kept.
        if has_own_list:
            found = list_by_checksum(connection, record.word_list_checksum)
        else:
            found = _current_list(connection, record.game.setup)
        game_id = add_game(connection, replace(record, stamps=stamps), found, request_id, imported=True)
        return StoredImport(game_id, is_new=True)


def add_sample_game(by: Link) -> str:
    """Store a half-played game for a first visit, unless it is here already, and return its id."""
    game = new_game("classic", SAMPLE_GAME_PLAYERS)
    for action in _SAMPLE_TURNS:
        game = game.enter(action)
    return import_game(GameRecord(game, GameDetails(event="Sample game")), "sample", BUILT_IN, by).game_id


def add_game(
    connection: Connection,
    record: GameRecord,
    word_list: WordList | None,
    request_id: str | None,
    event_id: str | None = None,
    *,
    imported: bool = False,
) -> str:
    """Store a game with its whole journal, and return its id. One that is `imported` is not the club's own."""
    game = record.game
    game_id = record.id or new_id()
    stamped = zip(game.journal.entries, record.stamps, strict=True)
    entries = [entry_row(game_id, seq, entry, stamp) for seq, (entry, stamp) in enumerate(stamped, 1)]
    connection.execute(
        insert(game_table).values(
            id=game_id,
            request_id=request_id,
            setup=setup_to_json(game.setup),
            details=asdict(record.details),
            date=record.details.date or ("" if imported else today()),
            event_id=event_id,
            club_use="imported" if imported else "counts",
            created_at=now(),
            word_list_id=word_list.id if word_list else None,
            word_list_checksum=word_list.checksum if word_list else record.word_list_checksum,
            **summary_columns(game, entries[-1]["id"] if entries else new_id()),
        )
    )
    if entries:
        connection.execute(insert(entry_table), entries)
    players.seat_players(connection, game_id, game.setup, listed=not imported)
    if game.winners and not event_id:
        recorded_games.count_game(connection, game_id, game, game.scores, game.winners)
    return game_id


class CannotRematchError(RuleError):
    """The table cannot play by the club's present rules or lists. `wanted` is the set-up that was refused."""

    def __init__(self, wanted: Setup, cause: RuleError, *, club_handicaps: bool) -> None:
        super().__init__(cause.code, cause.message, field=cause.field)
        self.wanted = wanted
        self.club_handicaps = club_handicaps


def start_rematch(game_id: str, request_id: str) -> str:
    """Begin a game between the same people, started by whoever went second, and return its id.

    It has the club's present rules, default list and handicaps, but for the table's own choices. It adds nobody to
    the club.
    """
    with reading() as connection:
        stored = loading.read_game(connection, game_id)
        directory = players.read_directory(connection)
        profile_ids = players.seated_profiles(connection, game_id)
        choices = OwnChoices(**(connection.scalar(select(tables.game.c.own_choices).filter_by(id=game_id)) or {}))
    if stored.event_id:
        raise RuleError("event-game", "A tournament's game has no rematch. For a casual one, choose New game.")
    last = stored.game.setup if choices.handicaps else played_level(stored.game.setup)
    in_order = iter(profile_ids)  # There is one for each name, seat by seat.
    present_names = [tuple(directory.name_for(next(in_order), name) for name in seat.names) for seat in last.seats]
    seats = tuple(replace(seat, names=names) for seat, names in zip(last.seats, present_names, strict=True))
    wanted = starting_with(_with_present_rules(replace(last, seats=seats), choices), 1)
    try:
        wanted = replace(wanted, word_list=_present_list(last, wanted.rules, choices))
        setup = set_up(wanted.preset, wanted.rules, wanted.seats, wanted.word_list, by_points=wanted.by_points)
    except RuleError as error:
        raise CannotRematchError(wanted, error, club_handicaps=not choices.handicaps) from error
    imported = not all(directory[each].listed for each in profile_ids)
    return start_game(setup, request_id, imported=imported, club_handicaps=not choices.handicaps)


def _with_present_rules(last: Setup, choices: OwnChoices) -> Setup:
    """Return a set-up with its saved house rules as the club now has them, and the table's own changes."""
    if last.preset in PRESETS:
        return last
    name = house_rules.current_rules_name(last.preset) or ""
    if saved := house_rules.saved_rules().get(name):
        return replace(last, preset=name, rules=saved.with_options(choices.options))
    # The club has no such rules now. The table plays on as it did, which shows as "Box rules, with changes".
    return replace(last, preset="classic")


def _present_list(last: Setup, rules: Rules, choices: OwnChoices) -> str | None:
    """Return the name of the word list for a rematch by these rules, or None for a paper dictionary."""
    if last.word_list is None:
        return None
    same = next((each for each in current_lists() if name_key(each.name) == name_key(last.word_list)), None)
    if same and rules.tiles.name != last.rules.tiles.name and not same.suits(rules.tiles):
        same = None
    default = default_list(rules.tiles)
    chosen = (same or default) if choices.picked_list else (default or same)
    if chosen is None:
        raise bad_setup("word_list", f"Choose a word list for {rules.tiles.title} tiles, or a paper dictionary.")
    return chosen.name
