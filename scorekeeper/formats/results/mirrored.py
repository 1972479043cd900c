"""Counting a game once when a table has it from both sides: a row for Ann against Ben, and one for Ben against Ann."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from scorekeeper.club.imports.found import NO_DETAILS, FoundSeat, RowLog
from scorekeeper.club.imports.matching import Identify
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results.grouping import DatedEntry
from scorekeeper.formats.results.rows import RowEntry
from scorekeeper.formats.results.seats import as_text

_Pair = tuple[int, int]  # Where two rows are among a table's entries, the earlier first.


def join_mirrored(entries: Sequence[DatedEntry], identify: Identify, log: RowLog) -> Sequence[DatedEntry]:
    """Return each game once. Where games are written from both sides, two sides that disagree are doubtful."""
    rows = _with_mirrored_scores(entries)
    if not rows:
        return entries
    same = list(_pairs(entries, rows, lambda seat: (identify(seat.name), seat.score)))
    other_names = [
        (first, second)
        for first, second in _pairs(entries, _without(rows, same), lambda seat: seat.score)
        if _share_a_name(entries[first][1], entries[second][1], identify)
    ]
    days = _mirrored_days(entries, same, other_names)
    other_names = [pair for pair in other_names if entries[pair[0]][0] in days]
    left = _without((at for at, (day, _) in enumerate(entries) if day in days), same + other_names)
    other_scores = list(_pairs(entries, left, lambda seat: identify(seat.name)))

    games = dict(enumerate(entries))
    for first, second in same:
        let_others_run()
        (day, entry), (_, mirror) = games[first], games.pop(second)
        games[first] = day, _with_details_of(entry, mirror)
        log.skip("repeated", mirror.place, f"{as_text(mirror.seats)}, as on line {entry.place.line}")
    for pairs, difference in ((other_names, "another name"), (other_scores, "other scores")):
        for pair in pairs:
            for at, other in (pair, pair[::-1]):
                cause = f"Line {entries[other][1].place.line} seems to be the same game from the other side"
                log.doubtful.add(games.pop(at)[1].place, f"{cause}, with {difference}.")
    return list(games.values())


def _with_mirrored_scores(entries: Sequence[DatedEntry]) -> list[int]:
    """Return the rows whose scores some row of their day has the other way round. In most tables they are few."""
    scores = [(day, entry.seats[0].score, entry.seats[1].score) for day, entry in entries]
    known = set(scores)
    return [at for at, (day, own, other) in enumerate(scores) if (day, other, own) in known]


def _pairs(
    entries: Sequence[DatedEntry], rows: Iterable[int], describe: Callable[[FoundSeat], object]
) -> Iterator[_Pair]:
    """Pair rows of one day whose two seats are described the same, but the other way round."""
    waiting: dict[tuple[object, ...], deque[int]] = defaultdict(deque)
    for at in rows:
        let_others_run()
        day, entry = entries[at]
        if len(entry.seats) == 2:
            own, other = map(describe, entry.seats)
            if partners := waiting.get((day, other, own)):
                yield partners.popleft(), at
            else:
                waiting[day, own, other].append(at)


def _without(rows: Iterable[int], pairs: list[_Pair]) -> list[int]:
    paired = {at for pair in pairs for at in pair}
    return [at for at in rows if at not in paired]


def _share_a_name(entry: RowEntry, mirror: RowEntry, identify: Identify) -> bool:
    """Say whether either player is also in the opposite seat of the other row, perhaps by their first name alone."""
    return any(
        identify(seat.name) == identify(other.name) or other.name.split()[:1] == [seat.name]
        for one, two in ((entry, mirror), (mirror, entry))
        for seat, other in zip(one.seats, reversed(two.seats), strict=True)
    )


def _mirrored_days(entries: Sequence[DatedEntry], same: list[_Pair], other_names: list[_Pair]) -> set[str]:
    """Return the days on which most rows pair up, or all the days if most of the table's rows do."""
    rows = Counter(day for day, _ in entries)
    paired = Counter(entries[at][0] for pair in same + other_names for at in pair)
    if 2 * paired.total() > rows.total():
        return set(rows)
    return {day for day in {entries[at][0] for at, _ in same} if 2 * paired[day] > rows[day]}


def _with_details_of(entry: RowEntry, mirror: RowEntry) -> RowEntry:
    def fuller(seat: FoundSeat, other: FoundSeat) -> FoundSeat:
        return seat if other.details is NO_DETAILS or seat.details is not NO_DETAILS else other

    return entry._replace(seats=tuple(map(fuller, entry.seats, reversed(mirror.seats))))
