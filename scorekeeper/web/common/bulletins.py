"""Replies and pages that offer a bulletin, whatever it is about."""

from collections.abc import Callable
from typing import NamedTuple

from flask import render_template
from flask.typing import ResponseReturnValue

from scorekeeper.core.codec import to_json
from scorekeeper.core.fields import Json
from scorekeeper.formats.bulletin_text import bulletin_text
from scorekeeper.web.common.replies import download, file_stem
from scorekeeper.wording.bulletin import Bulletin


class BulletinOffer(NamedTuple):
    """What the macro `ways_to_save` shows. The browser draws the picture from `content`."""

    content: Json
    text: str
    file_stem: str
    page_url: str
    text_url: str


def bulletin_offer(bulletin: Bulletin, name: str, url_of: Callable[[str], str]) -> BulletinOffer:
    """`name` is for its files, and `url_of` gives the address of its `bulletin_reply` with each extension."""
    return BulletinOffer(to_json(bulletin), bulletin_text(bulletin), file_stem(name), url_of("html"), url_of("txt"))


def bulletin_reply(bulletin: Bulletin, name: str, extension: str) -> ResponseReturnValue:
    """Return a bulletin as a file to save, if `extension` is html or txt, or else as JSON."""
    if extension == "json":
        return dict(to_json(bulletin))
    if extension == "txt":
        return download(bulletin_text(bulletin).encode(), name, ".txt", mimetype="text/plain")
    page = render_template("bulletin/page.html", bulletin=bulletin)
    return download(page.encode(), name, ".html", mimetype="text/html")
