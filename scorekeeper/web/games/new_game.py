"""Starting a game from the pages."""

from flask import Blueprint, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core import codec, fields
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import TARGETS, Setup
from scorekeeper.store.club import night_rows, nights, players
from scorekeeper.store.club.ratings.options import get_options
from scorekeeper.store.club.ratings.reading import current_ratings
from scorekeeper.store.db.database import new_id
from scorekeeper.store.games import creating, house_rules
from scorekeeper.store.games.handicaps import with_club_handicaps
from scorekeeper.store.words.lists import WordList, current_lists
from scorekeeper.web.common.access import allow
from scorekeeper.web.common.forms import render_form
from scorekeeper.web.common.requests import RequestId
from scorekeeper.web.games.setup_forms import PAPER_DICTIONARY, NewGameForm, new_game_data, option_data
from scorekeeper.wording.game import handicaps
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


def _handicap_news(form: NewGameForm, setup: Setup | None) -> str:
    """Return who would start with how many points and why, or nothing if the club has handicaps off."""
    ratings = current_ratings() if get_options().handicaps else None
    if ratings is None or ratings.system is None:
        return ""
    if form.play_level.data:
        return "Everyone starts from 0."
    if setup is None:
        return handicaps.BEFORE_NAMES
    by_seat = [ratings.of(form.name_questions.directory.find(seat.name)) or 0 for seat in setup.seats]
    return handicaps.reasons(with_club_handicaps(setup), by_seat, ratings.system.gap_for_a_point)


def _render(form: NewGameForm, setup: Setup | None = None) -> ResponseReturnValue:
    saved = [name for name in form.known_rules if name not in PRESETS]
    news = _handicap_news(form, setup)
    return render_form("games/new_game.html", form=form, saved=saved, recent=players.recent_names(), handicap_news=news)


@blueprint.route("/games/new", methods=["GET", "POST"])
@allow("scorer")
def page() -> ResponseReturnValue:
    form = _form()
    if request.method != "POST":
        # A night's table comes with its names, and so with its handicaps. A copy is checked, so no fault shows yet.
        return _render(form, _form().setup() if "table" in request.args else None)
    if (setup := form.setup()) and form.name_questions.settled:
        request_id = codec.from_json(RequestId, form.request_id.data, "request_id")
        game_id = creating.start_game(setup, request_id, club_handicaps=not form.play_level.data)
        session["word_list"] = form.word_list.data, next(iter(form.word_lists))  # The first list is the default.
        return redirect(url_for("game.page", game_id=game_id), 303)
    return _render(form, setup)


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
        "handicaps": _handicap_news(form, setup),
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
        data = new_game_data(error.wanted) | {"request_id": request_id, "play_level": not error.club_handicaps}
        form = NewGameForm(None, data, house_rules.all_rules(), current_lists())
        form.form_errors.append(f"The club's rules or word lists have changed since that game. {error.message}")
        return _render(form)
