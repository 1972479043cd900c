"""Lists of recorded games, read from what each game's last entry stored. Nothing here replays a journal."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Connection, Row, func, select

from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubUse
from scorekeeper.core.names import is_found_by, name_key, plain_letters
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import GameDetails
from scorekeeper.game.setup import Seat
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.club import club_result, club_sitting
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.schema.games import entry, game, player, seat
from scorekeeper.wording.game.rules import PRESET_TITLES

FEW_GAMES = 300

_UNFINISHED = game.c.status.in_(("playing", "ending"))

# The desk's copy of a game that was scored by points is left out, or that one game would be listed twice.
IS_A_COPY = select(recount.c.id).where(recount.c.game_id == game.c.id, recount.c.points_game_id.is_not(None)).exists()

# Each typed result that stands for a recorded game: one that its table handed in, or one that the game recounts.
_TYPED = club_result.alias("typed")
_IN_FORCE = _TYPED.c.state != "taken-back"
_HANDED_IN = select(club_sitting.c.result_id, club_sitting.c.game_id).join_from(club_sitting, _TYPED).where(_IN_FORCE)
_RECOUNTED = select(recount.c.result_id, recount.c.game_id).join_from(recount, _TYPED).where(_IN_FORCE)
STAND_INS = _HANDED_IN.union_all(_RECOUNTED).subquery("stand_in")
HAS_A_STAND_IN = (
    _HANDED_IN.where(club_sitting.c.game_id == game.c.id).exists()
    | _RECOUNTED.where(recount.c.game_id == game.c.id).exists()
)

# A game from a file was played elsewhere, until someone goes on with it here. The sample game is meant to be played.
_REQUEST = func.coalesce(game.c.request_id, "")
_FROM_A_FILE = _REQUEST.startswith("file:")
_WENT_ON = select(entry.c.seq).where(entry.c.game_id == game.c.id, entry.c.time > game.c.created_at).exists()
_PLAYED_HERE = ~_FROM_A_FILE | (_REQUEST == "file:sample") | _WENT_ON
_IS_LIVE = (game.c.club_use != "set-aside") & _PLAYED_HERE & ~HAS_A_STAND_IN

_AS_STORED = game.c["id", "date", "to_move", "scores", "winners", "signed", "event_id", "club_use"]
_SUMMARIES = select(game.c.setup, game.c.details, game.c.revision, _FROM_A_FILE.label("from_a_file"), *_AS_STORED)
_NEWEST = _SUMMARIES.where(~IS_A_COPY).order_by(game.c.date.desc(), game.c.created_at.desc())


@dataclass(frozen=True)
class GameSummary:
    """What a list shows of one game, under present names. `rules` is the title of its preset or saved house rules."""

    names: tuple[str, ...]
    people: tuple[str, ...]  # The id of the person behind each name in its seats. A team has several.
    handicaps: tuple[int, ...]
    rules: str
    word_list: str | None
    details: GameDetails
    from_a_file: bool
    last_entry_id: str
    id: str
    date: str  # Empty if it came from a file that gives none.
    to_move: int | None
    scores: list[int]
    winners: list[int]
    signed: bool
    event_id: str | None
    club_use: ClubUse

    @property
    def winner_names(self) -> list[str]:
        return [self.names[at] for at in self.winners]


@dataclass(frozen=True)
class GameSearch:
    """Part of a player's name, a range of days and a whole word. Whatever is empty matches every game."""

    player: str = ""
    word: str = ""
    first_day: str = ""
    last_day: str = ""
    unfinished: bool = False
    person_id: str = ""  # Just this person, whoever else has their name within a longer one.

    @property
    def words(self) -> list[str]:
        return plain_word(self.word).split()

    def profile_ids(self, directory: PlayerDirectory) -> list[str] | None:
        """Return the profiles of everyone who has, or had, a name that is looked for. None stands for anyone."""
        if not self.person_id and not name_key(self.player):
            return None
        people = [directory[self.person_id]] if self.person_id else directory.everyone
        return [each for person in people if any(map(self._finds, person.names)) for each in person.ids]

    def _finds(self, name: str) -> bool:
        has_letters = bool(plain_letters(self.player).strip())
        return name_key(self.player) in name_key(name) or (has_letters and is_found_by(name, self.player))

    def within_days(self, date: Column[str]) -> Iterator[ColumnElement[bool]]:
        """Yield the conditions on a column of days. A game without a date is in no range."""
        if self.first_day:
            yield date >= self.first_day
        if self.last_day:
            yield (date <= self.last_day) & (date > "")

    def conditions(self, connection: Connection, profile_ids: Collection[str] | None) -> Iterator[ColumnElement[bool]]:
        """Yield the conditions on a recorded game."""
        if profile_ids is not None:
            yield _played_by(connection, profile_ids)
        if self.unfinished:
            yield _UNFINISHED
        yield from self.within_days(game.c.date)
        yield from map(has_word, self.words)


