"""The adjudicator's desk: a page for each step of a recount, and the page that shows what it found."""

from flask import Blueprint

from scorekeeper.web.desk import board, ending, outcome, result, sheets, start
from scorekeeper.wording import desk as words

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
for step in (start, sheets, board, ending, outcome, result):
    blueprint.register_blueprint(step.blueprint)

blueprint.record_once(lambda state: state.app.jinja_env.globals.update(desk_words=words))
