"""Tournaments: the director's pages, a table's page, the viewers' pages, and the same as JSON."""

from flask import Blueprint

from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.tournament import api, files, players, reports, results, rounds, setup, start, table
from scorekeeper.wording.tournament import pages as words

blueprint = Blueprint("events", __name__)

for _part in (start, setup, players, rounds, results, table, reports, files, api):
    blueprint.register_blueprint(_part.blueprint)
blueprint.add_app_template_global(running_events)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(event_words=words))
