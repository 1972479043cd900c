"""Entering people from the club's list in a tournament."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, fields

from scorekeeper.core.errors import ConflictError
from scorekeeper.core.phrases import counted
from scorekeeper.store.club.entering import enter_people, entered_people
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.club.ratings.options import get_options
from scorekeeper.store.tournament.events import get_event
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.forms import refusals_shown_on, render_form

blueprint = Blueprint("entering", __name__, url_prefix="/club/players/enter")


class EnteringForm(Form):
    division = fields.SelectField("Division")
    by_group = fields.BooleanField(
        "A division for each group", description="Anyone who is in no group goes into the division above."
    )
    rated = fields.BooleanField(
        "Seed by the club's ratings", description="Members who are entered already without a rating get theirs too."
    )


@blueprint.route("/<event_id>", methods=["GET", "POST"])
def page(event_id: str) -> ResponseReturnValue:
    event = get_event(event_id).event
    directory = get_directory()
    entered = entered_people(event, directory)
    people = [person for person in directory.listed if person.status != "retired" and person not in entered]
    ticked = request.form.getlist("players")
    form = EnteringForm(request.form or None, rated=True)
    form.division.choices = {str(division.id): division.name for division in event.divisions}
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form, also=(ConflictError,)):
            chosen = [person for person in people if person.id in ticked]
            options = {"by_group": form.by_group.data, "rated": form.rated.data}
            enter_people(event_id, chosen, int(form.division.data), current_link(), **options)
            if chosen:
                flash(f"Entered {counted(len(chosen), 'player')}.")
            return redirect(url_for("events.players.roster", event_id=event_id), 303)
    offered = {"has_groups": bool(directory.groups), "has_ratings": bool(get_options().system)}
    return render_form("club/entering.html", event=event, people=people, ticked=ticked, form=form, **offered)
