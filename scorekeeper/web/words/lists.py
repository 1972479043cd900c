"""The director's pages for word lists: import, look, save, and manage."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError
from wtforms import FileField, Form, SelectField, StringField, TextAreaField
from wtforms.validators import Length

from scorekeeper.core.errors import NotFoundError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key
from scorekeeper.store.words import imports as word_imports
from scorekeeper.store.words import lists as word_lists
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import add_field_error, refusals_shown_on
from scorekeeper.wording.game.rules import OPTION_WORDING
from scorekeeper.words.built_in import BUILT_IN
from scorekeeper.words.limits import MAX_UPLOAD

blueprint = Blueprint("word_lists", __name__, url_prefix="/word-lists")

# A short import is waited for, so that its result is the next page.
_WAIT_SECONDS = 1.5
_FORM_OVERHEAD = 10_000


class WordListForm(Form):
    file = FileField("File", description="Text, CSV, JSON, zip, gzip, KWG or a Quackle word graph.")
    name = StringField("Name", [Length(max=MAX_NAME)], description="A name already in use replaces that list.")
    tiles = SelectField("Language", choices=OPTION_WORDING["tiles"].values, default="english")


class OwnWordsForm(Form):
    added = TextAreaField("Added words", description="Good here, though the list lacks them.")
    banned = TextAreaField("Banned words", description="Never good here, though the list has them.")


def _in_the_background(work: Callable[[], object], failed: Callable[[str], None] | None = None) -> None:
    context = current_app.app_context()

    def run() -> None:
        with context:
            try:
                work()
            except NotFoundError:
                pass  # It was discarded meanwhile.
            except (OSError, SQLAlchemyError, word_imports.ScratchError) as error:
                cause = f"The list could not be stored: {getattr(error, 'orig', None) or error}."
                current_app.logger.error(cause)
                if failed:
                    with suppress(SQLAlchemyError):
                        failed(cause)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    thread.join(_WAIT_SECONDS)


def _read(source_id: int, member: str | None = None, *, skip_names: bool = False) -> ResponseReturnValue:
    path = word_imports.upload_path(source_id)
    _in_the_background(
        lambda: word_imports.run_import(source_id, path.read_bytes(), member=member, skip_names=skip_names),
        lambda cause: word_imports.fail_import(source_id, cause),
    )
    return redirect(url_for(".upload", source_id=source_id), 303)


@blueprint.route("", methods=["GET", "POST"])
@uploads(MAX_UPLOAD + _FORM_OVERHEAD)
def index() -> ResponseReturnValue:
    form, file = WordListForm(request.form, data=request.args.to_dict()), request.files.get("file")
    if request.method == "POST" and form.validate():
        if not file or not file.filename:
            add_field_error(form, form.file, "Choose the file that holds the words.")
        else:
            with refusals_shown_on(form):
                file_name = "".join(filter(str.isprintable, file.filename))[-200:]
                name = (form.name.data or "").strip() or Path(file_name).stem[:MAX_NAME]
                source_id = word_imports.begin_import(name, file_name, form.tiles.data)
                word_imports.keep_upload(source_id, file.stream)
                return _read(source_id)
    html = render_template("words/lists/index.html", form=form, lists=word_lists.current_lists(), built_in=BUILT_IN)
    return html, 422 if form.errors else 200


@blueprint.get("/imports/<int(max=2147483647):source_id>")
def upload(source_id: int) -> ResponseReturnValue:
    found = word_imports.get_import(source_id)
    if found.state == "saved":
        return redirect(url_for(".index"))
    old = next((each for each in word_lists.current_lists() if name_key(each.name) == name_key(found.name)), None)
    return render_template("words/lists/import.html", upload=found, old=old)


@blueprint.post("/imports/<int(max=2147483647):source_id>/again")
def read_again(source_id: int) -> ResponseReturnValue:
    member, skip_names = request.form.get("member") or None, "skip_names" in request.form
    return _read(word_imports.begin_again(source_id), member, skip_names=skip_names)


@blueprint.post("/imports/<int(max=2147483647):source_id>/save")
def save(source_id: int) -> ResponseReturnValue:
    name = word_imports.save_import(source_id)
    if "default" in request.form:
        word_lists.set_default_list(name)
    _in_the_background(word_imports.tidy_word_lists)
    flash(f"{name} is ready for new games and the word judge.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/imports/<int(max=2147483647):source_id>/discard")
def discard(source_id: int) -> ResponseReturnValue:
    _in_the_background(lambda: word_imports.discard_import(source_id))
    return redirect(url_for(".index"), 303)


@blueprint.route("/own-words", methods=["GET", "POST"])
def own_words() -> ResponseReturnValue:
    current = word_lists.find_list(request.args.get("name", ""))
    stored = {"added": "\n".join(sorted(current.added)), "banned": "\n".join(sorted(current.banned))}
    form = OwnWordsForm(request.form, data=stored)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            added, banned = ((box.data or "").replace(",", " ").split() for box in (form.added, form.banned))
            word_lists.set_own_words(current.name, added, banned)
            flash(f"Saved. Games already begun keep {current.name} as it was.")
            return redirect(url_for(".index"), 303)
    return render_template("words/lists/own_words.html", form=form, word_list=current), 422 if form.errors else 200


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    word_lists.set_default_list(request.form.get("name", ""))
    return redirect(url_for(".index"), 303)


@blueprint.route("/remove", methods=["GET", "POST"])
def remove() -> ResponseReturnValue:
    current = word_lists.find_list(request.args.get("name", ""))
    if request.method == "GET":
        return render_template("words/lists/remove.html", word_list=current)
    word_lists.remove_list(current.name)
    _in_the_background(word_imports.tidy_word_lists)
    flash(f"Removed {current.name}. Games that use it keep it.")
    return redirect(url_for(".index"), 303)
