"""Working out what each column of a table holds, from its heading and from its cells."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from scorekeeper.formats.results.cells import number_in
from scorekeeper.formats.results.headings import holds_heading, is_spread
from scorekeeper.formats.results.meanings import SEATS
from scorekeeper.formats.results.misfits import misfit
from scorekeeper.formats.results.net_scores import net_and_gross, with_totals
from scorekeeper.formats.results.sampling import MOST_HANDICAP, USUAL_SCORES, SampledColumn, sample_columns
from scorekeeper.formats.spreadsheet.reading import MAX_COLUMNS, SheetRow

_MOST_LEAGUE_POINTS = 10
_OF_A_SEAT = ("surname", "place", "handicap", "bingos", "word", "word-points")
_AS_HEADED = ("round", "game", "table", "friendly", "ladder", "status", "event", "note")


class GuessedLayout(NamedTuple):
    meanings: list[str]  # Of each column, as `MEANINGS` names them. Together they may not be enough for a game.
    misfit: str | None  # Why these should not be trusted.


def guess_layout(headings: Sequence[str], rows: Sequence[SheetRow]) -> GuessedLayout:
    columns = sample_columns(headings, rows)
    own = _without_side_table(columns)
    meanings = _date_meanings(own)
    free = [column for column in own if column.at not in meanings]
    net, gross = net_and_gross(free)
    taken = {column.at for column in net + gross}
    names, scores = _names_and_scores(sorted(net + [column for column in free if column.at not in taken]))
    names.sort(key=lambda column: (column.side in ("opponent", "loser"), column.side if column.side.isdigit() else ""))
    meanings |= _seat_meanings(names, scores)
    meanings |= {at: f"gross{seat}" for at, seat in _seats_of(gross, names).items()}
    free = [column for column in own if column.at not in meanings]
    meanings |= _detail_meanings(free, names)
    for column in free:
        meaning = _other_meaning(column, names)
        if meaning and column.at not in meanings and meaning not in meanings.values():
            meanings[column.at] = meaning
    if len(scores) == 1 and scores[0].content == "number":
        meanings |= {column.at: "spread" for column in [each for each in free if _holds_spreads(each, names)][:1]}
    if len(names) == 1 and not {"game", "table"} & set(meanings.values()):
        unused = [column for column in own if column.at not in meanings]
        meanings |= {column.at: "game" for column in list(filter(_numbers_games, unused))[:1]}
    meanings = with_totals(meanings, own)
    return GuessedLayout([meanings.get(column.at, "") for column in columns], misfit(own, names))


def _without_side_table(columns: list[SampledColumn]) -> list[SampledColumn]:
    """Drop a ladder that is kept beside the games, beyond an empty column."""
    for gap in (column.at for column in columns if column.is_gap):
        left, right = columns[:gap], columns[gap + 1 :]
        has_games = sum(column.content == "text" for column in left) >= 2 and any(map(_is_headed_score, left))
        name = next((column for column in right if column.kind == "name" and not column.side), None)
        if has_games and name and any(column.title and column.kind in (None, "place", "rank") for column in right):
            return left
    return columns


def _date_meanings(columns: list[SampledColumn]) -> dict[int, str]:
    dated = [column for column in columns if column.content == "date"]
    headed = [column for column in columns if column.kind == "date"]
    # A form's `Timestamp` is when the game was typed, so any other date comes first.
    headed.sort(key=lambda column: (column.content != "date", "stamp" in column.title.lower()))
    others = [column for column in dated if column.kind in ("day", "time", "session") or _is_other_date(column)]
    if headed and (headed[0].content == "date" or not others):
        return {headed[0].at: "date"}
    if others:
        return {others[0].at: "date"}
    parts = {column.kind: column.at for column in columns if column.kind in ("day", "month", "year")}
    return {at: str(kind) for kind, at in parts.items()} if len(parts) == 3 else {}


def _is_other_date(column: SampledColumn) -> bool:
    """Say whether dates under an unknown heading are the games'. Under `Game ID`, five digits are not a date."""
    return column.heading is None and (column.is_unknown or "play" in column.title.lower())


def _is_headed_score(column: SampledColumn) -> bool:
    if column.kind == "score":
        return column.content != "date"
    is_large = column.content == "number" and column.middle >= USUAL_SCORES[0]
    return column.kind in ("", "outcome", "name") and (is_large or column.content == "scores")


