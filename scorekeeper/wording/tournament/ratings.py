"""What the rating systems are called, and what is said beside their estimates."""

from scorekeeper.tournament.fields import RatingSystem
from scorekeeper.tournament.settings import Settings

RATING_SYSTEM_NAMES: dict[RatingSystem, str] = {"naspa": "NASPA’s", "absp": "The ABSP’s", "none": "No estimates"}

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
