"""The club's pages, and its JSON routes."""

from flask import Blueprint

from scorekeeper.club.ladder import percentage
from scorekeeper.web.club import api, ladder, members, nights, results
from scorekeeper.wording import club as words

blueprint = Blueprint("club", __name__)
for area in (api, ladder, members, nights, results):
    blueprint.register_blueprint(area.blueprint)
for section in (ladder.seasons_blueprint, nights.tonight_blueprint, members.entering_blueprint):
    blueprint.register_blueprint(section)

blueprint.add_app_template_filter(percentage, "win_percentage")
blueprint.add_app_template_filter(words.LADDER_OBSTACLES.get, "ladder_obstacle")
blueprint.add_app_template_filter(words.RECORD_TITLES.get, "record_title")
for phrase in (words.achievement_detail, words.decimal_wins, words.period_label, words.season_rule, words.season_span):
    blueprint.add_app_template_filter(phrase)
