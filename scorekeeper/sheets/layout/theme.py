"""The papers that can be printed on, and the one layout that is centred on each."""

from collections.abc import Mapping

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

PAPERS: Mapping[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}

WIDTH = 186 * mm
HEIGHT = 255 * mm

INK = HexColor("#16191b")
SOFT = HexColor("#4a5055")
RULE = HexColor("#9aa2a6")
FAINT = HexColor("#d3d8d9")
TINT = HexColor("#f1f4f2")
SHADE = HexColor("#e2e2e2")
ACCENT = HexColor("#17453a")
WHITE = HexColor("#ffffff")
