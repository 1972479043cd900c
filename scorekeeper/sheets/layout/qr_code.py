"""QR codes, drawn as shapes so that they stay sharp on any printer."""

from itertools import groupby

import segno
from reportlab.lib.colors import black

from scorekeeper.core.errors import MalformedError
from scorekeeper.sheets.layout.pen import Pen

MAX_ADDRESS = 300  # Bytes. A longer one has squares too fine for a phone to read off a slip.


def paint_qr_code(pen: Pen, x: float, y: float, side: float, address: str) -> None:
    """Paint a square code with its bottom left corner at (x, y). `side` includes the margin that a scanner needs."""
    if len(address.encode()) > MAX_ADDRESS:
        raise MalformedError(f"An address of over {MAX_ADDRESS} bytes is too long for a QR code. Use a shorter one.")
    rows = [list(row) for row in segno.make_qr(address, error="m").matrix_iter(border=4)]
    # One path, filled once, leaves no hairlines between the squares.
    path = pen.beginPath()
    for up, row in enumerate(reversed(rows)):
        across = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                path.rect(across, up, length, 1)
            across += length
    pen.saveState()
    pen.transform(side / len(rows), 0, 0, side / len(rows), x, y)
    pen.setFillColor(black)
    pen.drawPath(path, stroke=0, fill=1)
    pen.restoreState()
