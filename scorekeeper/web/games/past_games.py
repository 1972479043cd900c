"""Past games: the search, what it finds as files, and one game's history and recount."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, DateField, Form, StringField
from wtforms.validators import Length, Optional, Regexp

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.formats.spreadsheet.writing import CellValue
from scorekeeper.game.recount import recount as recount_game
from scorekeeper.store.access.links import link_labels
from scorekeeper.store.desk.recounts import recount_of_game
from scorekeeper.store.games.search import GameSearch, search_games
from scorekeeper.web.common import access, replies
from scorekeeper.web.games.visible import download_score_sheets, visible_game

blueprint = Blueprint("past_games", __name__)

PAGE_SIZE = 25
MAX_SHEETS = 300

_PLAIN_TEXT = [Length(max=MAX_NAME), Regexp(r"[^\x00]*\Z", message="Type plain text.")]


class GameSearchForm(Form):
    player = StringField("Player", _PLAIN_TEXT)
    word = StringField("Word played", _PLAIN_TEXT)
    first_day = DateField("From", [Optional()])
    last_day = DateField("To", [Optional()])
    unfinished = BooleanField("Unfinished only")

    def search(self) -> GameSearch:
        if not self.validate():
            raise MalformedError("That search cannot be read. Go back and check its dates.")
        typed = {name: str(self[name].data or "") for name in ("player", "word", "first_day", "last_day")}
        return GameSearch(**typed, unfinished=self.unfinished.data)


@blueprint.get("/games")
@access.allow("scorer")
def index() -> ResponseReturnValue:
    form = GameSearchForm(request.args)
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000_000)
    # One game more than a page holds shows whether there is a next page.
    found = search_games(form.search(), PAGE_SIZE + 1, PAGE_SIZE * (page - 1)) if form.validate() else []
    query = {name: request.args[name] for name in form.data if request.args.get(name)}
    games = found[:PAGE_SIZE]
    more = len(found) > PAGE_SIZE
    return render_template("games/past_games.html", form=form, games=games, page=page, more=more, query=query)


@blueprint.get("/games.<any(csv, xlsx):form>")
@access.allow("scorer")
def table(form: str) -> ResponseReturnValue:
    seat_columns = [f"{column} {seat}" for seat in range(1, 5) for column in ("Player", "Score")]
    rows: list[list[CellValue]] = [["Date", *seat_columns, "Winner", "Status", "Rules", "Word list", "Event", "Game"]]
    for game in search_games(GameSearchForm(request.args).search()):
        scores: list[CellValue] = [cell for pair in zip(game.names, game.scores, strict=True) for cell in pair]
        scores += [None] * (len(seat_columns) - len(scores))
        winners = ", ".join(game.names[seat] for seat in game.winners)
        status = "finished" if game.winners else "unfinished"
        if game.signed:
            status = "signed"
        rows.append([game.date, *scores, winners, status, game.rules, game.word_list, game.details.event, game.id])
    return replies.spreadsheet(rows, "Games", form)


@blueprint.get("/games.pdf")
@access.allow("scorer")
def sheets() -> ResponseReturnValue:
    found = search_games(GameSearchForm(request.args).search(), MAX_SHEETS + 1)
    if not 0 < len(found) <= MAX_SHEETS:
        raise MalformedError(f"One PDF holds from 1 to {MAX_SHEETS} games. Go back and change the search.")
    return download_score_sheets((game.id for game in reversed(found)), "score sheets")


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
