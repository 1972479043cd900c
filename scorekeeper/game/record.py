"""A game with what is known about it besides its play: the value that files and sheets are made from."""

from dataclasses import dataclass

from scorekeeper.game.game import Game


@dataclass(frozen=True)
class Stamp:
    """Who sent one entry, and when (ISO 8601, in UTC). `link` is a link's id, never its key."""

    request_id: str
    time: str
    role: str
    link: str | None = None


@dataclass(frozen=True)
class GameDetails:
    """When and where a game was played. `date` is the local day on which it began, as YYYY-MM-DD."""

    date: str | None = None
    event: str | None = None
    round: str | None = None
    table: str | None = None


@dataclass(frozen=True)
class GameRecord:
    """A game with its details. Once it has been stored it has an `id`, and a stamp for each entry of its journal."""

    game: Game
    details: GameDetails = GameDetails()
    id: str | None = None
    stamps: tuple[Stamp, ...] = ()
    word_list_checksum: str | None = None
