"""The fonts, the lock that guards them, and which font prints which character."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import groupby

import font_roboto
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, ITALIC = "Roboto", "RobotoBold", "RobotoItalic"
STAND_IN = "\N{REPLACEMENT CHARACTER}"

# A CID font lies with the PDF's reader, so its characters are known only by the code page that it was made for.
_CHINESE, _JAPANESE, _KOREAN = "STSong-Light", "HeiseiKakuGo-W5", "HYGothic-Medium"
_CODE_PAGES = {_CHINESE: "gbk", _JAPANESE: "cp932", _KOREAN: "cp949"}
_KANA, _HANGUL = re.compile("[\u3041-\u30ff]"), re.compile("[\uac00-\ud7a3]")
_VARIATION_SELECTOR = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")

_LOCK = threading.Lock()


@contextmanager
def fonts_in_use() -> Iterator[None]:
    """Hold this to measure or draw text: ReportLab's fonts are shared, and are not thread-safe."""
    with _LOCK:
        _register()
        yield


@cache
def _register() -> frozenset[str]:
    """Load the fonts, once, and give the characters that every Roboto face has."""
    faces = [TTFont(name, font_roboto.font_files[name]) for name in (REGULAR, BOLD, ITALIC)]
    for font in (*faces, *map(UnicodeCIDFont, _CODE_PAGES)):
        pdfmetrics.registerFont(font)
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD, italic=ITALIC, boldItalic=BOLD)
    return frozenset.intersection(*(frozenset(map(chr, font.face.charToGlyph)) for font in faces))


def font_runs(text: str) -> list[tuple[str | None, str]]:
    """One line in runs, each with its CID font or None for Roboto. What no font has becomes `STAND_IN`."""
    if text.isascii() and text.isprintable():
        return [(None, text)]
    # The three languages share characters but not their shapes, so kana or hangul decide which is tried first.
    first = _JAPANESE if _KANA.search(text) else _KOREAN if _HANGUL.search(text) else _CHINESE
    visible = _VARIATION_SELECTOR.sub("", unicodedata.normalize("NFC", text))
    glyphs = [_glyph(char, first) for char in visible if unicodedata.category(char) != "Cf"]
    return [(font, "".join(char for _, char in run)) for font, run in groupby(glyphs, key=lambda glyph: glyph[0])]


def _glyph(char: str, first: str) -> tuple[str | None, str]:
    if char.isspace():
        return None, char if char == "\N{NO-BREAK SPACE}" else " "
    if char > "\uffff" or unicodedata.category(char).startswith("C"):
        return None, STAND_IN
    if char in _register():
        return None, char
    for font in (first, *_CODE_PAGES):
        if char.encode(_CODE_PAGES[font], "ignore"):
            return font, char
    return None, STAND_IN
