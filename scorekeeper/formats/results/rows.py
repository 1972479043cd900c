"""Reading one row of a table of results: who played and what they scored, or why the row is not a game."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.club.imports.found import NO_DETAILS, FoundSeat, RowLog, RowPlace
from scorekeeper.club.results import ResultState
from scorekeeper.core.errors import FileError
from scorekeeper.core.names import name_key
from scorekeeper.core.phrases import shortened
from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.formats.people.cells import is_remark, refuse_spreadsheet_error
from scorekeeper.formats.results import cells, seats
from scorekeeper.formats.results.dates import WrittenDate, read_date, time_of_day
from scorekeeper.formats.results.meanings import MEANINGS, ColumnLayout
from scorekeeper.formats.results.row_dates import dated_rows
from scorekeeper.formats.results.tables import SheetTable, with_names_filled
from scorekeeper.formats.spreadsheet.reading import MAX_COLUMNS, SheetRow

UNREADABLE = "unreadable"  # The reason of a row that is logged as doubtful.

_REAL_SCORE = 100  # More than a bye is usually given.
# A bye's opponent is given these names, but so are some people.
_STAND_INS = frozenset(form for name in ("Bye", "Dummy", "Phantom", "Ghost") for form in (name, name.upper()))
_DETAILS = ("handicap", "bingos", "word", "word-points")


class RowEntry(NamedTuple):
    """A row that holds a whole game, or one player's part in a game."""

    place: RowPlace
    date_text: str
    date: WrittenDate
    seats: tuple[FoundSeat, ...]
    state: ResultState
    seconds: int | None
    round: str
    game: str
    table: str
    opponent: str = ""  # Where the row names one, but has not their score.
    outcome: str = ""  # In a row for one player, the cell that says whether they won.
    spread: int | None = None  # Likewise, by how much.
    not_played: str = ""  # Why the game of this one player's row is left out, with its other rows.


class _NotAGameError(Exception):
    """A row that is rightly left out. Without a `reason`, it is too empty to mention."""

    def __init__(self, reason: str = "") -> None:
        self.reason = reason


