"""The club's pages, and its JSON routes."""

from flask import Blueprint

from scorekeeper.store import club_games, club_nights, club_results
from scorekeeper.tournament.club.ladder import percentage, shown_wins, signed_spread
from scorekeeper.web.club import api, entering, ladder, members, nights, results, seasons, tonight

blueprint = Blueprint("club", __name__)
for part in (api, entering, ladder, members, nights, results, seasons, tonight):
    blueprint.register_blueprint(part.blueprint)

blueprint.add_app_template_global(club_nights.tonight, "open_club_night")
blueprint.add_app_template_global(club_results.any_result, "club_has_played")
blueprint.add_app_template_global(club_games.standing_of, "club_standing")
blueprint.add_app_template_filter(shown_wins, "club_wins")
blueprint.add_app_template_filter(signed_spread, "club_spread")
blueprint.add_app_template_filter(percentage, "club_percentage")
