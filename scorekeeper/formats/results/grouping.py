"""Joining the rows of one game, in a table that has a row for each player."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scorekeeper.club.imports.found import FoundSeat, RowLog
from scorekeeper.club.imports.matching import Identify
from scorekeeper.core.errors import FileError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results.cells import LOSS, TIE, WIN, plain_label
from scorekeeper.formats.results.meanings import ColumnLayout
from scorekeeper.formats.results.rows import UNREADABLE, RowEntry
from scorekeeper.formats.results.seats import read_name, with_places

DatedEntry = tuple[str, RowEntry]  # An entry with its day, as YYYY-MM-DD.


def join_players(
    entries: Sequence[DatedEntry], layout: ColumnLayout, identify: Identify, log: RowLog
) -> Iterator[DatedEntry]:
    """Yield an entry for each game of a table that has a row for each player."""
    if any(entry.opponent for _, entry in entries):
        groups = _by_opponent(entries, identify)
        if 2 * sum(len(group) for group in groups if len(group) == 1) >= len(entries):
            groups = [_with_opponents_row(group, log) for group in groups]
    else:
        groups = _by_label(entries, identify)
        if not layout.numbers_its_games:
            groups = [game for group in groups for game in _unnumbered_games(group, log)]
    for group in filter(None, groups):
        let_others_run()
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
        let_others_run()
        own, other = identify(entry.seats[0].name), identify(entry.opponent)
        if partners := waiting.get((day, entry.round, other, own)):
            partners.popleft().append((day, entry))
        else:
            groups.append([(day, entry)])
            waiting[day, entry.round, own, other].append(groups[-1])
    return groups


def _with_opponents_row(group: list[DatedEntry], log: RowLog) -> list[DatedEntry]:
    """Give a row that has no partner the opponent's, if its spread shows what they scored."""
    day, entry = group[0]
    if len(group) > 1 or entry.spread is None or not entry.opponent:
        return group
    try:
        opponent = FoundSeat(read_name(entry.opponent), entry.seats[0].score - entry.spread)
    except FileError as error:
        log.doubtful.add(entry.place, error.cause)
        return []
    return [*group, (day, entry._replace(seats=(opponent,)))]


def _unnumbered_games(group: list[DatedEntry], log: RowLog) -> list[list[DatedEntry]]:
    """Split the rows of a day or a round into games, at empty rows and into pairs of a winner and a loser."""
    blocks = [[group[0]]]
    for above, dated in pairwise(group):
        if dated[1].place.line > above[1].place.line + 1:
            blocks.append([])
        blocks[-1].append(dated)
    if len(blocks) == len(group):  # Empty rows that part all the rows show nothing.
        blocks = [group]
    games = []
    for block in blocks:
        pairs = [block[at : at + 2] for at in range(0, len(block), 2)]
        has_one_winner = sum(bool(WIN.fullmatch(entry.outcome)) for _, entry in block) == 1
        if all(len(pair) == 2 and _are_opponents(pair[0][1], pair[1][1]) for pair in pairs):
            games += pairs
        elif len(block) < 4 or (len(block) == 4 and (len(blocks) > 1 or has_one_winner)):
            games.append(block)
        else:
            cause = f"Nothing shows who played whom in the {len(block)} rows from here. Add a column of game numbers."
            log.doubtful.add(block[0][1].place, cause, rows=sum(entry.not_played != UNREADABLE for _, entry in block))
    return games


def _are_opponents(one: RowEntry, other: RowEntry) -> bool:
    """Say whether two rows' spreads, or else their marks of a win and a loss, fit each other's scores."""
    higher, lower = sorted((one, other), key=lambda entry: -entry.seats[0].score)
    lead = higher.seats[0].score - lower.seats[0].score
    if (higher.spread, lower.spread) == (lead, -lead):
        return True
    if not lead:
        return bool(TIE.fullmatch(higher.outcome) and TIE.fullmatch(lower.outcome))
    return bool(WIN.fullmatch(higher.outcome) and LOSS.fullmatch(lower.outcome))


def _by_label(entries: Sequence[DatedEntry], identify: Identify) -> list[list[DatedEntry]]:
    """Group rows by their day and their game's, round's and table's numbers. A gap has the number from above."""
    labels: list[tuple[str, ...]] = []
    for day, entry in entries:
        let_others_run()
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
        let_others_run()
        if (person := identify(entry.seats[0].name)) in seated:
            games.append([])
            seated.clear()
        games[-1].append((day, entry))
        seated.add(person)
    return games if len({len(game) for game in games}) == 1 and len(games[0]) > 1 else [group]
