"""The score sheets of games that have been played."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.game.record import Record
from scorekeeper.sheets.game.content import Content, content_of
from scorekeeper.sheets.game.review import Review
from scorekeeper.sheets.game.turn_table import GUTTER, TurnTable
from scorekeeper.sheets.layout.blocks import after, height_of, masthead, signatures, stack_height
from scorekeeper.sheets.layout.document import Frame, Printout, pdf
from scorekeeper.sheets.layout.fonts import REGULAR
from scorekeeper.sheets.layout.text import dotted, fitted, style, text, typed
from scorekeeper.sheets.layout.theme import ACCENT, SOFT, WIDTH

_GAP = 2.5 * mm


@dataclass(frozen=True)
class Printable:
    """A game to print. `phonies` are the spellings that its word list lacks; an unfinished game marks none."""

    record: Record
    phonies: frozenset[str] = frozenset()


def score_sheets(games: Iterable[Printable], *, printed: datetime, paper: str = "a4") -> bytes:
    """One PDF in which each game begins a new page. Every time on a sheet is shown in the zone of `printed`."""
    contents = [content_of(game.record, game.phonies, printed) for game in games]
    if not contents:
        raise ValueError("There are no games to print.")
    title = contents[0].headline if len(contents) == 1 else f"Score sheets of {len(contents):,} games"
    return pdf(map(_printout, contents), title=title, paper=paper, printed=printed)


def _printout(content: Content) -> Printout:
    """To keep to one page, empty rows go first, then the board shrinks, and then the notes go overleaf."""
    frame = Frame(" · ".join(filter(None, [content.headline, content.event, *content.occasion])), content.foot)
    top, table, review = heading(content), TurnTable(content), Review(content)
    signing = signatures([f"Signature: {each.name}" for each in content.columns], left=table.numbers, gutter=GUTTER)
    left = frame.first_room - stack_height(top) - _GAP - table.height
    free = left - _GAP - height_of(signing)

    def spare_rows(height: float) -> int:
        return max(0, min(table.usual_spare, int(height // table.spare_height)))

    for beside, overleaf in ((review.notes, []), (review.overleaf, review.notes)) if free > 0 else ():
        spare = spare_rows(free - review.needed(beside))
        room = free - spare * table.spare_height
        if (band := review.within(room, beside)) is not None:
            first_page = [*top, after(_GAP, table.block(spare)), after(_GAP, band)]
            return Printout(frame, [*first_page, after(room - height_of(band), signing), *overleaf])
    whole = review.within(review.largest, review.notes)
    band, under = (review.band(review.largest, []), review.notes) if whole is None else (whole, [])
    turns = after(_GAP, table.block(spare_rows(left)))
    return Printout(frame, [*top, turns, after(2 * _GAP, band), *under, after(2 * _GAP, signing)])


def heading(content: Content) -> list[Flowable]:
    rules = dotted([*(f"<b>{typed(title)}</b>" for title in content.rules), typed(" ".join(content.rule_sentences))])
    blocks = [
        *masthead(content.event or "Score sheet", content.occasion, ACCENT),
        after(0.8 * mm, text(rules, style(8, REGULAR, SOFT))),
        after(2 * mm, fitted(typed(content.headline), WIDTH, (22, 18, 15, 13))),
    ]
    if content.ranking:
        places = (f"<b>{each.place}</b> {typed(each.name)} <b>{each.final}</b>" for each in content.ranking)
        blocks.append(after(1, fitted(dotted(places), WIDTH, (11, 9), REGULAR)))
    blocks.append(after(1.5, text(typed(" ".join(content.explanation)), style(8.5))))
    return blocks + [after(1.5, text(f"<b>{team}:</b> {typed(names)}")) for team, names in content.teams.items()]
