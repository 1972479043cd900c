"""The club's pages, and its JSON routes."""

from flask import Blueprint, Response, request

from scorekeeper.web.club import (
    api,
    catching_up,
    entering,
    importing,
    ladder,
    members,
    nights,
    posting,
    ratings,
    reports,
    results,
    seasons,
)
from scorekeeper.web.club.filters import FILTERS

# These change nothing yet, or leave work in the background that catches up by itself.
_NO_CATCHING_UP = ("club.importing.page", "club.importing.answer", "club.importing.discard")

blueprint = Blueprint("club", __name__)
blueprint.record_once(lambda state: catching_up.init_app(state.app))
for area in (api, entering, importing, ladder, members, nights, posting, ratings, reports, results, seasons):
    blueprint.register_blueprint(area.blueprint)
blueprint.register_blueprint(nights.tonight_blueprint)

for name, phrase in FILTERS.items():
    blueprint.add_app_template_filter(phrase, name)


@blueprint.after_request
def _catch_up_after_a_change(response: Response) -> Response:
    is_change = request.method == "POST" and response.status_code in (201, 303)
    if is_change and request.endpoint not in _NO_CATCHING_UP:
        catching_up.catch_up_after_a_change()
    return response
