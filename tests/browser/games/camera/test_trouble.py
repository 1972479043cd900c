"""The camera with a bad picture, a bad network, a busy server and a phone that reloads the page."""

import io

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from scorekeeper.core.errors import BusyError, RuleError
from tests.browser.driving import PHONE, cut_off, reconnect, serious_faults
from tests.browser.games.camera.photographing import CAMERA, answer, give, take_photo
from tests.helpers.games import FIVE_TURNS
from tests.helpers.seen_boards import seen_after

HORN, FARM, PASTE, MOB, BIT = FIVE_TURNS
EXIF_ORIENTATION = 0x0112
NO_BOARD = "No board <i>here</i>."


@pytest.fixture
def table(table_at, reader):
    """A table at which FARM has been played but not recorded."""
    reader.sees(seen_after(HORN, FARM))
    return table_at(HORN)


def quarters(picture):
    """Which of red, green and blue are bright in each quarter of a picture."""
    small = picture.resize((2, 2), Image.Resampling.BOX)
    return [[level > 128 for level in small.getpixel((x, y))] for y in (0, 1) for x in (0, 1)]


def test_a_large_picture_is_sent_small_and_upright_however_the_camera_was_held(table, reader):
    picture = Image.new("RGB", (2, 2))
    picture.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    picture = picture.resize((2000, 1000), Image.Resampling.NEAREST)
    for orientation in range(1, 9):
        exif, file = Image.Exif(), io.BytesIO()
        exif[EXIF_ORIENTATION], exif.endian = orientation, "<>"[orientation % 2]
        picture.save(file, "JPEG", exif=exif)
        with table.page.expect_response("**/photo"):
            take_photo(table, file.getvalue())
        expect(table.page.get_by_role("dialog")).to_have_count(0)
        sent = Image.open(io.BytesIO(reader.uploads[-1][0]))
        assert (sent.format, sent.size) == ("JPEG", (1600, 800) if orientation < 5 else (800, 1600))
        assert quarters(sent) == quarters(ImageOps.exif_transpose(Image.open(file))), orientation


def test_a_file_that_is_no_picture_is_not_sent(table, reader):
    expect(take_photo(table, b"8F HORN").page.get_by_role("dialog")).to_contain_text("not a picture")
    assert reader.uploads == []
    expect(take_photo(table, button="Take another").button).to_have_text("Ben: FARM 9")


def test_a_picture_with_no_board_asks_for_four_corners(table, reader):
    page = table.page
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    reader.refusals.append(RuleError("no-board", NO_BOARD))
    expect(take_photo(table).page.get_by_role("dialog")).to_contain_text(NO_BOARD)
    assert serious_faults(page) == []
    box = page.locator(".corner-picker").bounding_box()

    def at(x, y):
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    for spot in [(0.1, 0.1), (0.3, 0.3), (0.9, 0.1), (0.1, 0.9)]:
        expect(page.get_by_role("button", name="Read it")).to_be_disabled()
        page.locator(".corner-picker").tap(position={"x": spot[0] * box["width"], "y": spot[1] * box["height"]})
    page.mouse.move(*at(0.3, 0.3))
    page.mouse.down()
    page.mouse.move(*at(0.9, 0.9))
    page.mouse.up()
    expect(answer(table, "Read it").button).to_have_text("Ben: FARM 9")
    spots = [tuple(round(float(share), 1) for share in spot.split(",")) for spot in reader.uploads[-1][1].split()]
    assert sorted(spots) == [(0.1, 0.1), (0.1, 0.9), (0.9, 0.1), (0.9, 0.9)]


def test_a_picture_with_no_board_can_be_taken_again(table, reader):
    reader.refusals.append(RuleError("no-board", NO_BOARD))
    expect(take_photo(table).page.get_by_role("dialog")).to_contain_text(NO_BOARD)
    expect(take_photo(table, button="Take another").button).to_have_text("Ben: FARM 9")


