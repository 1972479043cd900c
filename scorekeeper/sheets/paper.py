"""The papers that can be printed on, and the one layout that is centred on each."""

from collections.abc import Mapping

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

PAPERS: Mapping[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}

WIDTH = 186 * mm
HEIGHT = 255 * mm
