"""Entering the club's own people in a tournament, by ticking them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectField

from scorekeeper.core.phrases import counted
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.db.database import new_id
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.events import get_event
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.forms import refusals_shown_on

blueprint = Blueprint("entering", __name__, url_prefix="/club/players/enter")


class EnteringForm(Form):
    division = SelectField("Division")


@blueprint.route("/<event_id>", methods=["GET", "POST"])
def page(event_id: str) -> ResponseReturnValue:
    event, roll = get_event(event_id).event, get_directory()
    entered = {roll[each.player] if each.player else roll.find(each.name) for each in event.entrants}
    people = [person for person in roll.listed if person.status != "retired" and person not in entered]
    form, ticked = EnteringForm(request.form), request.form.getlist("players")
    form.division.choices = {str(each.id): each.name for each in event.divisions}
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            if entries := tuple(RosterEntry(person.name) for person in people if person.id in ticked):
                change_event(event_id, [AddEntrants(entries, int(form.division.data))], current_link(), new_id())
                flash(f"Entered {counted(len(entries), 'player')}.")
            return redirect(url_for("events.players.roster", event_id=event_id), 303)
    html = render_template("club/entering.html", event=event, people=people, ticked=ticked, form=form)
    return html, 422 if request.method == "POST" else 200
