"""Judging words: the station that gives one verdict, the page for looking words up, and the log."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import Form, SelectField, StringField
from wtforms.validators import InputRequired

from scorekeeper.game import fields
from scorekeeper.store import judging
from scorekeeper.store.word_lists import current_lists, find_list
from scorekeeper.web.access import allow, current_link
from scorekeeper.web.forms import as_choices, refusals_shown_on
from scorekeeper.web.replies import json_body

blueprint = Blueprint("judge", __name__)

VERDICT_SECONDS = 10


class WordsForm(Form):
    words = StringField("Words", [InputRequired("Type at least one word.")])
    word_list = SelectField("Word list")


def _page(template: str) -> ResponseReturnValue:
    lists, judgement = {each.name: each for each in current_lists()}, None
    form = WordsForm(request.form, word_list=request.args.get("list") or next(iter(lists)))
    form.word_list.choices = as_choices(lists)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            words = re.findall(r"[^\s,;]+", str(form.words.data))
            judgement = judging.judge(words, lists[form.word_list.data], current_link())
    html = render_template(template, form=form, judgement=judgement, seconds=VERDICT_SECONDS)
    return html, 422 if form.errors else 200


@blueprint.route("/judge", methods=["GET", "POST"])
@allow("scorer", "judge")
def station() -> ResponseReturnValue:
    return _page("judge/station.html")


@blueprint.route("/words", methods=["GET", "POST"])
@allow("scorer")
def check() -> ResponseReturnValue:
    return _page("judge/check.html")


@blueprint.get("/judge/log")
def log() -> ResponseReturnValue:
    return render_template("judge/log.html", lookups=judging.latest_lookups())


@blueprint.post("/api/judge")
@allow("scorer", "judge")
def verdict() -> ResponseReturnValue:
    body = json_body()
    words = fields.required(body, "words", fields.listing(fields.word, judging.MAX_WORDS))
    name = fields.optional(body, "word_list", fields.short_text)
    judgement = judging.judge(words, find_list(name) if name else current_lists()[0], current_link())
    return {"acceptable": judgement.acceptable, "word_list": judgement.word_list}
