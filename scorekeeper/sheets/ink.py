"""The colours of every printout. Text is dark and tints are pale, so a black-and-white print loses nothing."""

from reportlab.lib.colors import HexColor

INK = HexColor("#16191b")
SOFT = HexColor("#4a5055")
RULE = HexColor("#9aa2a6")
FAINT = HexColor("#d3d8d9")
TINT = HexColor("#f1f4f2")
SHADE = HexColor("#e2e2e2")
ACCENT = HexColor("#17453a")
WHITE = HexColor("#ffffff")
