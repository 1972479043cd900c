"""Putting several people in a group at once, and renaming or dissolving a group."""

from collections import Counter

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.members.rows import found_by
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.core.phrases import counted
from scorekeeper.store.club import groups as stored_groups
from scorekeeper.store.club import players
from scorekeeper.web.club.forms.members import GroupForm
from scorekeeper.web.club.members.common import blueprint
from scorekeeper.web.common.forms import refusals_flashed, refusals_shown_on, render_form


@blueprint.route("/groups", methods=["GET", "POST"])
def groups() -> ResponseReturnValue:
    form = GroupForm(request.form)
    ticked = set(request.form.getlist("players"))
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            flash(_move(ticked, str(form.group.data)))
            return redirect(url_for(".groups"), 303)
    directory = players.get_directory()
    people = found_by(directory.listed, request.args.get("find", ""))
    if request.method == "GET" and "all" in request.args:
        ticked = {person.id for person in people}
    values = {"directory": directory, "sizes": Counter(person.group for person in directory.listed)}
    return render_form("club/members/groups.html", form=form, people=people, ticked=ticked, **values)


def _move(ticked: set[str], typed: str) -> str:
    """Do what the pressed button says with the ticked people, and return what to say of it."""
    if not ticked:
        raise MalformedError("Tick at least one name.")
    if "leave" in request.form:
        stored_groups.put_in_group(ticked, "")
        return f"Took {counted(len(ticked), 'player')} out of any group."
    if not typed:
        raise MalformedError("Type the name of a group, new or old.", field="group")
    return f"Put {counted(len(ticked), 'player')} in {stored_groups.put_in_group(ticked, typed)}."


@blueprint.post("/groups/rename")
def rename_group() -> ResponseReturnValue:
    group, typed = request.form.get("old", ""), request.form.get("new", "").strip()
    with refusals_flashed(also=(NotFoundError,)):
        if not typed:
            raise MalformedError(f"Type a new name for {group}.")
        flash(f"Those in {group} are now in {stored_groups.rename_group(group, typed)}.")
    return redirect(url_for(".groups"), 303)


@blueprint.post("/groups/dissolve")
def dissolve_group() -> ResponseReturnValue:
    group = request.form.get("old", "")
    with refusals_flashed(also=(NotFoundError,)):
        stored_groups.rename_group(group, "")
        flash(f"{group} is dissolved. Its players stay on the list, in no group.")
    return redirect(url_for(".groups"), 303)
