"""Tournaments: the director's pages, a table's page, the viewers' page, and the same as JSON.

`requests`, `page` and `forms` hold what the views share. A form that only one view uses is beside that view.
"""

from flask import Blueprint

from scorekeeper.core.phrases import half_points
from scorekeeper.tournament.phrases import result_line, round_name
from scorekeeper.web.tournament import (
    api,
    files,
    follow,
    plans,
    players,
    rating,
    reports,
    results,
    rounds,
    rulings,
    setup,
    sharing,
    start,
    table,
    takeover,
)
from scorekeeper.wording.tournament import guidance, labels
from scorekeeper.wording.tournament import results as result_words

blueprint = Blueprint("events", __name__)
_AREAS = (
    start,
    takeover,
    setup,
    plans,
    players,
    rounds,
    results,
    rulings,
    table,
    reports,
    follow,
    files,
    sharing,
    rating,
)
for area in (*_AREAS, api):
    blueprint.register_blueprint(area.blueprint)

for function in (guidance.result_echo, result_line, round_name):
    blueprint.add_app_template_global(function)
blueprint.add_app_template_filter(half_points)
blueprint.add_app_template_filter(result_words.signed_score)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(event_labels=labels, event_words=result_words))