class RowReader:
    """Reads the rows of one table. A row is padded with empty cells, and the last stands for any missing column."""

    def __init__(self, table: SheetTable, layout: ColumnLayout) -> None:
        self._table, self._layout = table, layout
        self._at = at = dict.fromkeys(MEANINGS, -1) | layout.columns
        self._padding = ("",) * min(MAX_COLUMNS + 1, max(at.values()) + 2)
        self._is_export = layout.is_our_export
        self._is_one_player = layout.has_row_for_each_player
        self._seats = layout.seats[:1] if self._is_one_player else layout.seats
        self._names = [(at[f"name{seat}"], at[f"surname{seat}"]) for seat in self._seats]
        self._scores = [at[f"score{seat}"] for seat in self._seats]
        self._places = [at[f"place{seat}"] for seat in self._seats]
        self._details = [itemgetter(*(at[f"{kind}{seat}"] for kind in _DETAILS)) for seat in self._seats]
        self._handicaps = [itemgetter(at[f"gross{seat}"], at[f"added-handicap{seat}"]) for seat in self._seats]
        self._remarks = [at[meaning] for meaning in ("note", "status", "outcome", "scores") if at[meaning] >= 0]
        self._labels = itemgetter(at["round"], at["game"], at["table"])
        self._marks = itemgetter(at["friendly"], at["ladder"], at["note"], at["status"])
        self._real_names = self._stand_ins_who_play()

    def entries(self, log: RowLog, on_progress: OnProgress) -> Iterator[RowEntry]:
        """Yield the rows that hold games, and note the others in `log`."""
        rows = list(dated_rows(with_names_filled(self._table, self._layout), self._layout, log))
        for row, date_text in with_progress(rows, on_progress, every=100):
            place = RowPlace(self._table.sheet, row.line)
            try:
                yield self._entry(row, date_text, place)
            except _NotAGameError as left_out:
                if part := self._unplayed_part(row, date_text, place, left_out.reason):
                    yield part
                elif left_out.reason:
                    log.skip(left_out.reason, place, shortened(", ".join(filter(None, row.cells)), 90))
            except FileError as error:
                log.doubtful.add(place, error.cause)
                if part := self._unplayed_part(row, date_text, place, UNREADABLE):
                    yield part

    def _entry(self, row: SheetRow, date_text: str, place: RowPlace) -> RowEntry:
        cell, at = row.cells + self._padding, self._at
        names, scores = self._names_and_scores(cell)
        if self._is_export:
            self._check_exported(cell, names)
        elif not self._is_plainly_played(cell, names, scores):
            self._check_played(row, cell, names, scores, is_dated=read_date(cell[at["date"]]) is not None)
        found = [
            self._seat(cell, seat, name, score)
            for seat, (name, score) in enumerate(zip(names, scores, strict=True))
            if name or not _is_nothing(score)
        ]
        if self._is_one_player:
            seated = tuple(found)
        elif len(found) < 2:
            raise FileError("A game needs two players.")
        else:
            seated = seats.with_places(found, self._winners(cell, found))
        date = self._date(date_text)
        seconds = time_of_day(cell[at["time"]]) if date.seconds is None else date.seconds
        round_label, game, table = self._labels(cell)
        state = _state_of(*self._marks(cell))
        entry = RowEntry(place, date_text, date, seated, state, seconds, round_label, game, table)
        if not self._is_one_player:
            return entry
        spread = cells.number_in(cell[at["spread"]])
        return entry._replace(opponent=cell[at["name2"]], outcome=cell[at["outcome"]], spread=spread)

    def _unplayed_part(self, row: SheetRow, date_text: str, place: RowPlace, reason: str) -> RowEntry | None:
        """Return an entry for one player's row that gives no score, such as `Bye`'s, so that its game is known."""
        cell = row.cells + self._padding
        date = read_date(date_text, self._table.epoch)
        if not self._is_one_player or not date or reason in ("", "remark"):
            return None
        if self._at["name2"] >= 0 and reason != UNREADABLE:
            return None
        round_label, game, table = self._labels(cell)
        seat = FoundSeat(shortened(cell[self._at["name1"]], 40), 0)
        entry = RowEntry(place, date_text, date, (seat,), "counts", None, round_label, game, table)
        has_game = game or table or reason == UNREADABLE or cells.why_not_played(seat.name)
        return entry._replace(opponent=cell[self._at["name2"]], not_played=reason) if has_game else None

    def _names_and_scores(self, cell: tuple[str, ...]) -> tuple[list[str], list[str]]:
        at = self._at
        names = [f"{cell[name]} {cell[surname]}".strip() for name, surname in self._names]
        if not self._is_export:
            names = ["" if cells.is_empty(name) else name for name in names]
        scores = [cell[score] for score in self._scores]
        if at["scores"] >= 0:
            scores[:2] = cells.two_scores(cell[at["scores"]]) or [cell[at["scores"]]] * 2
        elif at["winning-score"] >= 0:
            scores[:2] = cell[at["winning-score"]], cell[at["losing-score"]]
            stated = self._stated_winners(cell, names)
            if stated == [1]:
                scores[:2] = scores[1], scores[0]
            elif not stated and scores[0] != scores[1] and all(names[:2]):
                raise FileError("The row does not say which of its players won, so whose score is which is unknown.")
        return names, scores

    def _seat(self, cell: tuple[str, ...], seat: int, name: str, score: str) -> FoundSeat:
        if not name:
            raise FileError(f"The score {seats.quoted(score)} has no name.")
        name = seats.read_name(name)
        written = self._details[seat](cell)
        details = seats.read_details(*written) if any(written) else NO_DETAILS
        place = cell[self._places[seat]]
        found = FoundSeat(name, seats.read_score(score, name), seats.read_place(place) if place else 0, details)
        gross, to_add = self._handicaps[seat](cell)
        return seats.with_handicap(found, gross, to_add) if gross or to_add else found

    def _date(self, text: str) -> WrittenDate:
        if written := read_date(text, self._table.epoch):
            return written
        refuse_spreadsheet_error(text, "date", 0)
        if not text:
            raise FileError("The game has no date.")
        raise FileError(f"{seats.quoted(text)} is not a date with a day, a month and a year.")

    def _check_exported(self, cell: tuple[str, ...], names: list[str]) -> None:
        """Leave out what our own export does not count. An older export does not say, and so other cells must."""
        if ladder := cell[self._at["ladder"]].lower():
            if ladder.startswith("no"):
                raise _NotAGameError("not-counted")
        elif cell[self._at["status"]].lower() == "unfinished":
            raise _NotAGameError("unplayed")
        elif any(" & " in name for name in names):
            raise _NotAGameError("teams")
        elif event := cell[self._at["event"]]:
            advice = "If such games count for the club, leave the column Event unused."
            raise FileError(f"This game is from {seats.quoted(event)}, which may be a tournament. {advice}")

    def _is_plainly_played(self, cell: tuple[str, ...], names: list[str], scores: list[str]) -> bool:
        """Say quickly, of most rows, that `_check_played` would find nothing."""
        if not all(map(cells.number_in, scores)) or not all(names) or cells.is_summary(names[0]):
            return False
        remarks = [cell[at] for at in (self._at["name2"], *self._remarks)]
        return not any(map(cells.why_not_played, names + remarks)) and bool(len(names) > 1 or any(self._labels(cell)))

    def _check_played(
        self, row: SheetRow, cell: tuple[str, ...], names: list[str], scores: list[str], *, is_dated: bool
    ) -> None:
        """Leave out a bye, a forfeit, a game that was not played, a total or a remark."""
        named = [name for name in names if name]
        has_no_scores = all(map(_is_nothing, scores))
        if has_no_scores and not any(map(cells.could_be_name, named)):
            raise _NotAGameError(
                "remark" if len(row.cells) - row.cells.count("") == 1 and not row.only_formulas else ""
            )
        if named and all(map(cells.is_summary, named)) and not (self._is_one_player and any(self._labels(cell))):
            raise _NotAGameError("remark")
        opponent = [cell[self._at["name2"]]] if self._is_one_player else []
        for text in (*named, *opponent, *scores, *(cell[at] for at in self._remarks)):
            if (reason := cells.why_not_played(text)) and text.lower() not in self._real_names:
                raise _NotAGameError(reason)
        if len(named) < 2 and not is_dated:
            signs_of_a_total = [not named, is_remark(row), not any(self._labels(cell))]
            if sum(signs_of_a_total) >= 2:
                raise _NotAGameError("remark")
        if has_no_scores and (not self._is_one_player or cells.is_empty(scores[0])):
            raise _NotAGameError(
                "unplayed" if len(named) > 1 or self._is_one_player else "bye" if is_dated else "remark"
            )
        if any(map(_marks_forfeit, scores)):
            raise _NotAGameError("forfeit")
        if len(named) == 1 and not self._is_one_player:
            if is_remark(row):
                raise _NotAGameError("remark")
            if all(_is_nothing(score) for name, score in zip(names, scores, strict=True) if not name):
                raise _NotAGameError("bye")

    def _stand_ins_who_play(self) -> set[str]:
        """Return the names such as `bye` that are someone's: they win a game, or their scores vary as a player's do."""
        own_scores: dict[str, set[int]] = defaultdict(set)
        real_names = set()
        for row in (row for row in self._table.rows if not _STAND_INS.isdisjoint(row.cells)):
            scores = [cells.number_in(row.cell(at)) or 0 for at in self._scores if at >= 0]
            for (at, _), score in zip(self._names, scores, strict=False):
                if row.cell(at) in _STAND_INS and score > _REAL_SCORE:
                    own_scores[name := row.cell(at).lower()].add(score)
                    if len(own_scores[name]) > 2 or score > min(scores):
                        real_names.add(name)
        return real_names

    def _stated_winners(self, cell: tuple[str, ...], names: list[str]) -> list[int]:
        if winner := cell[self._at["winner"]]:
            keys = {name_key(each) for each in (winner, *winner.split(", "))}
            return [seat for seat, name in enumerate(names) if name and name_key(name) in keys]
        if (outcome := cell[self._at["outcome"]]) and not any(names[2:]):
            return [0] if cells.WIN.fullmatch(outcome) else [1] if cells.LOSS.fullmatch(outcome) else []
        return []

    def _winners(self, cell: tuple[str, ...], found: list[FoundSeat]) -> list[int]:
        """Return the winners whom the row names. Outside our own export, one with the lower score is likely a slip."""
        if self._is_export and found[0].place:
            return []
        stated = self._stated_winners(cell, [seat.name for seat in found])
        for winner in [] if self._is_export else stated or [0] * self._layout.winner_first:
            best = max(found, key=lambda seat: seat.score)
            if (own := found[winner]).score < best.score:
                cause = f"{own.name} is the winner, but scored {own.score} to the {best.score} of {best.name}."
                advice = " If the handicap is still to be added, say so for its column."
                raise FileError(cause + (advice if own.details.handicap else ""))
        return stated


@cells.cell_cache
def _is_nothing(score: str) -> bool:
    """Say whether a score's cell is empty, or holds what a formula shows while it waits for a game."""
    return cells.is_empty(score) or cells.number_in(score) == 0 or score == "0-0"


@cells.cell_cache
def _marks_forfeit(score: str) -> bool:
    return bool(cells.FORFEIT_MARK.fullmatch(score))


@cells.cell_cache
def _state_of(friendly: str, counts: str, *remarks: str) -> ResultState:
    is_marked = cells.YES.fullmatch(friendly) or cells.NO.fullmatch(counts)
    return "friendly" if is_marked or any(map(cells.FRIENDLY.fullmatch, (friendly, counts, *remarks))) else "counts"
