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
from scorekeeper.sheets.layout.text import fitted_text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import ACCENT, SOFT, WIDTH

_GAP = 2.5 * mm


@dataclass(frozen=True)
class PrintableGame:
    """A game to print. `phonies` are the spellings that its word list lacks; an unfinished game marks none."""

    record: GameRecord
    phonies: frozenset[str] = frozenset()


def score_sheets(games: Iterable[PrintableGame], *, printed: datetime, paper: str = "a4") -> bytes:
    """One PDF in which each game begins a new page. Every time on a sheet is shown in the zone of `printed`."""
    contents = [content_of(game.record, game.phonies, printed) for game in games]
    if not contents:
        raise ValueError("There are no games to print.")
    title = contents[0].headline if len(contents) == 1 else f"Score sheets of {len(contents):,} games"
    return build_pdf(map(_printout, contents), title=title, paper=paper, printed=printed)


def _printout(content: SheetContent) -> Printout:
    """To keep to one page, empty rows go first, then the board shrinks, and then the notes go overleaf."""
    frame = PageFrame(" · ".join(filter(None, [content.headline, content.event, *content.occasion])), content.foot)
    top, table, review = heading(content), TurnTable(content), ReviewBand(content)
    signing = signature_lines(
        [f"Signature: {each.name}" for each in content.columns], left=table.numbers, gutter=GUTTER
    )
    left = frame.first_room - stack_height(top) - _GAP - table.height
    free = left - _GAP - height_of(signing)

    def spare_rows(height: float) -> int:
        return max(0, min(table.usual_spare, int(height // table.spare_height)))

    for beside, overleaf in ((review.notes, []), (review.overleaf, review.notes)) if free > 0 else ():
        spare = spare_rows(free - review.needed(beside))
        room = free - spare * table.spare_height
        if (band := review.within(room, beside)) is not None:
            first_page = [*top, with_gap(_GAP, table.block(spare)), with_gap(_GAP, band)]
            return Printout(frame, [*first_page, with_gap(room - height_of(band), signing), *overleaf])
    whole = review.within(review.largest, review.notes)
    band, under = (review.band(review.largest, []), review.notes) if whole is None else (whole, [])
    turns = with_gap(_GAP, table.block(spare_rows(left)))
    return Printout(frame, [*top, turns, with_gap(2 * _GAP, band), *under, with_gap(2 * _GAP, signing)])


def heading(content: SheetContent) -> list[Flowable]:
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
