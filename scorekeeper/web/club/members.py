"""The list of members and guests: adding to it, and changing one person."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.people import NameMatcher, Person, PlayerDirectory
from scorekeeper.core.errors import FileError
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.people.reading import read_members
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.club import members, players
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.common import PlayerNameForm
from scorekeeper.web.club.forms.members import MemberForm, MemberListForm, MergeForm
from scorekeeper.web.common import access, replies
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on, render_form
from scorekeeper.wording.club.members import members_added

blueprint = Blueprint("members", __name__, url_prefix="/club/players")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = PlayerNameForm(request.form)
    questions = NameQuestions(request.form, players.get_directory())
    if request.method == "POST" and form.validate():
        name = questions.meant(str(form.name.data))
        if questions.settled:
            added = members.add_members([name])
            flash(f"{name} is now a member." if added else f"{name} is already on the list.")
            return redirect(url_for(".index"), 303)
    rows = members.member_list()
    return render_form("club/members.html", form=form, questions=questions, rows=rows, events=running_events())


@blueprint.get("/list.<any(csv, xlsx):extension>")
def table(extension: str) -> ResponseReturnValue:
    rows = [(row.person.name, row.person.status, row.games, row.last_played) for row in members.member_list()]
    return replies.spreadsheet([("Name", "Status", "Ladder games", "Last played"), *rows], "Players", extension)


@blueprint.route("/import", methods=["GET", "POST"])
@access.uploads(MAX_BYTES + 100_000)
def import_list() -> ResponseReturnValue:
    form = MemberListForm(request.form)
    if request.method == "POST" and (names := _read_list(form)):
        with refusals_shown_on(form):
            for message in members_added(names, members.add_members(names)):
                flash(message)
            return redirect(url_for(".index"), 303)
    return render_form("club/import.html", form=form)


def _read_list(form: MemberListForm) -> list[str] | None:
    """Return the names that were uploaded or else typed, or None with the fault or the question shown on the form."""
    file = request.files.get("file")
    text_field = form.file_text if form.file_text.data else form.names
    source = str(file.filename) if file else "The list"
    try:
        if file:
            # An answer was about the list that the page showed, and says nothing of a new file.
            return read_members(file.read())
        return read_members(text_field.data or "", form.answer.data or "")
    except ColumnQuestionError as question:
        form.answer.label.text = question.about(source)
        form.answer.choices = question.choices
        form.answer.data = None
        if file:
            form.file_text.data = question.text
    except FileError as error:
        add_field_error(form, form.file if file else text_field, error.about(source))
    return None


@blueprint.route("/<player_id>/edit", methods=["GET", "POST"])
def edit(player_id: str) -> ResponseReturnValue:
    """Show or take either of the page's two forms: one renames or retires the person, and one merges them."""
    directory = players.get_directory()
    person = directory[player_id]
    merging = "kept" in request.form
    if merging and request.form["kept"] in person.ids:  # The same merge, sent twice.
        return redirect(url_for(".edit", player_id=person.id), 303)
    form = MemberForm(None if merging else request.form, name=person.name, status=person.status)
    merge = MergeForm(request.form if merging else None, kept=request.args.get("like", ""))
    merge.kept.choices = _merge_choices(person, directory)
    if merging and merge.validate():
        with refusals_shown_on(merge):
            kept = members.merge_players(person.id, merge.kept.data)
            flash(f"{person.name} is now merged into {kept.name}.")
            return redirect(url_for(".edit", player_id=kept.id), 303)
    elif request.method == "POST" and not merging and form.validate():
        with refusals_shown_on(form):
            members.edit_player(person.id, str(form.name.data), form.status.data)
            flash(f"Saved {form.name.data}.")
            return redirect(url_for(".index"), 303)
    return render_form("club/member.html", person=person, form=form, merge=merge)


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
