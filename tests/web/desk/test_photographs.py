"""The final board comes from a photograph, which is kept only if someone asks for that."""

import io

import pytest
from PIL import Image

from scorekeeper.game import Play
from tests.helpers.desk import SCORES, begin, boxes, with_mob_first
from tests.helpers.drawn_boards import photograph
from tests.helpers.games import FIVE_TURNS, record
from tests.helpers.storage import backup_of, sql, with_few_words

CAMERA_MAKE = 0x010F


def photo_of(*plays):
    game = record(*plays)
    return photograph(game.state.board, game.setup.rules.tiles, game.setup.rules.board)


def send(pages, data, **fields):
    return pages.press("Read a photograph", photo=(io.BytesIO(data), "board.jpg"), **fields)


@pytest.fixture
def address(pages):
    address = begin(pages)
    pages.press("Next", **boxes("score", SCORES))
    return address


def test_a_photograph_fills_in_the_board_and_is_not_kept(app, pages, address):
    assert "The photograph shows 17 tiles" in send(pages, photo_of(*FIVE_TURNS)).text
    assert "The result stands." in with_mob_first(pages.press("The board is right").press("Recount the game")).text
    assert (sql(app, "SELECT * FROM recount_photo"), pages.open(f"{address}/photo.jpg").status) == ([], 404)


@pytest.mark.usefixtures("address")
def test_a_blanks_letter_is_asked_for(pages):
    send(pages, photo_of(Play("8F", "HoRN"), *FIVE_TURNS[1:]))
    assert "Which letter is the blank on G8?" in pages.text


@pytest.mark.usefixtures("address")
@pytest.mark.parametrize("kind", ["no picture", "no board"])
def test_a_photograph_that_cannot_be_read_loses_nothing_and_is_not_kept(app, pages, kind):
    Image.new("RGB", (800, 600), "grey").save(grey := io.BytesIO(), "JPEG")
    send(pages, grey.getvalue() if kind == "no board" else b"<html>", keep="on", H8="R", words="1A HA LF")
    assert (pages.status, pages.html.select_one("[data-photo-refusal]").has_attr("hidden")) == (422, False)
    assert (pages.open(pages.url).value("H8"), pages.html.textarea.get_text()) == ("R", "1A HA LF")
    assert sql(app, "SELECT * FROM recount_photo") == []


def test_a_kept_photograph_has_no_exif_comes_back_from_a_backup_and_can_be_removed(app, api, pages, address):
    (exif := Image.Exif())[CAMERA_MAKE] = "A phone that knows where you live"
    Image.open(io.BytesIO(photo_of(*FIVE_TURNS))).save(taken := io.BytesIO(), "JPEG", exif=exif, quality=95)
    source = send(pages, taken.getvalue(), keep="on").html.select_one("main img")["src"]
    kept = api.get(source)
    assert (kept.mimetype, kept.headers["X-Content-Type-Options"]) == ("image/jpeg", "nosniff")
    assert (dict(Image.open(io.BytesIO(kept.data)).getexif()), api.link("viewer").get(source).status_code) == ({}, 403)

    backup = backup_of(with_few_words(app))
    pages.press("Remove the photograph")
    assert api.get(source).status_code == 404
    pages.open("/backups/restore").press("Restore", file=(io.BytesIO(backup), "a.skbackup"))
    assert api.get(source).data == kept.data
    pages.open("/desk").press("Discard all that was typed")
    assert (sql(app, "SELECT * FROM recount_photo"), pages.open(address).status) == ([], 404)
