"""Importing a club's past results from a spreadsheet: the pages, and the JSON routes under them."""

from scorekeeper.web.club.importing import api
from scorekeeper.web.club.importing.pages import blueprint as blueprint

blueprint.register_blueprint(api.blueprint)
