"""Using the scoring screen's camera as a scorekeeper does."""

import io

from PIL import Image

CAMERA = "Photograph the board"


def plain_picture(size=(400, 300)):
    file = io.BytesIO()
    Image.new("RGB", size, "tan").save(file, "JPEG")
    return file.getvalue()


def give(chooser, picture=None):
    """Hands the page a picture, as the camera would."""
    chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": picture or plain_picture()})


def take_photo(table, picture=None, button=CAMERA):
    with table.page.expect_file_chooser() as chooser:
        table.press(button)
    give(chooser, picture)
    return table


def check_board(table, picture=None):
    return take_photo(table.press("More"), picture, "Check the board")


def answer(table, name):
    """Presses a button once the camera's dialog has it."""
    table.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).first.tap()
    return table
