"""The phrases that the club's templates use as filters."""

from collections.abc import Callable

from scorekeeper.club.ladder import percentage
from scorekeeper.wording.club import figures, ratings
from scorekeeper.wording.club.results import LADDER_OBSTACLES

_UNDER_THEIR_OWN_NAMES: tuple[Callable[..., object], ...] = (
    figures.achievement_detail,
    figures.decimal_wins,
    figures.group_heading,
    figures.group_title,
    figures.highlights_notes,
    figures.night_headline,
    figures.period_label,
    figures.season_rule,
    figures.season_span,
    ratings.handicap_rule,
    ratings.latest_change,
    ratings.rating_change,
    ratings.system_rule,
    ratings.system_title,
)
FILTERS: dict[str, Callable[..., object]] = {
    "win_percentage": percentage,
    "ladder_obstacle": LADDER_OBSTACLES.get,
    "record_title": figures.RECORD_TITLES.get,
    **{phrase.__name__: phrase for phrase in _UNDER_THEIR_OWN_NAMES},
}
