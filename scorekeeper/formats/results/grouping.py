"""Joining rows that are about one game: a row for each player, or the whole game once from each side."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby

from scorekeeper.club.imports.found import NO_DETAILS, FoundSeat, RowLog
from scorekeeper.club.imports.matching import Identify
from scorekeeper.formats.results.cells import plain_label
from scorekeeper.formats.results.rows import UNREADABLE, RowEntry
from scorekeeper.formats.results.seats import with_places

DatedEntry = tuple[str, RowEntry]  # An entry with its day, as YYYY-MM-DD.
_Side = tuple[str | int, ...]


def join_players(entries: Sequence[DatedEntry], identify: Identify, log: RowLog) -> Iterator[DatedEntry]:
    """Yield an entry for each game of a table that has a row for each player."""
    has_opponents = any(entry.opponent for _, entry in entries)
    for group in _by_opponent(entries, identify) if has_opponents else _by_label(entries, identify):
        day, first = group[0]
        seats = [entry.seats[0] for _, entry in group]
        reason = next(filter(None, (entry.not_played for _, entry in group)), None)
        played = [seat for seat, (_, entry) in zip(seats, group, strict=True) if not entry.not_played]
        if unreadable := [entry.place for _, entry in group if entry.not_played == UNREADABLE]:
            if played:
                log.doubtful.add(unreadable[0], "The other rows of this game need this one.", rows=len(played))
        elif reason and len(played) < (1 if reason == "unplayed" else 2):
            log.skip(reason, first.place, ", ".join(seat.name for seat in seats))
        elif len(group) == 1:
            log.doubtful.add(first.place, f"No other row is for the same game as this one, of {seats[0].name}.")
        elif reason == "unplayed":
            log.doubtful.add(first.place, "Only some of this game's players have a score.", rows=len(group))
        elif len(played) > 4:
            cause = f"{len(group)} rows have this date and number, but a game has two to four players."
            log.doubtful.add(first.place, cause, rows=len(group))
        elif not any(seat.score for seat in seats):
            log.skip("unplayed", first.place, ", ".join(seat.name for seat in seats))
        else:
            yield day, first._replace(seats=with_places(played))


def _by_opponent(entries: Sequence[DatedEntry], identify: Identify) -> list[list[DatedEntry]]:
    groups: list[list[DatedEntry]] = []
    waiting: dict[tuple[str, ...], deque[list[DatedEntry]]] = defaultdict(deque)
    for day, entry in entries:
        own, other = identify(entry.seats[0].name), identify(entry.opponent)
        if partners := waiting.get((day, entry.round, other, own)):
            partners.popleft().append((day, entry))
        else:
            groups.append([(day, entry)])
            waiting[day, entry.round, own, other].append(groups[-1])
    return groups


def _by_label(entries: Sequence[DatedEntry], identify: Identify) -> list[list[DatedEntry]]:
    """Group rows by their day and their game's, round's and table's numbers. A gap has the number from above."""
    labels: list[tuple[str, ...]] = []
    for day, entry in entries:
        own = (day, plain_label(entry.round), plain_label(entry.game), plain_label(entry.table))
        above = labels[-1] if labels and labels[-1][0] == day else own
        labels.append(tuple(label or before for label, before in zip(own, above, strict=True)))
    labelled = list(zip(labels, entries, strict=True))
    runs = [[entry for _, entry in run] for _, run in groupby(labelled, lambda pair: pair[0])]
    by_label = defaultdict(list)
    for label, dated in labelled:
        by_label[label].append(dated)
    # Where a game's rows are together, a table's number may come again that night. Otherwise the rows were sorted.
    are_together = sum(len(run) > 1 for run in runs) > 0.8 * len(runs)
    return [game for group in (runs if are_together else by_label.values()) for game in _split(group, identify)]


def _split(group: list[DatedEntry], identify: Identify) -> list[list[DatedEntry]]:
    """Split rows with one number where a name comes again: the same people played another game at that table."""
    games: list[list[DatedEntry]] = [[]]
    seated: set[str] = set()
    for day, entry in group:
        if (person := identify(entry.seats[0].name)) in seated:
            games.append([])
            seated.clear()
        games[-1].append((day, entry))
        seated.add(person)
    return games if len({len(game) for game in games}) == 1 and len(games[0]) > 1 else [group]


def join_mirrored(entries: Sequence[DatedEntry], identify: Identify, log: RowLog) -> Sequence[DatedEntry]:
    """Return each game once, if most of a table's games are there from both sides. Otherwise return all the rows."""
    sides = [
        (day, *(part for seat in entry.seats for part in (identify(seat.name), seat.score))) for day, entry in entries
    ]
    counts = Counter(sides)
    if 2 * sum(min(count, counts[_other_side(side)]) for side, count in counts.items()) <= len(entries):
        return entries
    games: list[DatedEntry] = []
    waiting: dict[_Side, deque[int]] = defaultdict(deque)
    for side, (day, entry) in zip(sides, entries, strict=True):
        if partners := waiting.get(_other_side(side)):
            at = partners.popleft()
            games[at] = (day, _with_details_of(games[at][1], entry))
        else:
            waiting[side].append(len(games))
            games.append((day, entry))
    at_odds = _at_odds({at: side for side, queue in waiting.items() for at in queue})
    for at, other in at_odds.items():
        cause = f"Line {games[other][1].place.line} seems to be the same game from the other side, with other scores."
        log.doubtful.add(games[at][1].place, cause)
    return [game for at, game in enumerate(games) if at not in at_odds]


def _other_side(side: _Side) -> _Side:
    """Return the day, each person and each score as the opponent's row would have them."""
    return (side[0], *side[3:], *side[1:3]) if len(side) == 5 else ()


def _at_odds(unmatched: dict[int, _Side]) -> dict[int, int]:
    """Return the rows, each with its partner, that have the same two people on one day, from opposite sides."""
    by_people = {(side[0], side[1], side[3]): at for at, side in unmatched.items() if len(side) == 5}
    partners = {at: by_people.get((side[0], side[3], side[1]), at) for at, side in sorted(unmatched.items())}
    return {at: other for at, other in partners.items() if other != at}


def _with_details_of(entry: RowEntry, mirror: RowEntry) -> RowEntry:
    def fuller(seat: FoundSeat, other: FoundSeat) -> FoundSeat:
        return seat if other.details is NO_DETAILS or seat.details is not NO_DETAILS else other

    return entry._replace(seats=tuple(map(fuller, entry.seats, reversed(mirror.seats))))
