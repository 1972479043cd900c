"""When a table can no longer change its own result, and can only dispute it."""

from scorekeeper.tournament.event import Event, Fixture


def why_closed(event: Event, fixture: Fixture) -> str | None:
    """Return why a match's result is closed to its table, such as `round 2 is published`, or None if it is open.

    A match without a result is always open, since its first result is still to come from the table.
    """
    if not fixture.match.result:
        return None
    if all(division.finished for division in event.divisions if division.entrants):
        return "every round is played"
    if fixture.round and fixture.round.number < len(fixture.division.published):
        return f"round {fixture.round.number + 1} is published"
    return None
