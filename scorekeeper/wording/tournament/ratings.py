"""What the rating systems and the federations are called, and what is said beside their estimates."""

from collections.abc import Mapping

from scorekeeper.core.phrases import counted
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.fields import RatingSystem
from scorekeeper.tournament.rating_lists import Federation, ListedPlayer
from scorekeeper.tournament.settings import Settings

RATING_SYSTEM_NAMES: dict[RatingSystem, str] = {"naspa": "NASPA’s", "absp": "The ABSP’s", "none": "No estimates"}
FEDERATION_TITLES: dict[Federation, str] = {
    "naspa": "NASPA",
    "naspa-csw": "NASPA, Collins",
    "wespa": "WESPA",
    "absp": "ABSP",
}

_NOTES: dict[RatingSystem, str] = {
    "naspa": "New ratings are estimates by NASPA’s formula, and are not official.",
    "absp": (
        "New ratings are estimates by the ABSP’s rule, and are not official. "
        "They take each earlier game to have earned the player’s old rating."
    ),
    "none": "",
}


def estimate_note(settings: Settings) -> str:
    """Return the sentence that goes with an event's estimates, or "" if it has none."""
    return _NOTES[settings.rated_by]


def entry_words(player: ListedPlayer | Entrant) -> str:
    """Return an entry or a line of a rating list in short: `Ada Moss, 1650, AA001041, GBR, 312 games`."""
    games = "" if player.games is None else counted(player.games, "game")
    parts = (player.name, str(player.rating or "unrated"), player.member_number, player.country, games)
    return ", ".join(filter(None, parts))


def change_words(entrant: Entrant, changes: Mapping[str, object]) -> str:
    """Return what a rating list would change in an entry: `rating 1650 (was 1600), country GBR`."""
    return ", ".join(
        f"{field.replace('_', ' ')} {value}" + (f" (was {old})" if (old := getattr(entrant, field)) else "")
        for field, value in changes.items()
    )
