"""The ladder, its seasons and the records in words."""

from datetime import date

from scorekeeper.club.ladder import Season
from scorekeeper.club.records import Achievement, RecordKind
from scorekeeper.core.phrases import counted
from scorekeeper.wording.dates import day

METHOD_TITLES = {"wins": "Total wins", "percentage": "Percentage", "best-nights": "Best nights"}
SHARED_WINS = "At a table of three or four, a win is shared out by place, and spread is against the others' average."

RECORD_TITLES: dict[RecordKind, str] = {
    "high-game": "Highest game",
    "widest-win": "Widest win",
    "high-loss": "Highest losing score",
    "high-of-three": "Highest at a table of three",
    "high-of-four": "Highest at a table of four",
    "high-play": "Highest play",
    "bingos-in-game": "Most bingos in a game",
    "winning-run": "Most wins in a row",
    "most-games": "Most games",
    "most-nights": "Most nights",
    "most-bingos": "Most bingos",
}


def decimal_wins(wins: float) -> str:
    """Return `3`, `3.5` or `3.67`. Tables of four give thirds, beside which `3½` is hard to compare."""
    return f"{wins:.2f}".rstrip("0").rstrip(".")


def season_name(season: Season) -> str:
    return season.name or "All time"


def season_span(season: Season) -> str:
    """Return `1 March 2026 to 31 May 2026`, or nothing for all time."""
    return f"{day(season.first_day)} to {day(season.last_day)}" if season.first_day else ""


def season_rule(season: Season) -> str:
    if season.method == "percentage":
        return f"Ranked by percentage of wins, among those with at least {counted(season.minimum, 'game')}."
    if season.method == "best-nights":
        nights = "night" if season.nights == 1 else f"{season.nights} nights"
        return f"Ranked by wins on each player's best {nights}."
    return "Ranked by most wins, then fewest losses, then spread."


def period_label(period: str) -> str:
    """Return `4 Mar 2026`, `Mar 2026` or `2026`, for `2026-03-04`, `2026-03` or `2026`."""
    if len(period) == len("YYYY"):
        return period
    if len(period) == len("YYYY-MM"):
        return f"{date.fromisoformat(f'{period}-01'):%b %Y}"
    when = date.fromisoformat(period)
    return f"{when.day} {when:%b %Y}"


def achievement_detail(achievement: Achievement) -> str:
    """Return `against Ben 380, Cy 212` for a game, the word for a play, and nothing for a figure over many games."""
    if achievement.opponents:
        return "against " + ", ".join(f"{name} {score}" for name, score in achievement.opponents)
    return achievement.word
