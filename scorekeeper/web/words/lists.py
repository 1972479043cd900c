"""The director's pages for word lists: importing one, adding and banning words, and choosing the default."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import FileField, Form, SelectField, StringField, TextAreaField
from wtforms.validators import Length

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key
from scorekeeper.store.words import imports, lists
from scorekeeper.store.words.tidying import tidy_word_lists
from scorekeeper.store.words.uploads import import_under_way, keep_upload
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import refusals_shown_on, render_form
from scorekeeper.web.common.long_work import in_the_background
from scorekeeper.wording.game.rules import OPTION_WORDING
from scorekeeper.words.limits import MAX_UPLOAD

blueprint = Blueprint("word_lists", __name__, url_prefix="/word-lists")


class WordListForm(Form):
    file = FileField("File", description="Text, CSV, JSON, zip, gzip, KWG or a Quackle word graph.")
    name = StringField("Name", [Length(max=MAX_NAME)], description="A name already in use replaces that list.")
    tiles = SelectField("Language", choices=OPTION_WORDING["tiles"].values, default="english")


class OwnWordsForm(Form):
    added = TextAreaField("Added words", description="Good here, though the list lacks them.")
    banned = TextAreaField("Banned words", description="Never good here, though the list has them.")


def _in_the_background(work: Callable[[], object]) -> None:
    in_the_background(work, "The word lists could not be changed")


def _start_reading(source_id: int, *, in_place_of: int | None = None, **choices: object) -> ResponseReturnValue:
    def read() -> None:
        imports.import_upload(source_id, **choices)
        if in_place_of:
            imports.discard_import(in_place_of)
        tidy_word_lists()

    _in_the_background(read)
    return redirect(url_for(".upload", source_id=source_id), 303)


@blueprint.route("", methods=["GET", "POST"])
@uploads(MAX_UPLOAD + 10_000)  # With room for the form's other fields.
def index() -> ResponseReturnValue:
    form = WordListForm(request.form, data=request.args.to_dict())
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form), import_under_way():
            file = request.files.get("file")
            if not file or not file.filename:
                raise MalformedError("Choose the file that holds the words.", field="file")
            file_name = "".join(filter(str.isprintable, file.filename))[-200:]
            name = (form.name.data or "").strip() or Path(file_name).stem[:MAX_NAME]
            source_id = imports.begin_import(name, file_name, form.tiles.data)
            keep_upload(source_id, file.stream)
            return _start_reading(source_id)
    return render_form("words/lists/index.html", form=form, lists=lists.current_lists())


@blueprint.get("/imports/<int(max=2147483647):source_id>")
def upload(source_id: int) -> ResponseReturnValue:
    found = imports.get_import(source_id)
    if found.state == "saved":
        return redirect(url_for(".index"))
    old = next((each for each in lists.current_lists() if name_key(each.name) == name_key(found.name)), None)
    return render_template("words/lists/import.html", upload=found, old=old)


@blueprint.post("/imports/<int(max=2147483647):source_id>/again")
def read_again(source_id: int) -> ResponseReturnValue:
    """Read the same file again, with the answers to the questions that its page asked."""
    choices = {"member": request.form.get("member") or None, "column": request.form.get("column", type=int)}
    with import_under_way():
        new_id = imports.begin_again(source_id)
        return _start_reading(new_id, in_place_of=source_id, **choices, skip_names="skip_names" in request.form)


@blueprint.post("/imports/<int(max=2147483647):source_id>/save")
def save(source_id: int) -> ResponseReturnValue:
    name = imports.save_import(source_id)
    if "default" in request.form:
        lists.set_default_list(name)
    _in_the_background(tidy_word_lists)
    flash(f"{name} is ready for new games and the word judge.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/imports/<int(max=2147483647):source_id>/discard")
def discard(source_id: int) -> ResponseReturnValue:
    _in_the_background(lambda: imports.discard_import(source_id))
    return redirect(url_for(".index"), 303)


@blueprint.route("/own-words", methods=["GET", "POST"])
def own_words() -> ResponseReturnValue:
    current = lists.find_list(request.args.get("name", ""))
    stored = {"added": "\n".join(sorted(current.added)), "banned": "\n".join(sorted(current.banned))}
    form = OwnWordsForm(request.form, data=stored)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            added, banned = ((box.data or "").replace(",", " ").split() for box in (form.added, form.banned))
            lists.set_own_words(current.name, added, banned)
            flash(f"Saved. Games already begun keep {current.name} as it was.")
            return redirect(url_for(".index"), 303)
    return render_form("words/lists/own_words.html", form=form, word_list=current)


@blueprint.post("/default")
def make_default() -> ResponseReturnValue:
    lists.set_default_list(request.form.get("name", ""))
    return redirect(url_for(".index"), 303)


@blueprint.route("/remove", methods=["GET", "POST"])
def remove() -> ResponseReturnValue:
    current = lists.find_list(request.args.get("name", ""))
    if request.method == "GET":
        return render_template("words/lists/remove.html", word_list=current)
    lists.remove_list(current.name)
    _in_the_background(tidy_word_lists)
    flash(f"Removed {current.name}. Games that use it keep it.")
    return redirect(url_for(".index"), 303)