def _names_and_scores(columns: list[SampledColumn]) -> tuple[list[SampledColumn], list[SampledColumn]]:
    """Return the columns of the players and of their scores. Those with unknown headings fill any gaps."""
    scores = list(filter(_is_headed_score, columns))
    if any(column.middle > _MOST_LEAGUE_POINTS or column.content == "scores" for column in scores):
        scores = [each for each in scores if each.content != "number" or not 0 < each.middle <= _MOST_LEAGUE_POINTS]
    names = [
        column
        for column in columns
        if column not in scores
        and (column.kind == "name" or (column.kind == "" and column.content == "text") or _is_empty_side(column))
    ]
    names = _without_repeats(names, scores)
    unknown = [column for column in columns if column.is_unknown]
    other_scores = [each for each in unknown if each.is_like_scores]
    other_names = _likeliest_names([column for column in unknown if column.content == "text"], names)
    pairs = [each for each in scores + ([] if scores else unknown) if each.content == "scores"]
    if pairs and sum(each.content == "number" for each in scores) < 2:
        scores, seats = pairs[:1], 2
    else:
        scores = [column for column in scores if column not in pairs]
        seats = min(len(names + other_names), len(scores + other_scores), len(SEATS))
        if len(names) >= 2 and len(scores) >= 2:
            seats = min(len(names), len(scores), len(SEATS))
        players = _best(names, other_names, seats)
        runs = _runs_after(players, scores + other_scores) if not any(each.side for each in scores) else []
        scores = _one_of_each(runs, scores) if runs else _best(scores, other_scores, seats)
    if seats == 1 and len(names) >= 2 and names[1].side in ("opponent", "loser", "2"):
        seats = 2  # A row for each player, which names the opponent but has not their score.
    return _best(names, other_names, max(seats, 1)), scores


def _runs_after(names: list[SampledColumn], numbers: list[SampledColumn]) -> list[list[SampledColumn]]:
    """Return the columns of numbers that follow each name, if every name has as many, or else nothing."""
    edges = [*(name.at for name in names), MAX_COLUMNS + 1]
    runs = [[column for column in numbers if start < column.at < end] for start, end in pairwise(edges)]
    return runs if len(runs) > 1 and all(len(run) * len(runs) == len(numbers) for run in runs) else []


def _one_of_each(runs: list[list[SampledColumn]], headed: list[SampledColumn]) -> list[SampledColumn]:
    """Return each player's score from among their own columns, or nothing if it could be either of two."""
    likely = [[column for column in run if column.is_like_scores] or run for run in runs]
    choices = [[column for column in run if column in headed] or run for run in likely]
    return [choice[0] for choice in choices] if all(len(choice) == 1 for choice in choices) else []


def _is_empty_side(column: SampledColumn) -> bool:
    return column.kind == "" and not column.content and column.side == "opponent"


def _best(headed: list[SampledColumn], others: list[SampledColumn], count: int) -> list[SampledColumn]:
    """Return so many columns. Of the headed ones, those with a side come first, and those with odd numbers last."""
    headed = sorted(
        headed, key=lambda column: (column.content == "number" and not column.is_like_scores, not column.side)
    )
    return sorted((headed + others)[:count], key=lambda column: column.at)


def _without_repeats(names: list[SampledColumn], scores: list[SampledColumn]) -> list[SampledColumn]:
    """Drop the columns that name one of the row's players again, as `Winner` or `First` does beside two others."""
    by_outcome = [column for column in names if column.side in ("winner", "loser")]
    if len(by_outcome) >= 2 and any(column.side == "winner" for column in scores):
        first_choice = by_outcome
    else:
        first_choice = [column for column in names if column not in by_outcome]
        names = first_choice if len(first_choice) >= max(2, sum(each.is_like_scores for each in scores)) else names
    kept: list[SampledColumn] = []
    for column in sorted(names, key=lambda column: (column not in first_choice, column.kind != "name")):
        if len(kept) < 2 or not _repeats(column, kept):
            kept.append(column)
    return sorted(kept, key=lambda column: column.at)


def _repeats(column: SampledColumn, others: list[SampledColumn]) -> bool:
    filled = [(at, value.casefold()) for at, value in enumerate(column.values) if value]
    same = sum(any(other.values[at].casefold() == value for other in others) for at, value in filled)
    return same > len(filled) / 2


def _likeliest_names(candidates: list[SampledColumn], names: list[SampledColumn]) -> list[SampledColumn]:
    """Sort columns of text so that those that share most values with another come first: people change sides."""
    values = {column.at: set(filter(None, column.values)) for column in candidates + names}

    def merit(column: SampledColumn) -> tuple[int, int, int]:
        own = values[column.at]
        shared = max((len(own & other) for at, other in values.items() if at != column.at), default=0)
        return shared, sum(map(bool, column.values)), len(own)

    kept: list[SampledColumn] = []
    for column in sorted(candidates, key=merit, reverse=True):
        if not _repeats(column, names + kept):
            kept.append(column)
    return kept


