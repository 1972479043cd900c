"""The page size and the colours that all printouts share."""

from collections.abc import Mapping

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm

PAPERS: Mapping[str, tuple[float, float]] = {"a4": A4, "letter": LETTER}

# The printed area. It fits both papers and is centred on each, so one layout serves both.
WIDTH = 186 * mm
HEIGHT = 255 * mm

# Text is dark and tints are pale, so a black-and-white print loses nothing.
INK = HexColor("#16191b")  # Ordinary text.
SOFT = HexColor("#4a5055")  # Notes and captions.
RULE = HexColor("#9aa2a6")  # Lines between rows.
FAINT = HexColor("#d3d8d9")  # Lines that should hardly show.
TINT = HexColor("#f1f4f2")  # A pale background.
SHADE = HexColor("#e2e2e2")  # The background of a marked cell.
ACCENT = HexColor("#17453a")  # The green of a score sheet's headings.
WHITE = HexColor("#ffffff")
