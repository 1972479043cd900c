"""From entry to rating."""

from flask import Blueprint

from scorekeeper.tournament.importing import awaits_takeover
from scorekeeper.wording.tournament.ratings import estimate_note

blueprint = Blueprint("rating", __name__)
blueprint.add_app_template_global(estimate_note)
blueprint.add_app_template_global(awaits_takeover)
