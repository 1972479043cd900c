"""The club's ratings in words."""

from scorekeeper.club.ratings import ClubSystem, RatedNight
from scorekeeper.core.phrases import signed

SYSTEM_TITLES = {"points": "Points ladder", "absp": "The ABSP's formula", "naspa": "NASPA's formula"}

_RULES = {
    "points": "A win adds 20 and a loss takes 20, after the night.",
    "absp": "A rating is the weighted mean of the last 150 games. Each earns the opponent's rating, plus 50 for a win "
    "or less 50 for a loss.",
    "naspa": "Beating a stronger player gains more. Each night moves a rating a third as far as a tournament would.",
}


def system_title(system: ClubSystem) -> str:
    return SYSTEM_TITLES[system.name]


def system_rule(system: ClubSystem) -> str:
    return f"{_RULES[system.name]} Without an opening rating, a player starts at {system.start}."


def handicap_rule(system: ClubSystem) -> str:
    share = "the gap" if system.gap_for_a_point == 1 else "a tenth of the gap"
    higher = system.start + 6 * system.gap_for_a_point
    return f"A handicap is {share} between the ratings: {higher} against {system.start} gives 6 points."


def rating_change(night: RatedNight) -> str:
    """Return `+20`, `-3` or `0`."""
    return signed(night.after - night.before)
