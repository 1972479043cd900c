"""Starting a game from the pages."""

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import TARGETS
from scorekeeper.store.club.night_rows import game_request_id
from scorekeeper.store.club.nights import tonight
from scorekeeper.store.club.players import get_directory, recent_names
from scorekeeper.store.db.database import new_id
from scorekeeper.store.games import creating as new_games
from scorekeeper.store.games.house_rules import all_rules, default_rules
from scorekeeper.store.games.rematch import CannotRematchError, start_rematch
from scorekeeper.store.words.lists import current_lists
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.requests import read_request_id
from scorekeeper.web.games.forms.new_game import PAPER, NewGameForm, fields_for
from scorekeeper.web.games.forms.options import defaults_of
from scorekeeper.wording.game.rules import rule_sentences

blueprint = Blueprint("new_game", __name__)


def _table() -> dict[str, object]:
    """What the form begins with when it is opened for one of tonight's tables."""
    night = tonight() if "table" in request.args else None
    if (table := night.table(request.args["table"]) if night else None) is None:
        return {}
    return {"request_id": game_request_id(table.id), "seats": [{"player": person.name} for person in table.people]}


def _form() -> NewGameForm:
    rules, word_lists, preset = all_rules(), current_lists(), default_rules()
    suitable = [each.name for each in word_lists if each.suits(rules[preset].tiles)] + [PAPER]
    # What was chosen last time is remembered only while the club's default stays as it was then.
    last, default_then = session.get("word_list", (None, None))
    word_list = last if last in suitable and default_then == word_lists[0].name else suitable[0]
    form = NewGameForm(request.form, data={"rules": preset, "word_list": word_list, "request_id": new_id()} | _table())
    form.offer(rules, word_lists, NameQuestions(request.form, get_directory()))
    return form


def _render(form: NewGameForm) -> str:
    saved = [name for name in form.known_rules if name not in PRESETS]
    return render_template("games/new_game.html", form=form, saved=saved, recent=recent_names())


@blueprint.route("/games/new", methods=["GET", "POST"])
@allow("scorer")
def page() -> ResponseReturnValue:
    form = _form()
    if request.method == "POST" and (setup := form.setup()) and form.spellings.settled:
        game_id = new_games.start_game(setup, read_request_id(form.request_id.data))
        session["word_list"] = form.word_list.data, next(iter(form.word_lists))
        return redirect(url_for("game.page", game_id=game_id), 303)
    return _render(form), 422 if request.method == "POST" else 200


@blueprint.post("/api/games/plan")
@allow("scorer")
def plan() -> ResponseReturnValue:
    """What the form as it stands would start, for the sentence above its button."""
    form = _form()
    setup = form.setup()
    rules = (
        form.chosen_rules
        if form.errors.keys() & form.changes().keys()
        else form.chosen_rules.with_options(form.changes())
    )
    return {
        "rules": " ".join(rule_sentences(rules)),
        "first": setup.name(0) if setup else None,
        "draw": " ".join(form.starter.errors),
        "finish_line": rules.finish_line,
        "targets": {level: by_seats[len(setup.seats)] for level, by_seats in TARGETS.items()} if setup else {},
        "word_lists": [name for name, each in form.word_lists.items() if each.suits(rules.tiles)] + [PAPER],
        "defaults": defaults_of(form.chosen_rules),
    }


@blueprint.post("/games/<game_id>/rematch")
@allow("scorer")
def rematch(game_id: str) -> ResponseReturnValue:
    sent_id = read_request_id(request.form.get("request_id"))
    try:
        again = start_rematch(game_id, sent_id)
    except CannotRematchError as error:
        # The table settles it on the new-game form, which comes filled in.
        rules = all_rules()
        typed = fields_for(error.wanted, rules.get(error.wanted.preset, Rules()))
        form = NewGameForm(data=typed, request_id=sent_id)
        form.offer(rules, current_lists(), NameQuestions({}, get_directory()))
        form.form_errors.append(f"The club's rules or word lists have changed since that game. {error.message}")
        return _render(form), 422
    return redirect(url_for("game.page", game_id=again), 303)
