"""The club's pages, and its JSON routes."""

from contextlib import suppress

from flask import Blueprint, Response, request

from scorekeeper.core.errors import StorageError
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.web.club import (
    api,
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

_CATCH_UP_IN_THE_BACKGROUND = ("club.importing.page", "club.importing.answer", "club.importing.discard")

blueprint = Blueprint("club", __name__)
for area in (
    api,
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
):
    blueprint.register_blueprint(area.blueprint)
blueprint.register_blueprint(nights.tonight_blueprint)

for name, phrase in FILTERS.items():
    blueprint.add_app_template_filter(phrase, name)


@blueprint.after_request
def _catch_up_after_a_change(response: Response) -> Response:
    """Let whoever made a change wait for the ratings and records to follow it, so that the next reader need not."""
    is_change = request.method == "POST" and response.status_code in (201, 303)
    if is_change and request.endpoint not in _CATCH_UP_IN_THE_BACKGROUND:
        with suppress(StorageError):  # The change itself is stored, and a reader catches up too.
            catch_up()
    return response
