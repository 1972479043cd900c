"""The club's ratings: their list, the choice of system, and giving someone a rating."""

from datetime import date

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.ratings.systems import CLUB_SYSTEMS
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.giving import give_rating, given_ratings
from scorekeeper.store.club.ratings.options import RatingOptions, get_options, save_options
from scorekeeper.store.club.ratings.reading import current_ratings, rating_table
from scorekeeper.store.db.database import new_id
from scorekeeper.web.club.forms.ratings import GivenRatingForm, RatingOptionsForm
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.web.common.requests import form_request_id

blueprint = Blueprint("ratings", __name__, url_prefix="/club/ratings")


@blueprint.get("")
@allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    everyone = "everyone" in request.args
    return render_template("club/ratings/list.html", table=rating_table(everyone=everyone), everyone=everyone)


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    system, handicaps, first_day = get_options()
    stored = {"system": system.name if system else "none", "first_day": first_day and date.fromisoformat(first_day)}
    form = RatingOptionsForm(request.form or None, handicaps=handicaps, data=stored)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            first_day = str(form.first_day.data or "")
            save_options(RatingOptions(CLUB_SYSTEMS.get(form.system.data), form.handicaps.data, first_day))
            flash("Saved.")
            return redirect(url_for(".page"), 303)
    return render_form("club/ratings/options.html", form=form, systems=CLUB_SYSTEMS)


@blueprint.route("/players/<player_id>", methods=["GET", "POST"])
def give(player_id: str) -> ResponseReturnValue:
    person = get_directory()[player_id]
    ratings = current_ratings()
    is_rated = person.id in ratings.by_person
    form = GivenRatingForm(request.form, token=new_id(), when="now" if is_rated else "opening")
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            figures = form.rating.data or 0, form.games.data
            give_rating(form_request_id(), person.id, *figures, form.reason.data or "", opening=form.is_opening)
            flash(f"Saved the rating of {person.name}.")
            return redirect(url_for(".give", player_id=person.id), 303)
    return render_form("club/ratings/give.html", form=form, person=person, ratings=ratings, given=given_ratings(person))
