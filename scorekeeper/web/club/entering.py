"""Entering people from the club's list in a tournament."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, fields

from scorekeeper.core.phrases import counted
from scorekeeper.store.club import players
from scorekeeper.store.db.database import new_id
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.events import get_event
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.web.common import access
from scorekeeper.web.common.forms import refusals_shown_on, render_form

blueprint = Blueprint("entering", __name__, url_prefix="/club/players/enter")


class EnteringForm(Form):
    division = fields.SelectField("Division")


@blueprint.route("/<event_id>", methods=["GET", "POST"])
def page(event_id: str) -> ResponseReturnValue:
    event = get_event(event_id).event
    directory = players.get_directory()
    entered = {directory[each.player] if each.player else directory.find(each.name) for each in event.entrants}
    people = [person for person in directory.listed if person.status != "retired" and person not in entered]
    ticked = request.form.getlist("players")
    form = EnteringForm(request.form)
    form.division.choices = {str(division.id): division.name for division in event.divisions}
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            if entries := tuple(RosterEntry(person.name) for person in people if person.id in ticked):
                change_event(event_id, [AddEntrants(entries, int(form.division.data))], access.current_link(), new_id())
                flash(f"Entered {counted(len(entries), 'player')}.")
            return redirect(url_for("events.players.roster", event_id=event_id), 303)
    return render_form("club/entering.html", event=event, people=people, ticked=ticked, form=form)
