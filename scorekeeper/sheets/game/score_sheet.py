"""The score sheets of games that have been played."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.game.record import GameRecord
from scorekeeper.sheets.game.content import SheetContent, content_of
from scorekeeper.sheets.game.review import ReviewBand
from scorekeeper.sheets.game.turn_table import GUTTER, TurnTable
from scorekeeper.sheets.layout.blocks import height_of, masthead, signature_lines, stack_height, with_gap
from scorekeeper.sheets.layout.document import PageFrame, Printout, build_pdf
from scorekeeper.sheets.layout.fonts import REGULAR
from scorekeeper.sheets.layout.pen import ACCENT, SOFT, WIDTH
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup

_GAP = 2.5 * mm


@dataclass(frozen=True)
class PrintableGame:
    """A game to print. `phonies` are the spellings that its word list lacks; an unfinished game marks none."""

    record: GameRecord
    phonies: frozenset[str] = frozenset()


def score_sheets(games: Iterable[PrintableGame], *, printed: datetime, paper: str = "a4") -> bytes:
    """Return one PDF in which each game begins a new page. Times are shown in the zone of `printed`."""
    contents = [content_of(game.record, game.phonies, printed) for game in games]
    if not contents:
        raise ValueError("There are no games to print.")
    title = contents[0].headline if len(contents) == 1 else f"Score sheets of {len(contents):,} games"
    return build_pdf(map(_printout, contents), title=title, paper=paper, printed=printed)


def _printout(content: SheetContent) -> Printout:
    """Lay out one game. To keep to one page, empty rows go first, then the board shrinks, then notes go overleaf."""
    frame = PageFrame(" · ".join(filter(None, [content.headline, content.event, *content.occasion])), content.foot)
    heading = _heading(content)
    table = TurnTable(content)
    review = ReviewBand(content)
    captions = [f"Signature: {column.name}" for column in content.columns]
    signatures = signature_lines(captions, left=table.numbers_width, gutter=GUTTER)
    under_table = frame.first_room - stack_height(heading) - _GAP - table.height
    free = under_table - _GAP - height_of(signatures)

    def one_page_with(notes: list[Flowable]) -> list[Flowable] | None:
        """Return the whole of the first page with these notes beside the board, or None if they do not fit."""
        if free <= 0:
            return None
        empty_rows = table.empty_rows_within(free - review.usual_height(notes))
        room = free - empty_rows * table.row_height
        band = review.band_within(room, notes)
        if band is None:
            return None
        turns = with_gap(_GAP, table.block(empty_rows))
        return [*heading, turns, with_gap(_GAP, band), with_gap(room - height_of(band), signatures)]

    if page := one_page_with(review.notes):
        return Printout(frame, page)
    if page := one_page_with(review.notes_overleaf):
        return Printout(frame, [*page, *review.notes])

    # The game needs several pages anyway, so the board keeps its largest size.
    notes_below = []
    band = review.band_within(review.sizes.largest, review.notes)
    if band is None:
        band = review.band(review.sizes.largest, [])
        notes_below = review.notes
    turns = with_gap(_GAP, table.block(table.empty_rows_within(under_table)))
    return Printout(frame, [*heading, turns, with_gap(2 * _GAP, band), *notes_below, with_gap(2 * _GAP, signatures)])


def _heading(content: SheetContent) -> list[Flowable]:
    """Return the top of a sheet: the occasion, the rules and the result."""
    rules = join_with_dots(
        [*(f"<b>{to_markup(title)}</b>" for title in content.rules), to_markup(" ".join(content.rule_sentences))]
    )
    blocks = [
        *masthead(content.event or "Score sheet", content.occasion, ACCENT),
        with_gap(0.8 * mm, text_block(rules, text_style(8, REGULAR, SOFT))),
        with_gap(2 * mm, fitted_text(to_markup(content.headline), WIDTH, (22, 18, 15, 13))),
    ]
    if content.ranking:
        places = (f"<b>{each.place}</b> {to_markup(each.name)} <b>{each.final}</b>" for each in content.ranking)
        blocks.append(with_gap(1, fitted_text(join_with_dots(places), WIDTH, (11, 9), REGULAR)))
    blocks.append(with_gap(1.5, text_block(to_markup(" ".join(content.explanation)), text_style(8.5))))
    return blocks + [
        with_gap(1.5, text_block(f"<b>{team}:</b> {to_markup(names)}")) for team, names in content.teams.items()
    ]
