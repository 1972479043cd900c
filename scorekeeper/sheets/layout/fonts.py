"""The fonts, and which font prints which character.

Roboto, which is embedded, has Latin, Greek and Cyrillic. Chinese, Japanese and Korean use CID fonts, which the PDF's
reader supplies.
"""

import re
import threading
import unicodedata
from functools import cache
from itertools import groupby
from typing import NamedTuple

import font_roboto
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.ttfonts import TTFont

REGULAR = "Roboto"
BOLD = "RobotoBold"
ITALIC = "RobotoItalic"
CAP_HEIGHT = 0.71  # The height of a capital letter, as a share of the size of type.
STAND_IN = "\N{REPLACEMENT CHARACTER}"  # Printed in place of a character that no font has.

_CHINESE = "STSong-Light"
_JAPANESE = "HeiseiKakuGo-W5"
_KOREAN = "HYGothic-Medium"
# We have no copy of a CID font to look in, so its characters are taken to be those of the code page it was made for.
_CODE_PAGES = {_CHINESE: "gbk", _JAPANESE: "cp932", _KOREAN: "cp949"}
_KANA = re.compile("[\u3041-\u30ff]")
_HANGUL = re.compile("[\uac00-\ud7a3]")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")

# Documents share the fonts. Several threads may measure and draw with them, but only one may embed one at a time.
_lock = threading.Lock()


class _SharedRoboto(TTFont):
    def addObjects(self, doc: PDFDocument) -> None:  # noqa: N802
        with _lock:
            super().addObjects(doc)


class _SharedCidFont(UnicodeCIDFont):
    def addObjects(self, doc: PDFDocument) -> None:  # noqa: N802
        with _lock:
            super().addObjects(doc)


class FontRun(NamedTuple):
    cid_font: str | None  # None for Roboto.
    text: str


@cache
def load_fonts() -> frozenset[str]:
    """Register the fonts, and return the characters that every Roboto face has."""
    with _lock:
        return _register_fonts()


@cache  # Two threads can both be the first to call `load_fonts`.
def _register_fonts() -> frozenset[str]:
    faces = [_SharedRoboto(name, font_roboto.font_files[name]) for name in (REGULAR, BOLD, ITALIC)]
    for font in (*faces, *map(_SharedCidFont, _CODE_PAGES)):
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD)
    return frozenset.intersection(*(frozenset(map(chr, font.face.charToGlyph)) for font in faces))


def font_runs(text: str) -> list[FontRun]:
    """Split one line into runs by font. A character that no font has becomes `STAND_IN`."""
    if text.isascii() and text.isprintable():
        return [FontRun(None, text)]
    # The three languages share characters but not their shapes, so kana or hangul decide which is tried first.
    preferred = _JAPANESE if _KANA.search(text) else _KOREAN if _HANGUL.search(text) else _CHINESE
    visible = _VARIATION_SELECTOR.sub("", unicodedata.normalize("NFC", text))
    glyphs = [_glyph(char, preferred) for char in visible if unicodedata.category(char) != "Cf"]
    runs = groupby(glyphs, key=lambda glyph: glyph.cid_font)
    return [FontRun(font, "".join(glyph.text for glyph in run)) for font, run in runs]


def _glyph(char: str, preferred: str) -> FontRun:
    """Return what is printed for one character, and in which font."""
    if char.isspace():
        return FontRun(None, char if char == "\N{NO-BREAK SPACE}" else " ")
    if char > "\uffff" or unicodedata.category(char).startswith("C"):
        return FontRun(None, STAND_IN)
    if char in load_fonts():
        return FontRun(None, char)
    for font in (preferred, *_CODE_PAGES):
        if char.encode(_CODE_PAGES[font], "ignore"):
            return FontRun(font, char)
    return FontRun(None, STAND_IN)
