"""Past games: the search, what it finds as files, and one game's history and recount."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, DateField, Form, HiddenField, StringField
from wtforms.validators import Length, Optional, Regexp

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.progress import report_progress
from scorekeeper.game.recount import recount as recount_game
from scorekeeper.store.access.links import link_labels
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.desk.recounts import recount_of_game
from scorekeeper.store.games.past_games import every_past_game, find_past_games
from scorekeeper.store.games.search import GameSearch, search_games
from scorekeeper.web.common import access, replies
from scorekeeper.web.common.long_downloads import long_download
from scorekeeper.web.games.games_table import games_table
from scorekeeper.web.games.visible import download_score_sheets, visible_game
from scorekeeper.wording.club.results import ladder_line

blueprint = Blueprint("past_games", __name__)
blueprint.add_app_template_filter(ladder_line)

PAGE_SIZE = 25
MAX_SHEETS = 300

_PLAIN_TEXT = [Length(max=MAX_NAME), Regexp(r"[^\x00]*\Z", message="Type plain text.")]


class GameSearchForm(Form):
    player = StringField("Player", _PLAIN_TEXT)
    word = StringField("Word played", _PLAIN_TEXT)
    first_day = DateField("From", [Optional()])
    last_day = DateField("To", [Optional()])
    unfinished = BooleanField("Unfinished only")
    person_id = HiddenField()  # From a player's page.

    def search(self) -> GameSearch:
        if not self.validate():
            raise MalformedError("That search cannot be read. Go back and check its dates.")
        typed = {name: str(self[name].data or "") for name in ("player", "word", "first_day", "last_day", "person_id")}
        return GameSearch(**typed, unfinished=self.unfinished.data)


@blueprint.get("/games")
@access.allow("scorer")
def index() -> ResponseReturnValue:
    form = GameSearchForm(request.args)
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    # One game more than a page holds shows whether there is a next page.
    found = find_past_games(form.search(), PAGE_SIZE + 1, PAGE_SIZE * (page - 1)) if form.validate() else []
    query = {name: request.args[name] for name in form.data if request.args.get(name)}
    values = {
        "games": found[:PAGE_SIZE],
        "more": len(found) > PAGE_SIZE,
        "person": get_directory()[form.person_id.data] if form.person_id.data else None,
        "has_sheets": bool(found and search_games(form.search(), most=1)),
    }
    return render_template("games/past_games.html", form=form, page=page, query=query, **values)


@blueprint.get("/games.<any(csv, xlsx):form>")
@access.allow("scorer")
@long_download
def table(form: str) -> ResponseReturnValue:
    games = every_past_game(GameSearchForm(request.args).search(), report_progress)
    return replies.spreadsheet(games_table(games), "Games", form)


@blueprint.get("/games.pdf")
@access.allow("scorer")
@long_download
def sheets() -> ResponseReturnValue:
    found = search_games(GameSearchForm(request.args).search(), MAX_SHEETS + 1)
    if not found:
        raise MalformedError("None of these games has a score sheet: only a game recorded turn by turn has one.")
    if len(found) > MAX_SHEETS:
        raise MalformedError(f"One PDF holds from 1 to {MAX_SHEETS} games. Go back and change the search.")
    return download_score_sheets([game.id for game in reversed(found)], "score sheets")


@blueprint.get("/games/<game_id>/history")
@access.allow("scorer", "table")
def history(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    entries = zip(stored.game.journal.entries, stored.record.stamps, strict=True)
    labels = link_labels({stamp.link for stamp in stored.record.stamps if stamp.link})
    return render_template("games/details/history.html", stored=stored, entries=entries, labels=labels)


@blueprint.get("/games/<game_id>/recount")
@access.allow("scorer", "table")
def recount(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    values = {"recount": recount_game(stored.game), "recount_id": recount_of_game(game_id)}
    return render_template("games/details/recount.html", stored=stored, **values)
