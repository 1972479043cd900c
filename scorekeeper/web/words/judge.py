"""Judging words: the station that gives one verdict, the page for looking words up, and the log."""

import re

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectField, StringField
from wtforms.validators import InputRequired

from scorekeeper.core import codec, fields
from scorekeeper.store.words import judging, lists
from scorekeeper.web.common import access, requests
from scorekeeper.web.common.forms import as_choices, refusals_shown_on, render_form

blueprint = Blueprint("judge", __name__)

VERDICT_SECONDS = 10
DEFAULT_LIST = ""  # The choice that means whichever list is the club's default when the words are judged.
_LIST_GONE = "That word list has been removed. Check the list now shown, and try again."


class WordsForm(Form):
    words = StringField("Words", [InputRequired("Type at least one word.")])
    word_list = SelectField("Word list", invalid_choice_message=_LIST_GONE)

    def __init__(self) -> None:
        super().__init__(request.form, word_list=request.args.get("list", DEFAULT_LIST))
        word_lists = lists.current_lists()
        self.word_lists = {DEFAULT_LIST: word_lists[0]} | {each.name: each for each in word_lists}
        self.word_list.choices = as_choices(self.word_lists) | {DEFAULT_LIST: f"{word_lists[0].name} (the default)"}


def _judge(form: WordsForm) -> judging.Judgement | None:
    """Return the verdict on the form's words, or None if it has not been sent or has a fault."""
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            words = re.findall(r"[^\s,;]+", str(form.words.data))
            request_id = requests.form_request_id() if request.form.get("request_id") else ""
            return judging.judge(words, form.word_lists[form.word_list.data], access.current_link(), request_id)
    return None


@blueprint.route("/judge", methods=["GET", "POST"])
@access.allow("scorer", "judge")
def station() -> ResponseReturnValue:
    form = WordsForm()
    if judgement := _judge(form):
        afresh = url_for(".station", list=form.word_list.data or None)
        html = render_template("words/judge/verdict.html", judgement=judgement, seconds=VERDICT_SECONDS, afresh=afresh)
        # The header clears the verdict in a browser whose scripts are off or have failed.
        return html, {"Refresh": f"{VERDICT_SECONDS}; url={afresh}"}
    return render_form("words/judge/station.html", form=form)


@blueprint.route("/words", methods=["GET", "POST"])
@access.allow("scorer")
def check() -> ResponseReturnValue:
    form = WordsForm()
    judgement = _judge(form)
    return render_template("words/judge/check.html", form=form, judgement=judgement), 422 if form.errors else 200


@blueprint.get("/judge/log")
def log() -> ResponseReturnValue:
    return render_template("words/judge/log.html", lookups=judging.latest_lookups())


@blueprint.post("/api/judge")
@access.allow("scorer", "judge")
def verdict() -> ResponseReturnValue:
    body = requests.json_body()
    words = codec.required(body, "words", judging.WordsToJudge)
    name = codec.optional(body, "word_list", fields.ShortText)
    judgement = judging.judge(words, lists.find_list(name) if name else lists.current_lists()[0], access.current_link())
    return {"acceptable": judgement.acceptable, "word_list": judgement.word_list}
