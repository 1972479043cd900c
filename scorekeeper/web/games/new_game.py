"""Starting a game from the pages."""

from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core import codec, fields
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import TARGETS
from scorekeeper.store.club import night_rows, nights, players
from scorekeeper.store.db.database import new_id
from scorekeeper.store.games import creating, house_rules
from scorekeeper.store.words.lists import WordList, current_lists
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.forms import render_form
from scorekeeper.web.common.requests import RequestId
from scorekeeper.web.games.setup_forms import PAPER_DICTIONARY, NewGameForm, new_game_data, option_data
from scorekeeper.wording.game.rules import OPTION_WORDING, rule_sentences

blueprint = Blueprint("new_game", __name__)


def _lists_for(rules: Rules, word_lists: list[WordList]) -> list[str]:
    """Return the choices of word list that suit these rules' tiles, the default first."""
    return [each.name for each in word_lists if each.suits(rules.tiles)] + [PAPER_DICTIONARY]


def _form() -> NewGameForm:
    """Return the form as it was sent, or else as it begins. `?table=` fills it in for one of tonight's tables."""
    rules = house_rules.all_rules()
    word_lists = current_lists()
    preset = house_rules.default_rules()
    suitable = _lists_for(rules[preset], word_lists)
    # The list that this device chose last time comes first, unless the club's default has changed since.
    last_chosen, default_then = session.get("word_list", (None, None))
    word_list = last_chosen if last_chosen in suitable and default_then == word_lists[0].name else suitable[0]
    data: fields.Json = {"rules": preset, "word_list": word_list, "request_id": new_id()}
    night = nights.tonight() if "table" in request.args else None
    if night and (table := night.table(request.args["table"])):
        data["request_id"] = night_rows.game_request_id(table.id)
        data["seats"] = [{"player": each.name} for each in table.people]
    return NewGameForm(request.form, data, rules, word_lists)


def _render(form: NewGameForm) -> ResponseReturnValue:
    saved = [name for name in form.known_rules if name not in PRESETS]
    return render_form("games/new_game.html", form=form, saved=saved, recent=players.recent_names())


@blueprint.route("/games/new", methods=["GET", "POST"])
@allow("scorer")
def page() -> ResponseReturnValue:
    form = _form()
    if request.method == "POST" and (setup := form.setup()) and form.name_questions.settled:
        game_id = creating.start_game(setup, codec.from_json(RequestId, form.request_id.data, "request_id"))
        session["word_list"] = form.word_list.data, next(iter(form.word_lists))  # The first list is the default.
        return redirect(url_for("game.page", game_id=game_id), 303)
    return _render(form)


@blueprint.post("/api/games/plan")
@allow("scorer")
def plan() -> ResponseReturnValue:
    """Describe the game that the form would start as it stands, for the sentence above its button."""
    form = _form()
    setup = form.setup()
    rules = form.chosen_rules
    if form.errors.keys().isdisjoint(form.changes()):
        rules = rules.with_options(form.changes())
    usual = option_data(form.chosen_rules.options)
    return {
        "rules": " ".join(rule_sentences(rules)),
        "first": setup.name(0) if setup else None,
        "draw": " ".join(form.starter.errors),
        "finish_line": rules.finish_line,
        "targets": {level: by_seats[len(setup.seats)] for level, by_seats in TARGETS.items()} if setup else {},
        "word_lists": _lists_for(rules, list(form.word_lists.values())),
        "defaults": {name: f"{OPTION_WORDING[name].values.get(data, data)} (usual)" for name, data in usual.items()},
    }


@blueprint.post("/games/<game_id>/rematch")
@allow("scorer")
def rematch(game_id: str) -> ResponseReturnValue:
    request_id = codec.from_json(RequestId, request.form.get("request_id"), "request_id")
    try:
        return redirect(url_for("game.page", game_id=creating.start_rematch(game_id, request_id)), 303)
    except creating.CannotRematchError as error:
        # The table settles it on the new-game form, which comes filled in.
        data = new_game_data(error.wanted) | {"request_id": request_id}
        form = NewGameForm(None, data, house_rules.all_rules(), current_lists())
        form.form_errors.append(f"The club's rules or word lists have changed since that game. {error.message}")
        return _render(form)
