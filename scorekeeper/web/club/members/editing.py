"""Changing one person: their name, standing and group, and merging them with another."""

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.people import NameMatcher, Person, PlayerDirectory
from scorekeeper.store.club import members, players
from scorekeeper.store.club.ratings.reading import current_ratings
from scorekeeper.web.club.forms.members import MemberForm, MergeForm
from scorekeeper.web.club.members.common import blueprint
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.wording.club.members import WHY_NOT_DELETED


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
def edit(player_id: str) -> ResponseReturnValue:
    """Show or take either of the page's two forms: one renames or retires the person, and one merges them."""
    directory = players.get_directory()
    person = directory[player_id]
    merging = "kept" in request.form
    if merging and request.form["kept"] in person.ids:  # The same merge, sent twice.
        return redirect(_page_after_merge(person), 303)
    form = MemberForm(None if merging else request.form, name=person.name, status=person.status, group=person.group)
    merge = MergeForm(request.form if merging else None, kept=request.args.get("like", ""))
    merge.kept.choices = _merge_choices(person, directory)
    if merging and merge.validate():
        with refusals_shown_on(merge):
            kept = members.merge_players(person.id, merge.kept.data)
            flash(f"{person.name} is now merged into {kept.name}.")
            return redirect(_page_after_merge(kept), 303)
    elif request.method == "POST" and not merging and form.validate():
        with refusals_shown_on(form):
            members.edit_player(person.id, str(form.name.data), form.status.data, form.group.data)
            flash(f"Saved {form.name.data}.")
            return redirect(url_for(".index"), 303)
    use = members.uses_of([person]).get(person)
    values = {"groups": directory.groups, "ratings": current_ratings(), "why_kept": use and WHY_NOT_DELETED[use]}
    return render_form("club/members/edit.html", person=person, form=form, merge=merge, **values)


def _page_after_merge(kept: Person) -> str:
    """Return to the list of possible misspellings, if the organiser is working through it."""
    return url_for(".index", twice=1) if "twice" in request.args else url_for(".edit", player_id=kept.id)


def _merge_choices(person: Person, directory: PlayerDirectory) -> dict[str, str]:
    """Return everyone else: similar names first, then the club's list, then those from imported games."""
    others = sorted((other for other in directory.everyone if other is not person), key=lambda other: not other.listed)
    offered = NameMatcher(others).near(person.name) + others
    labels = {other.id: other.name if other.listed else f"{other.name} (only in imported games)" for other in offered}
    return {"": "Choose…"} | labels


@blueprint.post("/<player_id>/part")
def take_merge_back(player_id: str) -> ResponseReturnValue:
    person = members.take_merge_back(player_id)
    flash(f"{person.name} is a separate person again, with every game that was entered under that name.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<player_id>/forget")
def forget_name(player_id: str) -> ResponseReturnValue:
    members.forget_name(player_id, request.form.get("name", ""))
    return redirect(url_for(".edit", player_id=player_id), 303)
