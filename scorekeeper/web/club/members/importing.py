"""Adding a whole list of members: reading it, showing it as it was understood, and saving what is ticked."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.members.lists import ListLine, check_list_length, preview_rows
from scorekeeper.core import codec
from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.people.members import read_members
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.club import list_import
from scorekeeper.web.club.forms.members import MemberListForm
from scorekeeper.web.club.members.common import blueprint
from scorekeeper.web.common import access
from scorekeeper.web.common.forms import add_field_error, refusals_flashed, refusals_shown_on, render_form
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work
from scorekeeper.wording.club.members import WHY_UNTICKED, list_saved


@blueprint.route("/import", methods=["GET", "POST"])
@access.uploads(MAX_BYTES + 100_000)
def import_list() -> ResponseReturnValue:
    form = MemberListForm(request.form)
    if "change" in request.form:
        return render_template("club/members/import.html", form=form)
    if request.method == "POST":
        with heavy_work(UPLOADS), refusals_shown_on(form):
            if lines := _read_list(form):
                check_list_length(sum(listed.kind == "person" for listed in lines))
                return render_template("club/members/preview.html", **_preview(lines))
    return render_form("club/members/import.html", form=form)


def _read_list(form: MemberListForm) -> list[ListLine] | None:
    """Return the list that was uploaded or else typed, or None with the fault or the question shown on the form."""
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


def _preview(lines: Sequence[ListLine]) -> dict[str, object]:
    """Return what the preview shows. It carries the list itself, so that nothing is stored until that is saved."""
    known = list_import.known_people()
    return {
        "rows": preview_rows(lines, known, pause=let_others_run),
        "known": known,
        "section_sizes": Counter(listed.section for listed in lines if listed.section and not listed.group),
        "lines_json": json.dumps(codec.to_json(lines), ensure_ascii=False, separators=(",", ":")),
        "why_unticked": WHY_UNTICKED,
    }


@blueprint.post("/import/save")
@access.uploads(MAX_BYTES + 100_000)
def save_list() -> ResponseReturnValue:
    lines = _previewed_lines()
    ticked = set(request.form.getlist("take"))
    with heavy_work(UPLOADS), refusals_flashed():
        chosen = [_as_chosen(listed, position) for position, listed in enumerate(lines) if str(position) in ticked]
        if not chosen:
            raise MalformedError("Tick at least one name.")
        flash(list_saved(list_import.save_list(chosen)))
        return redirect(url_for(".index"), 303)
    return render_form("club/members/preview.html", ticked=ticked, **_preview(lines))


def _previewed_lines() -> list[ListLine]:
    try:
        return codec.from_json(list[ListLine], json.loads(request.form.get("lines", "")), "lines")
    except (ValueError, RecursionError):
        raise MalformedError("The list did not come back whole. Add it again.") from None


def _as_chosen(listed: ListLine, position: int) -> ListLine:
    """Return a line with the organiser's answers: whom it means, and whether to take its rating and its section."""
    return replace(
        listed,
        name=request.form.get(f"means-{position}") or listed.name,
        rating=listed.rating if "ratings" in request.form else None,
        group=listed.group or (listed.section if listed.section in request.form.getlist("sections") else ""),
    )
