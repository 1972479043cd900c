"""Where the marks of a player's chart go. Positions are percentages, so that its text keeps its size on a phone."""

from collections.abc import Mapping
from math import ceil, floor
from typing import NamedTuple

from scorekeeper.club.career import Performance

# The gaps that grid lines may have between them, in points scored.
_STEPS = (10, 25, 50, 100, 250, 500, 1_000, 5_000, 10_000)
_MAX_STEPS = 4


class AveragePoint(NamedTuple):
    """One period's marks: the player's average and the opponents'. Heights are measured down from the top."""

    period: str
    performance: Performance
    x: float
    own_y: float
    against_y: float


class AverageChart(NamedTuple):
    """A player's average score over time. `grid_lines` has the height of each round score."""

    points: list[AveragePoint]
    grid_lines: dict[int, float]


def average_chart(over_time: Mapping[str, Performance]) -> AverageChart | None:
    """Return the chart, or None until there are two points to join."""
    if len(over_time) < 2:
        return None
    averages = [score for each in over_time.values() for score in (each.average, each.average_against)]
    step = next((step for step in _STEPS if max(averages) - min(averages) < step * _MAX_STEPS), _STEPS[-1])
    low = floor(min(averages) / step) * step
    high = max(ceil(max(averages) / step) * step, low + step)

    def height(score: float) -> float:
        return round(100 * (high - score) / (high - low), 2)

    spacing = 100 / (len(over_time) - 1)
    points = [
        AveragePoint(period, each, round(index * spacing, 2), height(each.average), height(each.average_against))
        for index, (period, each) in enumerate(over_time.items())
    ]
    return AverageChart(points, {score: height(score) for score in range(low, high + 1, step)})
