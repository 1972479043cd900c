"""The club's pages, and its JSON routes."""

from contextlib import suppress

from flask import Blueprint, Response, request

from scorekeeper.club.ladder import percentage
from scorekeeper.core.errors import StorageError
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.web.club import (
    api,
    entering,
    importing,
    ladder,
    ladder_api,
    members,
    nights,
    posting,
    ratings,
    reports,
    results,
    seasons,
)
from scorekeeper.wording.club import figures
from scorekeeper.wording.club import ratings as rating_words
from scorekeeper.wording.club.results import LADDER_OBSTACLES

_CATCH_UP_IN_THE_BACKGROUND = ("club.importing.page", "club.importing.answer", "club.importing.discard")

blueprint = Blueprint("club", __name__)
for area in (
    api,
    entering,
    importing,
    ladder,
    ladder_api,
    members,
    nights,
    posting,
    ratings,
    reports,
    results,
    seasons,
):
    blueprint.register_blueprint(area.blueprint)
blueprint.register_blueprint(nights.tonight_blueprint)

blueprint.add_app_template_filter(percentage, "win_percentage")
blueprint.add_app_template_filter(LADDER_OBSTACLES.get, "ladder_obstacle")
blueprint.add_app_template_filter(figures.RECORD_TITLES.get, "record_title")
for phrase in (
    figures.achievement_detail,
    figures.decimal_wins,
    figures.group_heading,
    figures.group_title,
    figures.night_headline,
    figures.period_label,
    figures.season_rule,
    figures.season_span,
    rating_words.handicap_rule,
    rating_words.latest_change,
    rating_words.rating_change,
    rating_words.system_rule,
    rating_words.system_title,
):
    blueprint.add_app_template_filter(phrase)


@blueprint.after_request
def _catch_up_after_a_change(response: Response) -> Response:
    """Let whoever made a change wait for the ratings and records to follow it, so that the next reader need not."""
    is_change = request.method == "POST" and response.status_code in (201, 303)
    if is_change and request.endpoint not in _CATCH_UP_IN_THE_BACKGROUND:
        with suppress(StorageError):  # The change itself is stored, and a reader catches up too.
            catch_up()
    return response
