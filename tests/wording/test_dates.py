"""Times on printouts."""

from datetime import datetime, timedelta, timezone

import pytest

from scorekeeper.wording.dates import time_with_zone


@pytest.mark.parametrize(
    ("hours", "name", "shown"), [(1, "CET", "CET"), (0, "UTC-0000", "UTC"), (-5, "UTC-0500", "UTC-05:00")]
)
def test_a_zone_that_a_browser_names_by_its_offset_is_written_as_usual(hours, name, shown):
    when = datetime(2025, 3, 4, 19, 5, tzinfo=timezone(timedelta(hours=hours), name))
    assert time_with_zone(when) == f"4 March 2025, 19:05 {shown}"
