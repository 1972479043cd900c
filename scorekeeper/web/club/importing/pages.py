"""The director's pages for importing results: choosing a file, looking it over, and taking an import back."""

from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FileField, Form

from scorekeeper.core.errors import FileError, NotFoundError
from scorekeeper.formats.results.meanings import MEANINGS
from scorekeeper.formats.spreadsheet.xlsx_writing import column_letter
from scorekeeper.store.club.imports import clearing, drafts, last_read, saved, working
from scorekeeper.web.club.importing.choices import chosen
from scorekeeper.web.club.importing.upload import MAX_BODY, uploaded_file
from scorekeeper.web.common.access import current_link, uploads
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work
from scorekeeper.web.common.long_work import in_the_background, without_collecting_garbage
from scorekeeper.wording.club import imports as wording

blueprint = Blueprint("importing", __name__)
blueprint.add_app_template_filter(column_letter)
blueprint.teardown_app_request(lambda _: last_read.forget_abandoned_reading())


class ResultsFileForm(Form):
    file = FileField("Spreadsheet", description="CSV or xlsx. You see what was found before anything is saved.")


@blueprint.route("/club/imports", methods=["GET", "POST"])
@uploads(MAX_BODY)
def page() -> ResponseReturnValue:
    form = ResultsFileForm()
    if request.method == "POST":
        with refusals_shown_on(form):
            draft = drafts.begin_draft(*uploaded_file())
            return _start(draft, lambda: working.preview_draft(draft))
    return render_form("club/imports/index.html", form=form, imports=saved.saved_imports())


def _start(draft: drafts.ImportDraft, work: Callable[[], None]) -> ResponseReturnValue:
    def run() -> None:
        try:
            with heavy_work(UPLOADS), without_collecting_garbage():
                work()
        except Exception as error:
            working.fail_draft(draft, error)
            if not isinstance(error, FileError | MemoryError):
                raise

    in_the_background(run, "The results could not be imported")
    return redirect(url_for(".look_over", draft_id=draft.id), 303)


@blueprint.get("/club/imports/files/<draft_id>")
def look_over(draft_id: str) -> ResponseReturnValue:
    try:
        draft = drafts.get_draft(draft_id)
    except NotFoundError as error:
        flash(error.message, "refusal")
        return redirect(url_for(".page"), 303)
    if draft.state != "ready":
        return render_template("club/imports/progress.html", draft=draft)
    titles = {"meanings": MEANINGS, "skipped_titles": wording.SKIPPED_TITLES}
    return render_template("club/imports/preview.html", draft=draft, preview=draft.preview, **titles)


@blueprint.post("/club/imports/files/<draft_id>")
def answer(draft_id: str) -> ResponseReturnValue:
    """Read the file again with the form's choices, and save it if that was asked and the choices change no column."""
    old = drafts.get_draft(draft_id)
    if old.state != "ready" or old.preview is None:  # The form was sent twice.
        return redirect(url_for(".look_over", draft_id=draft_id), 303)
    choices = chosen(request.form, old.preview, old.choices)
    reads_the_same = (choices.meanings, choices.order) == (old.choices.meanings, old.choices.order)
    draft = replace(old, state="reading", progress=0, choices=choices, preview=None, message="")
    if "save" in request.form and reads_the_same:
        draft.state = "saving"
        drafts.update_draft(draft)
        link, left_out = current_link(), old.preview.log.doubtful.count if "leave_out" in request.form else 0
        return _start(draft, lambda: working.save_draft(draft, link, left_out))
    if "save" in request.form:
        draft.message = "Nothing was imported yet. This is how the file reads with your changes."
    drafts.update_draft(draft)
    return _start(draft, lambda: working.preview_draft(draft))


@blueprint.post("/club/imports/files/<draft_id>/discard")
def discard(draft_id: str) -> ResponseReturnValue:
    drafts.discard_draft(draft_id)
    return redirect(url_for(".page"), 303)


@blueprint.route("/club/imports/<import_id>/take-back", methods=["GET", "POST"])
def take_back(import_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        values = {"saved": saved.get_saved(import_id), "changed": saved.count_changed(import_id)}
        return render_template("club/imports/take_back.html", **values)
    with heavy_work(UPLOADS):
        flash(wording.taken_back(*saved.take_import_back(import_id)))
    in_the_background(_delete_hidden_import, "An import that was taken back could not be deleted")
    return redirect(url_for(".page"), 303)


def _delete_hidden_import() -> None:
    with heavy_work(UPLOADS):
        clearing.clear_abandoned_import()
