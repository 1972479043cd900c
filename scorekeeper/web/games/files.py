"""Downloading a game as a score sheet or a file, printing blank sheets, and importing games from files."""

import hashlib
from typing import Literal, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage
from wtforms import Form, MultipleFileField, SelectField

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.formats.game_file import SUFFIX, write_game_file
from scorekeeper.formats.games import MAX_GAME_FILE, read_game
from scorekeeper.formats.gcg.other_programs import gcg_warnings
from scorekeeper.formats.gcg.writing import gcg_losses, write_gcg
from scorekeeper.formats.recounts import MisscoredPlay
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.sheets.game.blank_sheet import blank_sheet
from scorekeeper.store.games import creating, loading
from scorekeeper.store.words.lists import current_lists
from scorekeeper.web.common import forms, requests
from scorekeeper.web.common.access import allow, current_link, uploads
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work
from scorekeeper.web.common.replies import KEEP_NAME, download
from scorekeeper.web.games.long_games import heavy_if_long
from scorekeeper.web.games.visible import download_score_sheets, visible_game
from scorekeeper.wording.game.rules import OPTION_WORDING

blueprint = Blueprint("game_files", __name__)

MAX_UPLOAD = 30_000_000
MAX_FILES = 900


def _file_name(stored: loading.StoredGame) -> str:
    return " ".join([stored.record.details.date or "game", *(seat.name for seat in stored.game.setup.seats)])


@blueprint.get("/api/games/<game_id>/sheet.pdf")
@allow("scorer", "table", "viewer")
def sheet(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    with heavy_if_long(stored.game):  # A usual sheet is quick, and must not wait behind the director's printouts.
        return download_score_sheets([game_id], _file_name(stored))


@blueprint.get("/api/games/<game_id>/game.gcg")
@allow("scorer", "table", "viewer")
def gcg(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    name = _file_name(stored)
    if program := request.args.get("for"):
        name += " for " + codec.from_json(Literal["quackle"], program.lower(), "for")
    with heavy_if_long(stored.game):
        return download(write_gcg(stored.record, for_quackle=bool(program)), name, ".gcg", mimetype=KEEP_NAME)


@blueprint.get("/api/games/<game_id>/game.json")
@allow("scorer", "table")
def game_file(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    with heavy_if_long(stored.game):
        return download(write_game_file(stored.record), _file_name(stored), SUFFIX)


@blueprint.get("/games/<game_id>/export")
@allow("scorer", "table")
def export(game_id: str) -> ResponseReturnValue:
    stored = visible_game(game_id)
    try:
        with heavy_if_long(stored.game):
            write_gcg(stored.record)  # This refuses a game that GCG cannot hold.
            about_gcg: fields.Json = {"losses": gcg_losses(stored.record), "warnings": gcg_warnings(stored.game)}
    except RuleError as error:
        about_gcg = {"obstacle": error.message}
    return render_template("games/details/export.html", stored=stored, papers=requests.PAPER_TITLES, **about_gcg)


class BlankSheetForm(Form):
    seats = SelectField("Players", choices={"2": "Two", "3": "Three", "4": "Four"}, coerce=int, default=2)
    tiles = SelectField("Tiles to cross off", choices=OPTION_WORDING["tiles"].values, default="english")
    board = SelectField("On the back", choices={"": "Nothing"} | OPTION_WORDING["board"].values, default="")
    paper = SelectField("Paper", choices=requests.PAPER_TITLES)


@blueprint.get("/blank-sheets")
@allow("scorer")
def blank_sheets() -> ResponseReturnValue:
    return render_template("games/blank_sheets.html", form=BlankSheetForm(paper=requests.chosen_paper()))


@blueprint.get("/blank-sheet.pdf")
@allow("scorer")
def blank_pdf() -> ResponseReturnValue:
    form = BlankSheetForm(request.args, paper=requests.chosen_paper())
    if not form.validate():
        raise MalformedError(f"There is no such choice of {' or '.join(map(str, form.errors))}.")
    tiles = TILE_SETS[form.tiles.data]
    pdf = blank_sheet(seats=form.seats.data, tile_set=tiles, board=BOARDS.get(form.board.data), paper=form.paper.data)
    return download(pdf, "blank score sheet", ".pdf")


class GameImportForm(Form):
    files = MultipleFileField("Game files", description=f"GCG or our own. Up to {MAX_FILES} at once.")
    tiles = SelectField("Tiles of a GCG", choices={"": "Work it out"} | OPTION_WORDING["tiles"].values, default="")
    word_list = SelectField("Word list for a GCG", default="", description="For challenges, and to mark phonies.")


class ImportedFile(NamedTuple):
    """What the page says about a file whose game was stored. It holds no game, since hundreds would fill the memory."""

    name: str
    game_id: str
    is_new: bool
    is_finished: bool
    plays: int
    scores: list[tuple[str, int]]  # Each player's name and right score.
    written_scores: tuple[int, ...]
    misscored: list[tuple[str, MisscoredPlay]]  # Each with its player's name.
    winner_changes: bool
    warnings: tuple[str, ...]


@blueprint.route("/games/import", methods=["GET", "POST"])
@allow("scorer")
@uploads(MAX_UPLOAD)
def import_games() -> ResponseReturnValue:
    form = GameImportForm(request.form)
    form.word_list.choices = {"": "None"} | forms.as_choices(each.name for each in current_lists())
    files = [file for file in request.files.getlist("files") if file.filename]
    outcomes = []
    if request.method == "POST" and form.validate():
        if 0 < len(files) <= MAX_FILES:
            with heavy_work(UPLOADS):
                outcomes = [_import_file(file, form.tiles.data or None, form.word_list.data or None) for file in files]
        else:
            forms.add_field_error(form, form.files, f"Choose from 1 to {MAX_FILES} files.")
    imported = [outcome for outcome in outcomes if isinstance(outcome, ImportedFile)]
    refusals = [outcome for outcome in outcomes if isinstance(outcome, str)]
    page = render_template("games/import.html", form=form, imported=imported, refusals=refusals)
    return page, 422 if request.method == "POST" and not imported else 200


def _import_file(file: FileStorage, tiles: str | None, word_list: str | None) -> ImportedFile | str:
    """Store the game in one uploaded file, and return what the page says about it. A refusal is only its message."""
    data = file.read(MAX_GAME_FILE + 1)
    name = str(file.filename)[:200]
    try:
        read = read_game(data, tiles)
    except FileError as error:
        return error.about(name)
    game = read.record.game
    fingerprint = hashlib.sha256(data + game.setup.rules.tiles.name.encode()).hexdigest()
    game_id, is_new = creating.import_game(read.record, fingerprint, word_list, current_link())
    return ImportedFile(
        name=name,
        game_id=game_id,
        is_new=is_new,
        is_finished=game.status == "finished",
        plays=read.plays,
        scores=list(zip(read.names, read.scores, strict=True)),
        written_scores=read.written_scores,
        misscored=[(game.setup.name(play.seat), play) for play in read.misscored],
        winner_changes=read.winner_changes,
        warnings=read.warnings,
    )
