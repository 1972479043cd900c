"""Deleting people who have no games, one or several at once, after a confirmation."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.members.rows import found_by
from scorekeeper.core.phrases import counted
from scorekeeper.store.club import members, players
from scorekeeper.web.club.members.common import blueprint
from scorekeeper.web.common.forms import refusals_flashed
from scorekeeper.wording.club.members import WHY_NOT_DELETED


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    """Offer those who can be deleted, then ask about those who were ticked, then delete them."""
    listed = players.get_directory().listed
    ticked = set(request.form.getlist("players"))
    chosen = [person for person in listed if person.id in ticked]
    if "sure" in request.form:
        with refusals_flashed():
            if chosen:  # Nobody is left if the button was pressed twice.
                members.delete_people([person.id for person in chosen])
                flash(f"Deleted {chosen[0].name if len(chosen) == 1 else counted(len(chosen), 'player')}.")
        return redirect(url_for(".index"), 303)
    if chosen:
        kept = {person: WHY_NOT_DELETED[use] for person, use in members.uses_of(chosen).items()}
        going = [person for person in chosen if person not in kept]
        return render_template("club/members/confirm_delete.html", going=going, kept=kept)
    if request.method == "POST":
        flash("Tick at least one name.", "refusal")
    used = members.uses_of(listed)
    unused = [person for person in listed if person not in used]
    people = found_by(unused, request.args.get("find", ""))
    ticked = {person.id for person in people if request.method == "GET" and "all" in request.args}
    return render_template("club/members/delete.html", unused=unused, people=people, ticked=ticked)
