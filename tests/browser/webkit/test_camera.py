"""The camera in WebKit, through the real reader."""

from base64 import b64encode
from io import BytesIO

from PIL import ExifTags, Image

from tests.browser.webkit.table import Table
from tests.browser.webkit.webdriver import wait_for
from tests.helpers.games import FIVE_TURNS
from tests.helpers.seen_boards import photograph_of

# WebDriver cannot answer a file chooser, so the button's touch opens none and the file is put in its input.
_NO_CHOOSER = "() => document.querySelector('[capture]').addEventListener('click', (event) => event.preventDefault())"
_GIVE_FILE = """(text) => {
    const files = new DataTransfer(), input = document.querySelector('[capture]');
    files.items.add(new File([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], 'board.jpg'));
    input.files = files.files;
    input.dispatchEvent(new Event('change'));
}"""


def from_a_phone_on_its_side(photo):
    file, exif = BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = Image.open(BytesIO(photo)).transpose(Image.Transpose.ROTATE_90)
    picture.resize((2 * picture.width, 2 * picture.height)).save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_photograph_fills_in_the_turn(api, webkit):
    game, table = api.new_game(*FIVE_TURNS[:2]), Table(webkit)
    webkit.open(f"/games/{game['id']}")
    webkit.evaluate(_NO_CHOOSER)
    table.do("camera")
    webkit.evaluate(_GIVE_FILE, b64encode(from_a_phone_on_its_side(photograph_of(*FIVE_TURNS[:3]))).decode())
    wait_for(lambda: any("PASTE 25" in text for text in webkit.texts(".commit button")), True, "the proposed play")
    table.commit()
    wait_for(lambda: api.game(game)["scores"], [39, 9], "the stored scores")
