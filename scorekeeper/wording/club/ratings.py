"""The club's ratings in words."""

from collections.abc import Sequence

from scorekeeper.club.ratings.systems import ClubSystem, RatedNight
from scorekeeper.core.phrases import signed
from scorekeeper.wording.club.figures import period_label
from scorekeeper.wording.dates import day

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


def latest_change(night: RatedNight, tonight: str | None) -> str:
    """Return `+20 on 4 March 2026`, or nothing if the rating stayed as it was."""
    if night.after == night.before:
        return ""
    when = "to come" if night.date == tonight else f"on {day(night.date)}"
    return f"{rating_change(night)} {when}"


def history_labels(periods: Sequence[str]) -> list[str]:
    """Return a label for each period of a rating's history. The first is the rating before the second."""
    labels = list(map(period_label, periods[1:]))
    return [f"Before {labels[0]}", *labels] if labels else ["Opening"] * len(periods)


def rating_change(night: RatedNight) -> str:
    """Return `+20`, `-3` or `0`."""
    return signed(night.after - night.before)
