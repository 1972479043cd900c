"""Sharing the width of a page among a table's columns, so that one long name costs the other rows nothing."""

from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from reportlab.lib.units import mm

from scorekeeper.sheets.layout.pen import WIDTH

# The space between a cell's text and each of its sides.
RULED_INSET = 1.1 * mm  # The least, where lines part the columns.
LEAST_INSET = 1.6 * mm  # The least, where only space does.
_ROOMY_INSET = 2.6 * mm
# A name is long if it is wider than both of these.
_LONG_IN_EMS = 11
_LONG_BY_MEDIAN = 1.5


class ColumnNeed(NamedTuple):
    """The width of a column's text: `usual` leaves out its long names, and `full` takes them in."""

    usual: float
    full: float
    grow: bool


def long_name_limit(widths: Sequence[float], size: float) -> float:
    """Return the width beyond which one of a column's names is long, given the widths of them all."""
    return max(_LONG_IN_EMS * size, _LONG_BY_MEDIAN * median_low([each for each in widths if each] or [0]))


def spare_width(needs: Sequence[ColumnNeed], inset: float) -> float:
    return WIDTH - sum(need.usual + 2 * inset for need in needs)


def fill_page(needs: Sequence[ColumnNeed], least_inset: float) -> tuple[list[float], float]:
    """Return the columns' widths and their inset. Spare width goes to the inset, to long names, then to growing."""
    spare = spare_width(needs, least_inset)
    if spare < 0:
        return _narrowed([need.usual + 2 * least_inset for need in needs]), least_inset
    inset = min(_ROOMY_INSET, least_inset + spare / len(needs) / 2)
    spare = max(0, spare_width(needs, inset))
    wanted = sum(need.full - need.usual for need in needs)
    granted = min(1, spare / wanted) if wanted else 0
    widths = [need.usual + granted * (need.full - need.usual) + 2 * inset for need in needs]
    growing = [index for index, need in enumerate(needs) if need.grow] or [widths.index(max(widths))]
    growth = (WIDTH - sum(widths)) / len(growing)
    return [width + (growth if index in growing else 0) for index, width in enumerate(widths)], inset


def _narrowed(widths: Sequence[float]) -> list[float]:
    """Return widths that fit the page. The widest are narrowed first, so that figures stay whole."""
    narrowest_first = sorted(widths)
    for index, width in enumerate(narrowest_first):
        equal_share = (WIDTH - sum(narrowest_first[:index])) / (len(widths) - index)
        if equal_share < width:
            return [min(each, equal_share) for each in widths]
    return list(widths)