def test_a_picture_with_no_board_can_be_given_up_for_typing(table, reader):
    choosers = []
    table.page.on("filechooser", lambda chooser: choosers.append(chooser))
    reader.refusals.append(RuleError("no-board", NO_BOARD))
    expect(take_photo(table).page.get_by_role("dialog")).to_contain_text(NO_BOARD)
    answer(table, "Close").play("H6", "FARM").expect_scores(14, 9)
    assert len(choosers) == 1


def test_the_picture_is_kept_while_the_server_is_busy_or_out_of_reach(table, reader):
    dialog = table.page.get_by_role("dialog")
    reader.refusals.append(BusyError("The server is busy."))
    take_photo(table)
    expect(dialog).to_contain_text("The server is busy.")
    answer(cut_off(table, "**/photo"), "Try again")
    expect(dialog).to_contain_text("The server cannot be reached.")
    expect(answer(reconnect(table), "Try again").button).to_have_text("Ben: FARM 9")
    assert reader.uploads[0] == reader.uploads[1]


def test_offline_the_camera_says_to_type_the_turn(table):
    expect(cut_off(table).page.locator(".unsent")).to_be_visible()
    expect(table.press(CAMERA).notice).to_contain_text("The camera needs the server.")


def test_a_photograph_waits_for_the_turn_before_it_to_be_stored(table, reader):
    held = []
    table.page.route("**/entries", lambda route: held.append(route))
    with table.page.expect_request("**/entries"):
        table.play("H6", "FARM")
    reader.sees(seen_after(HORN, FARM, PASTE))
    expect(take_photo(table).page.get_by_role("dialog")).to_contain_text("Some turns have not been sent yet.")
    assert reader.uploads == []
    held[0].continue_()
    expect(answer(reconnect(table), "Try again").button).to_have_text("Ann: PASTE 25")


def test_a_turn_that_another_tablet_records_meanwhile_is_not_proposed_again(table, api):
    def record_it_before_the_reply_arrives(route):
        reply = api.post(f"/api/games/{table.game()['id']}/photo", data={"photo": (io.BytesIO(b"picture"), "a.jpg")})
        api.record(table.game(), FARM)
        route.fulfill(json=reply.json)

    table.page.route("**/photo", record_it_before_the_reply_arrives, times=1)
    expect(take_photo(table).page.get_by_role("dialog", name="Nothing new")).to_be_visible()
    table.expect_scores(14, 9)


def test_a_proposed_turn_is_dropped_when_another_tablet_records_it(table, api):
    expect(take_photo(table).button).to_have_text("Ben: FARM 9")
    api.record(table.game(), FARM)
    expect(table.notice).to_have_text("Another device has recorded the photographed play.")
    expect(table.button).to_have_text("Ann: touch a square")


def test_closing_the_wait_drops_the_photograph(table):
    held = []
    table.page.route("**/photo", lambda route: held.append(route))
    with table.page.expect_request("**/photo"):
        take_photo(table)
    table.press("Close").square("H6").keys("WARM")
    with table.page.expect_response("**/photo"):
        held[0].continue_()
    assert table.commit().expect_stored(2)["actions"][1]["word"] == "WA.M"


def test_a_double_tap_opens_the_camera_once(table):
    choosers = []
    table.page.on("filechooser", lambda chooser: choosers.append(chooser))
    with table.page.expect_file_chooser() as chooser:
        table.page.get_by_role("button", name=CAMERA).dblclick()
    give(chooser)
    expect(table.button).to_have_text("Ben: FARM 9")
    assert len(choosers) == 1


def test_a_reload_behind_the_camera_is_explained_once_and_keeps_what_was_typed(table):
    page = table.square("H6").keys("FA").page
    with page.expect_file_chooser():
        table.press(CAMERA)
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("reloaded the page while its camera was open")
    page.reload()
    table.keys("RM").commit().expect_scores(14, 9)
