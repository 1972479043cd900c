"""How an event's refusals name its players, rounds, matches and results. The log and the pages say it alike."""

from collections.abc import Iterable
from itertools import islice

from scorekeeper.core.phrases import joined
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.rounds import Match, MatchResult


def sentence(words: str) -> str:
    """Return the words with a capital letter and a full stop."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def listed(items: Iterable[object], most: int = 12, *, total: int | None = None) -> str:
    """Return `A, B and C`, ending in `and 3 more` if there are more than `most`.

    If their `total` is given, only the items that are named are read.
    """
    words = [str(item) for item in (items if total is None else islice(items, most))]
    total = len(words) if total is None else total
    if total > most:
        words[most:] = [f"{total - most} more"]
    return joined(words)


def how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def player_names(event: Event, entrants: Iterable[int]) -> str:
    return listed(map(event.name, entrants))


def verb_for(event: Event, entrant: int, verb: str) -> str:
    """Return `wins` or `has` for one player, and `win` or `have` for two who play as one entrant."""
    if len(event.entrant(entrant).names) == 1:
        return verb
    return "have" if verb == "has" else verb.removesuffix("s")


def name_and_verb(event: Event, entrant: int, verb: str) -> str:
    """Return `Ada wins`, or `Ada & Ben win`."""
    return f"{event.name(entrant)} {verb_for(event, entrant, verb)}"


def table_names(matches: Iterable[Match]) -> str:
    """Return `table 3` or `tables 1, 3 and 4`."""
    numbers = sorted(match.table for match in matches)
    return ("table " if len(numbers) == 1 else "tables ") + joined(map(str, numbers))


def round_name(event: Event, division: Division, number: int) -> str:
    """Return `round 2`, or `round 2 of division B` if the event has several divisions."""
    return f"round {number} of division {division.name}" if len(event.divisions) > 1 else f"round {number}"


def match_name(fixture: Fixture) -> str:
    return f"table {fixture.match.table} in round {fixture.round.number}" if fixture.round else "the play-off"


def score_line(event: Event, match: Match, scores: tuple[int, int], winner: int | None = None) -> str:
    """Return `Ada 400, Ben 350`, with the winner's name if the scores do not show who won."""
    line = ", ".join(f"{event.name(entrant)} {score}" for entrant, score in zip(match.entrants, scores, strict=True))
    return f"{line}, won by {event.name(winner)}" if winner and winner != match.leader(scores) else line


def result_line(event: Event, match: Match, result: MatchResult | None) -> str:
    if result is None:
        return "no result"
    if result.scores is None:
        return f"forfeited by {player_names(event, result.forfeited)}"
    return score_line(event, match, result.scores, result.winner)