def _seat_meanings(names: list[SampledColumn], scores: list[SampledColumn]) -> dict[int, str]:
    """Give the names their seats in order, and each score the seat of its name."""
    meanings = {column.at: f"name{seat}" for seat, column in enumerate(names, 1)}
    sides = [column.side for column in names]
    if sides == ["winner", "loser"]:
        meanings[names[0].at] = "name-of-winner"
    if len(scores) == 1 and scores[0].content == "scores":
        return meanings | {scores[0].at: "scores"}
    if {column.side for column in scores} == {"winner", "loser"} and not {"winner", "loser"} & set(sides):
        return meanings | {each.at: "winning-score" if each.side == "winner" else "losing-score" for each in scores}
    return meanings | {at: f"score{seat}" for at, seat in _seats_of(scores, names).items()}


def _seats_of(columns: list[SampledColumn], names: list[SampledColumn]) -> dict[int, int]:
    """Return a seat for each of some columns of one kind: by its heading, or else in the order of the names."""
    sides = [name.side for name in names]
    seats: dict[int, int] = {}
    for column in columns:
        side = "2" if column.side == "opponent" and "opponent" not in sides else column.side
        owners = [seat for seat, name in enumerate(names, 1) if holds_heading(column.title, name.title)]
        if side and sides.count(side) == 1:
            seat = sides.index(side) + 1
        elif not side and len(owners) == 1:
            seat = owners[0]
        else:
            seat = int(side) if side.isdigit() and int(side) <= len(names) else 0
        if seat and seat not in seats.values():
            seats[column.at] = seat
    in_order = sorted(range(1, len(names) + 1), key=lambda seat: names[seat - 1].at)
    free = [seat for seat in in_order if seat not in seats.values()]
    left = [column.at for column in columns if column.at not in seats]
    return seats | dict(zip(left, free if len(left) >= len(free) else sorted(free), strict=False))


def _detail_meanings(columns: list[SampledColumn], names: list[SampledColumn]) -> dict[int, str]:
    meanings: dict[int, str] = {}
    for kind in _OF_A_SEAT:
        found = [column for column in columns if _detail_kind(column) == kind]
        if len(found) == 1 and len(names) > 1 and not found[0].side:
            # Alone at the end of a row of equals, it could be either player's, or the whole game's.
            is_own = names[1].side == "opponent" or names[0].at < found[0].at < names[1].at
            found = found if is_own and kind != "place" else []
        meanings |= {at: f"{kind}{seat}" for at, seat in _seats_of(found, names).items()}
    return meanings


def _detail_kind(column: SampledColumn) -> str | None:
    if column.kind == "word" and column.content == "number":
        return "word-points"
    if column.kind == "handicap" and column.middle > MOST_HANDICAP:
        return None  # Some clubs give that name to a rating.
    is_venue = column.kind == "place" and not any(value[:1].isdigit() for value in column.values)
    return None if is_venue and column.content else column.kind


def _other_meaning(column: SampledColumn, names: list[SampledColumn]) -> str | None:
    if column.kind in ("outcome", "", "name") and column.side in ("", "winner"):
        if column.content == "outcome":
            return "outcome"
        if len(names) > 1 and (_repeats(column, names) or (column.side == "winner" and column.content in ("text", ""))):
            return "winner"
    if column.kind == "outcome":
        return "note"
    if column.kind == "time" and column.content == "time":
        return "time"
    if column.kind == "session" and len(names) == 1:
        return "round"
    return column.kind if column.kind in _AS_HEADED and not column.side else None


def _holds_spreads(column: SampledColumn, names: list[SampledColumn]) -> bool:
    """Say whether a column has player 1's spread. A margin that is never negative does not show who won."""
    has_sign = any((number_in(value) or 0) < 0 for value in column.values)
    return is_spread(column.title) and (has_sign or [name.side for name in names] == ["winner", "loser"])


def _numbers_games(column: SampledColumn) -> bool:
    """Say whether a column could number the games of a table that has a row for each player."""
    runs = [len(list(run)) for _, run in groupby(column.values)]
    is_numbering = column.heading is None and column.content == "number"
    return is_numbering and sum(2 <= run <= 4 for run in runs) > 0.8 * len(runs)
