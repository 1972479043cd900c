"""Lists of games, read from what each game's last entry stored. Nothing here replays a journal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, select

from scorekeeper.core.fields import Json
from scorekeeper.core.names import name_key
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import GameDetails
from scorekeeper.game.setup import Seat
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.desk import recount
from scorekeeper.store.schema.games import game, seat
from scorekeeper.wording.game.rules import PRESET_TITLES

FEW_GAMES = 300

_AS_STORED = game.c["id", "date", "to_move", "scores", "winners", "signed", "event_id"]
_SUMMARIES = select(game.c.setup, game.c.details, game.c.revision, *_AS_STORED)
# The desk's copy of a game that was scored by points is left out, or that one game would be listed twice.
_IS_A_COPY = select(recount.c.id).where(recount.c.game_id == game.c.id, recount.c.points_game_id.is_not(None)).exists()
_NEWEST = _SUMMARIES.where(~_IS_A_COPY).order_by(game.c.date.desc(), game.c.created_at.desc())


@dataclass(frozen=True)
class GameSummary:
    """What a list shows of one game. `rules` is the title of its preset or saved house rules."""

    names: tuple[str, ...]
    rules: str
    word_list: str | None
    details: GameDetails
    last_entry_id: str
    id: str
    date: str
    to_move: int | None
    scores: list[int]
    winners: list[int]
    signed: bool
    event_id: str | None


@dataclass(frozen=True)
class GameSearch:
    """Part of a player's name, a range of days and a whole word. Whatever is empty matches every game."""

    player: str = ""
    word: str = ""
    first_day: str = ""
    last_day: str = ""
    unfinished: bool = False

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        if key := name_key(self.player):
            yield _played_by(key)
        if self.unfinished:
            yield game.c.status.in_(("playing", "ending"))
        if self.first_day:
            yield game.c.date >= self.first_day
        if self.last_day:
            yield game.c.date <= self.last_day
        for word in plain_word(self.word).split():
            yield game.c.words.contains(f" {word} ", autoescape=True)


def _played_by(key: str) -> ColumnElement[bool]:
    """Return a condition for the games of everyone who has, or had, a name with `key` in it."""
    with reading() as connection:
        everyone = read_directory(connection).everyone
        people = [person for person in everyone if any(key in name_key(name) for name in person.names)]
        profile_ids = [profile_id for person in people for profile_id in person.ids]
        theirs = select(seat.c.game_id).where(seat.c.player_id.in_(profile_ids))
        many = connection.scalar(theirs.limit(1).offset(FEW_GAMES))
    # A few games are quickest fetched and sorted. Of many, the newest are soon met by walking back from today.
    return theirs.where(seat.c.game_id == game.c.id).exists() if many else game.c.id.in_(theirs)


def _summary(setup: Json, details: Json, revision: str, **as_stored: Any) -> GameSummary:
    names = tuple(Seat(tuple(each["names"])).name for each in setup["seats"])
    rules = PRESET_TITLES.get(setup["preset"]) or setup["preset"]
    return GameSummary(names, rules, setup["word_list"], GameDetails(**details), revision, **as_stored)


def summaries(*conditions: ColumnElement[bool], most: int | None = None, skip: int = 0) -> list[GameSummary]:
    """Return the games that meet the conditions, newest first."""
    with reading() as connection:
        rows = connection.execute(_NEWEST.where(*conditions).limit(most).offset(skip))
        return [_summary(**row) for row in rows.mappings()]


def unfinished_games(most: int) -> list[GameSummary]:
    """Return the games that someone may go on with, which leaves out those set aside at a club night."""
    return summaries(*GameSearch(unfinished=True).conditions(), game.c.club_use != "set-aside", most=most)


def finished_games(most: int) -> list[GameSummary]:
    return summaries(game.c.status == "finished", most=most)


def search_games(search: GameSearch, most: int | None = None, skip: int = 0) -> list[GameSummary]:
    return summaries(*search.conditions(), most=most, skip=skip)
