"""An event as anyone but its director may see it."""

from dataclasses import replace

from scorekeeper.tournament.event import Division, Event, Match


def for_viewers(event: Event) -> Event:
    """Without drafts, the words of disputes, and what else is known about a player besides the roster."""
    return replace(event, divisions=tuple(map(_division, event.divisions)))


def _division(division: Division) -> Division:
    return replace(
        division,
        entrants=tuple(replace(each, player=None, extra=()) for each in division.entrants),
        rounds=tuple(replace(each, matches=tuple(map(_match, each.matches))) for each in division.published),
        playoffs=tuple(map(_match, division.playoffs)),
    )


def _match(match: Match) -> Match:
    return replace(match, dispute="The director is looking into it.") if match.dispute else match
