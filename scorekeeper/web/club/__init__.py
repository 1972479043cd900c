"""The club's pages, and its JSON routes."""

from flask import Blueprint

from scorekeeper.club.ladder import percentage, shown_wins, signed_spread
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club import recorded_games as club_games
from scorekeeper.store.club import typed_results as club_results
from scorekeeper.web.club import api, entering, ladder, members, nights, results, seasons, tonight

blueprint = Blueprint("club", __name__)
for part in (api, entering, ladder, members, nights, results, seasons, tonight):
    blueprint.register_blueprint(part.blueprint)

blueprint.add_app_template_global(club_nights.tonight, "open_club_night")
blueprint.add_app_template_global(club_results.has_results, "club_has_played")
blueprint.add_app_template_global(club_games.ladder_status, "club_standing")
blueprint.add_app_template_filter(shown_wins, "club_wins")
blueprint.add_app_template_filter(signed_spread, "club_spread")
blueprint.add_app_template_filter(percentage, "club_percentage")
