"""The ladder, its seasons and the records in words."""

from collections.abc import Collection
from datetime import date

from scorekeeper.club.ladder import Ladder, Season
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.records import Achievement, RecordKind
from scorekeeper.club.report import NightReport
from scorekeeper.club.results import ClubResult
from scorekeeper.core.phrases import counted
from scorekeeper.wording.dates import day

METHOD_TITLES = {"wins": "Total wins", "percentage": "Percentage", "best-nights": "Best nights"}
_SHARED_WINS = "At a table of three or four, a win is shared out by place, and spread is against the others' average."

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


def ladder_rule(ladder: Ladder) -> str:
    unranked = " Those without a rank have not played enough." if any(row.rank is None for row in ladder.rows) else ""
    return season_rule(ladder.season) + unranked


def ladder_notes(ladder: Ladder) -> list[str]:
    """Return what a ladder's figures need said of them."""
    return [_SHARED_WINS, "Wins and spread count any handicap."] if ladder.ratings.gives_handicaps else [_SHARED_WINS]


def group_title(group: str) -> str:
    """Return `Juniors`, or `Group A` for a name that says little by itself."""
    return f"Group {group}" if 0 < len(group) <= 2 else group or "Everyone else"


def group_heading(heading: str, group: str, groups: Collection[str]) -> str:
    """Return `Standings: Juniors`, or only the heading if nobody is in a group."""
    return f"{heading}: {group_title(group)}" if any(groups) else heading


def night_headline(report: NightReport) -> str:
    so_far = " so far" if report.night and not report.night.closed else ""
    return f"{counted(len(report.people), 'player')} and {counted(len(report.played), 'game')}{so_far}."


def highlights_notes(report: NightReport) -> list[str]:
    """Return what a night's best scores need said of them."""
    return ["These figures leave out the handicaps."] if any(each.has_handicaps for each in report.played) else []


def game_remarks(result: ClubResult, directory: PlayerDirectory) -> list[str]:
    """Return what a game's scores alone do not show: that it was friendly, any handicaps, and an unexpected winner."""
    remarks = ["Friendly"] if result.state == "friendly" else []
    if starts := [f"{directory[each.player].name} {each.handicap}" for each in result.by_place if each.handicap]:
        remarks.append(f"Includes the handicap: {', '.join(starts)}")
    first, second, *_ = result.by_place
    if first.place < second.place and first.score <= second.score:
        remarks.append(f"Won by {directory[first.player].name}")
    return remarks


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
