"""Where the marks of a line chart go."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import NamedTuple

# The gaps that a chart's grid lines may have between them. Four must span its figures.
_GRID_STEPS = (5, 10, 25, 50, 100, 250, 500, 1_000, 5_000, 10_000, 100_000, 1_000_000)


class ChartPoint(NamedTuple):
    """One period's figures, one for each line, with their heights, which are measured down from the top."""

    label: str
    figures: Sequence[float]
    x: float
    heights: Sequence[float]


class LineChart(NamedTuple):
    """Positions are percentages, so text keeps its size on a phone."""

    points: list[ChartPoint]
    grid_lines: dict[int, float]  # The height of each round figure.


def line_chart(by_label: Mapping[str, Sequence[float]]) -> LineChart | None:
    """Return a chart of the figures of each period, or None if there are fewer than two periods."""
    if len(by_label) < 2:
        return None
    everything = [figure for figures in by_label.values() for figure in figures]
    span = max(everything) - min(everything)
    step = next((step for step in _GRID_STEPS if span < 4 * step), _GRID_STEPS[-1])
    low = floor(min(everything) / step) * step
    high = max(ceil(max(everything) / step) * step, low + step)

    def height(figure: float) -> float:
        return round(100 * (high - figure) / (high - low), 2)

    spacing = 100 / (len(by_label) - 1)
    points = [
        ChartPoint(label, figures, round(index * spacing, 2), list(map(height, figures)))
        for index, (label, figures) in enumerate(by_label.items())
    ]
    return LineChart(points, {figure: height(figure) for figure in range(low, high + 1, step)})
