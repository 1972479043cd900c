"""Where the marks of a player's chart go. Positions are percentages, so that its text keeps its size on a phone."""

from collections.abc import Mapping
from datetime import date
from math import ceil, floor
from typing import NamedTuple

from scorekeeper.club.career import Performance

_STEPS = (10, 25, 50, 100, 250, 500, 1_000, 5_000, 10_000)
_MAX_LINES = 5


class Point(NamedTuple):
    label: str
    form: Performance
    x: float
    own: float
    against: float


class Chart(NamedTuple):
    """`lines` are the heights of round scores."""

    points: list[Point]
    lines: dict[int, float]


def _label(period: str) -> str:
    """`4 Mar 2026`, `Mar 2026` or `2026`."""
    first = date.fromisoformat(f"{period}-01-01"[:10])
    return {4: period, 7: f"{first:%b %Y}"}.get(len(period), f"{first.day} {first:%b %Y}")


def chart_of(over_time: Mapping[str, Performance]) -> Chart | None:
    """None until there are two points to join."""
    if len(over_time) < 2:
        return None
    averages = [each for form in over_time.values() for each in (form.average, form.average_against)]
    step = next((step for step in _STEPS if max(averages) - min(averages) < step * (_MAX_LINES - 1)), _STEPS[-1])
    low = floor(min(averages) / step) * step
    high = max(ceil(max(averages) / step) * step, low + step)

    def height(score: float) -> float:
        return round(100 * (high - score) / (high - low), 2)

    across = 100 / (len(over_time) - 1)
    points = [
        Point(_label(period), form, round(index * across, 2), height(form.average), height(form.average_against))
        for index, (period, form) in enumerate(over_time.items())
    ]
    return Chart(points, {score: height(score) for score in range(low, high + 1, step)})
