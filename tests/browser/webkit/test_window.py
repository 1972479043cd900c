"""What the other WebKit tests rely on: sizes, screenshots, and that a script error is noticed."""

from PIL import Image

from tests.browser.driving import LANDSCAPE, PORTRAIT
from tests.browser.webkit.script_errors import take_script_errors
from tests.browser.webkit.webdriver import wait_for


def test_the_page_takes_the_size_of_a_tablet_or_a_phone(webkit, tmp_path):
    for size in (LANDSCAPE, PORTRAIT, (844, 390), (390, 720), (375, 553)):
        webkit.set_viewport(*size)
        assert webkit.run("return matchMedia(arguments[0]).matches", "(width: {}px) and (height: {}px)".format(*size))
    webkit.screenshot(tmp_path / "phone.png")
    with Image.open(tmp_path / "phone.png") as picture:
        assert picture.size == (375, 553)


def test_script_errors_are_noticed_and_outlast_their_page(webkit):
    webkit.run("""
        setTimeout(() => { throw new Error("thrown"); });
        document.head.append(Object.assign(document.createElement("script"), {src: "/static/absent.js"}));
        document.head.append(Object.assign(document.createElement("script"), {text: "inline"}));
        import("/static/absent-module.js");
    """)
    wait_for(lambda: webkit.run("return JSON.parse(sessionStorage.scriptErrors ?? '[]').length"), 4, "the errors")
    webkit.open("/games")
    errors = " ".join(take_script_errors(webkit))
    assert all(part in errors for part in ("thrown", "absent.js", "Not allowed: inline", "Not caught")), errors
