"""Dates and times in words. Each function takes them as they are stored, in ISO 8601, unless it says otherwise."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo


def day(stored: str) -> str:
    """Return a day as `4 March 2025`. One that cannot be read, as from an imported file, stays as it was written."""
    try:
        when = date.fromisoformat(stored)
    except ValueError:
        return stored
    return f"{when.day} {when:%B} {when.year}"


def moment(stored: str) -> str:
    """Return a time in the server's zone, for a page: `4 Mar 2026, 19:05:12`."""
    when = datetime.fromisoformat(stored).astimezone()
    return f"{when.day} {when:%b %Y, %H:%M:%S}"


def time_of_day(stored: str) -> str:
    """Return the hour and the minute in the server's zone: `19:05`."""
    return f"{datetime.fromisoformat(stored).astimezone():%H:%M}"


def ago(stored: str) -> str:
    """Return roughly how long ago a time was: `just now`, `5 minutes ago`, `3 days ago`."""
    minutes = int((datetime.now(UTC) - datetime.fromisoformat(stored)).total_seconds() // 60)
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= 2 * length:
            return f"{minutes // length} {unit}s ago"
    return "just now"


def time_with_zone(when: datetime) -> str:
    """Return a datetime for a printout: `4 March 2025, 19:05 CET`, without the zone if it has none."""
    zone = when.tzname() or ""
    if zone.startswith("UTC"):  # In a browser, Python calls each zone by its offset: UTC+0100, and even UTC-0000.
        zone = str(timezone(when.utcoffset() or timedelta()))
    return f"{day(when.date().isoformat())}, {when:%H:%M} {zone}".strip()


def stamped(stored: str, zone: tzinfo | None) -> str:
    """Return the time of an entry's stamp as it was in `zone`. One that cannot be read stays as it was written."""
    try:
        when = datetime.fromisoformat(stored)
        return time_with_zone(when.replace(tzinfo=when.tzinfo or UTC).astimezone(zone or UTC))
    except (ValueError, OverflowError):
        return stored
