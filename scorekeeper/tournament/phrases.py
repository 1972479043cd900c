"""Phrases that refusals, warnings and the log share."""

from collections.abc import Iterable

from scorekeeper.core.phrases import joined
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.rounds import Match, MatchResult


def listed(items: Iterable[object], most: int = 12) -> str:
    """`A, B and C`, cut short after `most`."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return joined(words)


def player_names(event: Event, entrants: Iterable[int]) -> str:
    return listed(map(event.name, entrants))


def table_names(matches: Iterable[Match]) -> str:
    numbers = sorted(match.table for match in matches)
    return ("table " if len(numbers) == 1 else "tables ") + listed(numbers, len(numbers))


def round_name(event: Event, division: Division, number: int) -> str:
    return f"round {number}" + (f" of division {division.name}" if len(event.divisions) > 1 else "")


def match_name(fixture: Fixture) -> str:
    return f"table {fixture.match.table} in round {fixture.round.number}" if fixture.round else "the play-off"


def score_line(event: Event, match: Match, scores: tuple[int, int], winner: int | None = None) -> str:
    line = ", ".join(f"{event.name(entrant)} {score}" for entrant, score in zip(match.entrants, scores, strict=True))
    return f"{line}, won by {event.name(winner)}" if winner and winner != match.leader(scores) else line


def result_line(event: Event, match: Match, result: MatchResult | None) -> str:
    if result is None:
        return "no result"
    return (
        score_line(event, match, result.scores, result.winner)
        if result.scores
        else f"forfeited by {player_names(event, result.forfeited)}"
    )


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")
