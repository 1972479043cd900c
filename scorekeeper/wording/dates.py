"""Dates and times in words. One that cannot be read is printed as it was written."""

from datetime import UTC, date, datetime, tzinfo


def day(iso: str) -> str:
    """`4 March 2025`."""
    try:
        read = date.fromisoformat(iso)
    except ValueError:
        return iso
    return f"{read.day} {read:%B} {read.year}"


def time_with_zone(time: datetime) -> str:
    """`4 March 2025, 19:05 CET`, without the zone if the time has none."""
    return f"{day(time.date().isoformat())}, {time:%H:%M %Z}".strip()


def stamped(iso: str, zone: tzinfo | None) -> str:
    """A stamp's time, which is in UTC, as it was in `zone`."""
    try:
        time = datetime.fromisoformat(iso)
        return time_with_zone(time.replace(tzinfo=time.tzinfo or UTC).astimezone(zone or UTC))
    except (ValueError, OverflowError):
        return iso


def moment(stored: str) -> str:
    """A stored time by the server's clock: `4 Mar 2026, 19:05:12`."""
    when = datetime.fromisoformat(stored).astimezone()
    return f"{when.day} {when:%b %Y, %H:%M:%S}"


def ago(stored: str) -> str:
    minutes = int((datetime.now(UTC) - datetime.fromisoformat(stored)).total_seconds() // 60)
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= 2 * length:
            return f"{minutes // length} {unit}s ago"
    return "just now"