def has_word(word: str) -> ColumnElement[bool]:
    return game.c.words.contains(f" {word} ", autoescape=True)


def _played_by(connection: Connection, profile_ids: Collection[str]) -> ColumnElement[bool]:
    theirs = select(seat.c.game_id).where(seat.c.player_id.in_(profile_ids))
    many = connection.scalar(theirs.limit(1).offset(FEW_GAMES))
    # A few games are quickest fetched and sorted. Of many, the newest are soon met by walking back from today.
    return theirs.where(seat.c.game_id == game.c.id).exists() if many else game.c.id.in_(theirs)


class _SeatedPerson(NamedTuple):
    seat: int
    id: str
    name: str


def read_summaries(
    connection: Connection, *conditions: ColumnElement[bool], most: int | None = None
) -> list[GameSummary]:
    """Return the games that meet the conditions, newest first."""
    rows = connection.execute(_NEWEST.where(*conditions).limit(most)).all()
    seated = _read_seated(connection, [row.id for row in rows])
    return [_summary(row, seated[row.id]) for row in rows]


def _read_seated(connection: Connection, game_ids: Collection[str]) -> dict[str, list[_SeatedPerson]]:
    """Return the people in each game. Lists of live games are polled, so this does without the whole directory."""
    query = select(seat.c.game_id, seat.c.seat, player).join_from(seat, player).where(seat.c.game_id.in_(game_ids))
    seated = defaultdict(list)
    for row in connection.execute(query.order_by(seat.c.seat, seat.c.member)).all():
        kept = row
        while kept.merged_into:
            kept = connection.execute(select(player).where(player.c.id == kept.merged_into)).one()
        seated[row.game_id].append(_SeatedPerson(row.seat, kept.id, kept.name))
    return seated


def _summary(row: Row[Any], seated: list[_SeatedPerson]) -> GameSummary:
    seats = row.setup["seats"]
    teams = [tuple(each.name for each in seated if each.seat == at) for at in range(len(seats))]
    return GameSummary(
        names=tuple(Seat(names).name for names in teams),
        people=tuple(each.id for each in seated),
        handicaps=tuple(each.get("handicap", 0) for each in seats),
        rules=PRESET_TITLES.get(row.setup["preset"]) or row.setup["preset"],
        word_list=row.setup["word_list"],
        details=GameDetails(**row.details),
        from_a_file=bool(row.from_a_file),
        last_entry_id=row.revision,
        **{column.name: getattr(row, column.name) for column in _AS_STORED},
    )


def summaries(*conditions: ColumnElement[bool], most: int | None = None) -> list[GameSummary]:
    with reading() as connection:
        return read_summaries(connection, *conditions, most=most)


def unfinished_games(most: int) -> list[GameSummary]:
    """Return the games being played. That leaves out those set aside at a club night, and those only imported."""
    return summaries(_UNFINISHED, _IS_LIVE, most=most)


def finished_games(most: int) -> list[GameSummary]:
    """Return the games that were last played to their end here, but not one whose table handed in other scores."""
    return summaries(game.c.status == "finished", _IS_LIVE, most=most)


def search_games(search: GameSearch, most: int | None = None) -> list[GameSummary]:
    """Return the recorded games that a search finds, each of which has a score sheet."""
    with reading() as connection:
        conditions = search.conditions(connection, search.profile_ids(read_directory(connection)))
        return read_summaries(connection, *conditions, most=most)
