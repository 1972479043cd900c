"""What a recount finds: each figure on the sheets that is wrong, where they differ, and whether the winner changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from scorekeeper.game.actions import Adjust
from scorekeeper.game.desk.ending import read_endings
from scorekeeper.game.desk.figures import SheetTurn, SheetTurns, read_sheets
from scorekeeper.game.desk.papers import Papers
from scorekeeper.game.desk.recorded import CountedTurn, counted_turns
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup

# A play's score is wrong; a running total is not the last one plus the score; one or the other, on a sheet that has
# only totals; or the final score is not the last total plus the unplayed tiles and the time.
MistakeKind = Literal["miscount", "addition", "either", "ending"]


@dataclass(frozen=True)
class Mistake:
    """One wrong figure. For an addition or an ending, `sum_of` holds the two figures that were to be added."""

    kind: MistakeKind
    seat: int
    turn: int | None  # Its index in playing order. An ending has none.
    written: int
    right: int
    sum_of: tuple[int, int] | None = None


@dataclass(frozen=True)
class SheetDifference:
    """A turn for which the two sheets have different figures or words."""

    turn: int
    part: Literal["score", "total", "word"]
    first: int | str
    second: int | str


@dataclass(frozen=True)
class PaperResult:
    """The final scores by seat, and the winners, as one sheet has them. With no `sheet`, as the table agreed them."""

    sheet: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]


@dataclass(frozen=True)
class Findings:
    """A recounted game beside its papers. `mistakes` gives each one with the sheets that have it, numbered from 0."""

    game: Game
    turns: Sequence[CountedTurn]
    sheets: Sequence[SheetTurns]
    mistakes: dict[Mistake, list[int]]
    differences: Sequence[SheetDifference]
    on_paper: Sequence[PaperResult]
    guessed: Sequence[int]  # The turns that nobody remembered.

    @property
    def has_both_sheets(self) -> bool:
        return all(self.sheets)

    @property
    def winner_changes(self) -> bool:
        return any(result.winners != self.game.winners for result in self.on_paper)

    @property
    def scores_change(self) -> bool:
        return any(result.scores != self.game.scores for result in self.on_paper)

    @property
    def totals(self) -> list[int]:
        """The right running total after each turn."""
        seats = len(self.game.setup.seats)
        by_seat = [
            list(accumulate((turn.points for turn in self.turns[seat::seats]), initial=handicap))[1:]
            for seat, handicap in enumerate(self.game.setup.handicaps)
        ]
        return [by_seat[index % seats][index // seats] for index in range(len(self.turns))]

    @property
    def turns_with_mistakes(self) -> set[int | None]:
        return {mistake.turn for mistake in self.mistakes}


def examine(setup: Setup, papers: Papers, game: Game) -> Findings:
    """Compare the game that was rebuilt from some papers with what they say."""
    seats = len(setup.seats)
    sheets = read_sheets(setup, papers)
    turns = counted_turns(game)
    found = [(each, number) for number, sheet in enumerate(sheets) for each in _mistakes_on(sheet, turns, seats)]
    found.sort(key=lambda pair: pair[0].turn or 0)
    tallies = game.outcome.tallies if game.outcome else ()
    endings = [tally.final - tally.subtotal for tally in tallies]
    last_totals = _last_totals(sheets, game.setup.handicaps)
    finals = [ending.final for ending in read_endings(setup, papers)]
    for seat, final in enumerate(finals):
        # A final score that is the right one, or follows from either sheet, was added up rightly.
        lasts = {number: totals[seat] for number, totals in last_totals.items()}
        if final not in (None, game.scores[seat], *(last + endings[seat] for last in lasts.values())):
            for number, last in lasts.items():
                mistake = Mistake("ending", seat, None, final or 0, last + endings[seat], (last, endings[seat]))
                found.append((mistake, number))
    mistakes: dict[Mistake, list[int]] = {}
    for mistake, number in found:
        mistakes.setdefault(mistake, []).append(number)
    on_paper = _paper_results(game, last_totals, endings, finals)
    return Findings(game, turns, sheets, mistakes, list(_differences(sheets)), on_paper, papers.answers.guessed)


def _mistakes_on(sheet: SheetTurns, turns: Sequence[CountedTurn], seats: int) -> Iterator[Mistake]:
    for index, written in sheet.items():
        right = turns[index].points if index < len(turns) else 0
        if written.points != right:
            yield Mistake("either" if written.from_totals else "miscount", index % seats, index, written.points, right)
        if _carried(written):
            sum_of = written.before, written.points
            yield Mistake("addition", index % seats, index, written.total, sum(sum_of), sum_of)


def _carried(turn: SheetTurn) -> int:
    """Return the points that a turn's addition gains or loses."""
    return turn.total - turn.before - turn.points


def _last_totals(sheets: Sequence[SheetTurns], handicaps: Sequence[int]) -> dict[int, list[int]]:
    """Return each typed sheet's last running totals, by seat, with the handicaps.

    A sheet that stops early is carried on from the other.
    """
    seats = len(handicaps)
    totals = {}
    for number, sheet in enumerate(sheets):
        if sheet:
            whole = {index: turn for other in (*sheets, sheet) for index, turn in other.items()}
            gains = [(index % seats, turn.total - turn.before) for index, turn in whole.items()]
            totals[number] = [
                handicaps[seat] + sum(gain for own, gain in gains if own == seat) for seat in range(seats)
            ]
    return totals


def _paper_results(
    game: Game, last_totals: dict[int, list[int]], endings: Sequence[int], finals: Sequence[int | None]
) -> list[PaperResult]:
    """Return the result on paper: one if the table agreed it or the sheets agree, and otherwise each sheet's."""
    by_sheet = {
        number: tuple(
            last + ending if final is None else final
            for last, ending, final in zip(totals, endings, finals, strict=True)
        )
        for number, totals in last_totals.items()
    }
    agreed = len(set(by_sheet.values())) == 1
    results = [
        PaperResult(None if agreed else number, each, _winners_at(game, each)) for number, each in by_sheet.items()
    ]
    return results[:1] if agreed else results


def _winners_at(game: Game, scores: Sequence[int]) -> tuple[int, ...]:
    """Return who would have won with these final scores. The engine says, since a tiebreak or a forfeit may decide."""
    return game.with_stored(Adjust(seat, score - game.scores[seat]) for seat, score in enumerate(scores)).winners


def _differences(sheets: Sequence[SheetTurns]) -> Iterator[SheetDifference]:
    """Yield where the sheets part. A total that only carries an earlier difference on is not one more."""
    first, second = sheets
    for index in sorted(first.keys() & second.keys()):
        one, other = first[index], second[index]
        if one.word and other.word and one.word != other.word:
            yield SheetDifference(index, "word", one.word, other.word)
        if one.points != other.points:
            yield SheetDifference(index, "score", one.points, other.points)
        if _carried(one) != _carried(other) and one.total != other.total:
            yield SheetDifference(index, "total", one.total, other.total)
