"""Lines to sign on and to write on."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import Cell, Figure, grid
from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.ink import INK, SOFT
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.pen import Pen, text_width
from scorekeeper.sheets.text import style, text, typed

_ROOM, _PAD = 8 * mm, 1.3 * mm


def signatures(captions: Sequence[str], *, left: float, gutter: float) -> Flowable:
    """Lines of equal length from `left` to the right edge, so that each can lie under its seat's column."""
    width = (WIDTH - left + gutter) / len(captions) - gutter
    line = Figure(width, _ROOM, lambda pen: pen.rule(0, 1, width, 1, INK, 0.6))
    cells: list[Cell] = []
    for caption in captions:
        cells += [None, [line, text(typed(caption), style(8, REGULAR, SOFT))]]
    return grid([cells], [left, width, *[gutter, width] * (len(captions) - 1)])


def fields(pen: Pen, x: float, labels: Sequence[tuple[str, float]], right: float = WIDTH) -> None:
    """Labels from `x` to `right`, each with a line to write on whose length is its share of the rest."""
    gap = 3.5 * mm
    lines = right + gap - x - sum(text_width(label) + _PAD + gap for label, _ in labels)
    for label, share in labels:
        pen.write(x, 1.3 * mm, label, colour=SOFT)
        start = x + text_width(label) + _PAD
        x = start + lines * share / sum(share for _, share in labels) + gap
        pen.rule(start, 0.3, x - gap, 0.3, INK, 0.5)
