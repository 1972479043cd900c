"""The club's pages, and its JSON routes."""

from flask import Blueprint

from scorekeeper.club.ladder import percentage
from scorekeeper.web.club import api, ladder, members, nights, results
from scorekeeper.wording import club as wording

blueprint = Blueprint("club", __name__)
for area in (api, ladder, members, nights, results):
    blueprint.register_blueprint(area.blueprint)
blueprint.register_blueprint(ladder.seasons_blueprint)
blueprint.register_blueprint(nights.tonight_blueprint)
blueprint.register_blueprint(members.entering_blueprint)

blueprint.add_app_template_filter(percentage, "win_percentage")
blueprint.add_app_template_filter(wording.achievement_detail)
blueprint.add_app_template_filter(wording.decimal_wins)
blueprint.add_app_template_filter(wording.LADDER_OBSTACLES.get, "ladder_obstacle")
blueprint.add_app_template_filter(wording.period_label)
blueprint.add_app_template_filter(wording.RECORD_TITLES.get, "record_title")
blueprint.add_app_template_filter(wording.season_rule)
blueprint.add_app_template_filter(wording.season_span)
