"""The list of members and guests, and looking after one person's record."""

from collections import Counter

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.similar_names import NameMatcher
from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.core.phrases import counted, joined
from scorekeeper.formats.people.reading import read_members
from scorekeeper.formats.spreadsheet.writing import CellValue
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.club import members as club_members
from scorekeeper.store.club.players import get_directory, person_in
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms import ImportForm, MergeForm, NameForm, PlayerForm
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on
from scorekeeper.web.common.replies import spreadsheet

blueprint = Blueprint("members", __name__, url_prefix="/club/players")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form, spellings = NameForm(request.form), NameQuestions(request.form, get_directory())
    if request.method == "POST" and form.validate():
        name = spellings.meant(str(form.name.data))
        if spellings.settled:
            added = club_members.add_members([name])
            flash(f"{name} is now a member." if added else f"{name} is already on the list.")
            return redirect(url_for(".index"), 303)
    html = render_template("club/members.html", form=form, spellings=spellings, people=club_members.member_list())
    return html, 422 if request.method == "POST" else 200


@blueprint.get("/list.<any(csv, xlsx):form>")
def table(form: str) -> ResponseReturnValue:
    rows: list[list[CellValue]] = [["Name", "Status", "Ladder games", "Last played"]]
    rows += [[row.person.name, row.person.status, row.games, row.last_played] for row in club_members.member_list()]
    return spreadsheet(rows, "Players", form)


def _say_added(names: list[str], added: int) -> None:
    times, spelt = Counter(map(name_key, names)), {name_key(name): name for name in reversed(names)}
    already = f" {len(times) - added} already on the list." if added < len(times) else ""
    flash(f"Added {counted(added, 'member')}.{already}")
    if twice := [spelt[key] for key, count in times.items() if count > 1]:
        some = joined(twice[:3] + ([counted(len(twice) - 3, "other")] if twice[3:] else []))
        flash(f"Your list repeats {some}. If two people share a name, add the second with an initial.")


@blueprint.route("/import", methods=["GET", "POST"])
@uploads(MAX_BYTES + 100_000)
def import_list() -> ResponseReturnValue:
    form, file = ImportForm(request.form), request.files.get("file")
    if request.method == "POST":
        with refusals_shown_on(form):
            try:
                names = read_members(file.read() if file else form.names.data or "")
            except FileError as error:
                add_field_error(
                    form, form.file if file else form.names, error.about(str(file.filename) if file else "The list")
                )
            else:
                _say_added(names, club_members.add_members(names))
                return redirect(url_for(".index"), 303)
    return render_template("club/import.html", form=form), 422 if form.errors else 200


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
def edit(player_id: str) -> ResponseReturnValue:
    roll, merging = get_directory(), "kept" in request.form
    person = person_in(roll, player_id)
    if merging and request.form["kept"] in person.ids:
        return redirect(url_for(".edit", player_id=person.id), 303)
    others = sorted((each for each in roll.everyone if each is not person), key=lambda each: not each.listed)
    form = PlayerForm(None if merging else request.form, name=person.name, status=person.status)
    merge = MergeForm(request.form if merging else None, kept=request.args.get("like", ""))
    merge.kept.choices = {"": "Choose…"} | {
        each.id: each.name if each.listed else f"{each.name} (only in imported games)"
        for each in NameMatcher(others).near(person.name) + others
    }
    if merging and merge.validate():
        with refusals_shown_on(merge):
            kept = club_members.merge_players(person.id, merge.kept.data)
            flash(f"{person.name} is now merged into {kept.name}.")
            return redirect(url_for(".edit", player_id=kept.id), 303)
    elif request.method == "POST" and not merging and form.validate():
        with refusals_shown_on(form):
            club_members.edit_player(person.id, str(form.name.data), form.status.data)
            flash(f"Saved {form.name.data}.")
            return redirect(url_for(".index"), 303)
    html = render_template("club/member.html", person=person, form=form, merge=merge)
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/<player_id>/part")
def part(player_id: str) -> ResponseReturnValue:
    person = club_members.take_merge_back(player_id)
    flash(f"{person.name} is a separate person again, with every game that was entered under that name.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<player_id>/forget")
def forget(player_id: str) -> ResponseReturnValue:
    club_members.forget_name(player_id, request.form.get("name", ""))
    return redirect(url_for(".edit", player_id=player_id), 303)
