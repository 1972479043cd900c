"""The club's pages, and its JSON routes."""

from flask import Blueprint

from scorekeeper.club.ladder import percentage
from scorekeeper.web.club import api, entering, importing, ladder, ladder_api, members, nights, reports, results
from scorekeeper.wording.club import figures
from scorekeeper.wording.club.results import LADDER_OBSTACLES

blueprint = Blueprint("club", __name__)
for area in (api, entering, importing, ladder, ladder_api, members, nights, reports, results):
    blueprint.register_blueprint(area.blueprint)
for section in (ladder.seasons_blueprint, nights.tonight_blueprint):
    blueprint.register_blueprint(section)

blueprint.add_app_template_filter(percentage, "win_percentage")
blueprint.add_app_template_filter(LADDER_OBSTACLES.get, "ladder_obstacle")
blueprint.add_app_template_filter(figures.RECORD_TITLES.get, "record_title")
for phrase in (
    figures.achievement_detail,
    figures.decimal_wins,
    figures.period_label,
    figures.season_rule,
    figures.season_span,
):
    blueprint.add_app_template_filter(phrase)
