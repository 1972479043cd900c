"""Result slips, four to a page. Every page has its cutting lines in the same places, to cut a pile at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, count

from reportlab.lib.units import mm

from scorekeeper.sheets.layout.blocks import Figure, paint_qr_code, paint_write_in_lines
from scorekeeper.sheets.layout.document import PageFrame, Printout
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import INK, SMALLEST_SIZE, SOFT, WHITE, WIDTH, Align, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, wrap_lines
from scorekeeper.sheets.tournament.seating import to_be_played
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.rounds import Match

_TO_A_PAGE = 4
_BLANKS = "Blanks’ letters"
_TITLE, _LABELS, _ROW, _FIELDS = 10.5 * mm, 4.4 * mm, 14 * mm, 9 * mm
_TOP = _FIELDS + 2 * _ROW + _LABELS
_CODE, _PAD = 2 * _ROW + _LABELS, 1.3 * mm


@dataclass(frozen=True)
class MatchSlip:
    """A match's slip. `occasion` is its round, or says that it is a play-off."""

    subject: Subject
    match: Match
    occasion: str


def slips_of(subjects: Sequence[Subject], *, playoffs: bool = False) -> list[MatchSlip]:
    """In table order across the divisions; then, if asked for, the play-offs that have no result."""
    slips = [MatchSlip(each, match, f"Round {each.number}") for each in subjects for match in to_be_played(each.round)]
    extra = [
        MatchSlip(each, match, "Play-off") for each in subjects for match in each.division.playoffs if not match.result
    ]
    return sorted(slips, key=lambda slip: slip.match.table) + (extra if playoffs else [])


def slip_pages(slips: Sequence[MatchSlip], links: Mapping[int, str]) -> Printout:
    first = slips[0].subject
    frame = PageFrame(f"{first.event.settings.name} · Result slips", first.foot, INK, headed=False)
    height = frame.first_room / _TO_A_PAGE

    def paint(at: int, slip: MatchSlip, pen: Pen) -> None:
        if (at + 1) % _TO_A_PAGE:
            pen.cutting_line(0, WIDTH)
        pen.translate(0, (height - _TOP - _TITLE) / 2 + 0.5 * mm)
        _paint(pen, slip, links.get(slip.match.id))

    return Printout(frame, [Figure(WIDTH, height, partial(paint, at, slip)) for at, slip in enumerate(slips)])


def _paint(pen: Pen, slip: MatchSlip, link: str | None) -> None:
    subject, table = slip.subject, slip.match.table
    title = f"Table {table}  ·  {slip.occasion}" if table else slip.occasion
    pen.write(0, _TOP + _TITLE / 2, title, BOLD, 16)
    room = WIDTH - text_width(title, BOLD, 16) - 5 * mm
    whose = f"{subject.event.settings.name}  ·  {subject.label}"
    _write_in(pen, whose, WIDTH, _TOP, room, _TITLE, (11, 9), REGULAR, "right")
    right = WIDTH - (_CODE + 1 * mm if link else 0)
    prizes = {prize.kind for prize in subject.division.prizes}
    _paint_players(pen, slip, right, bingos="bingos" in prizes)
    high_word = [("High word", 3.0), ("Points", 1.0), ("By", 2.0)] if "high-word" in prizes else []
    paint_write_in_lines(pen, 0, [("Winner", 3), ("Spread", 1.3), *high_word], right)
    if link:
        paint_qr_code(pen, WIDTH - _CODE, _FIELDS, _CODE, link)
        _write_in(
            pen, "Scan to score, or to\nsend the result", WIDTH - _CODE / 2, 0, _CODE, _FIELDS, (), align="centre"
        )


def _paint_players(pen: Pen, slip: MatchSlip, right: float, *, bingos: bool) -> None:
    widths = {"No.": 9 * mm, "Player": 0.0, "Starts": 11 * mm, "Score": 23 * mm, _BLANKS: 21 * mm}
    widths |= ({"Bingos": 11 * mm} if bingos else {}) | {"Signature": right * 0.23}
    widths["Player"] = right - sum(widths.values())
    left = dict(zip(widths, accumulate(widths.values(), initial=0.0), strict=False))
    pen.box(0, _TOP - _LABELS, right, _LABELS, fill=INK)
    for label, x in left.items():
        pen.write(x + _PAD, _TOP - _LABELS / 2, label, BOLD, colour=WHITE)
        pen.rule(x, _FIELDS, x, _TOP - _LABELS)
    pen.rule(0, _FIELDS + _ROW, right, _FIELDS + _ROW, INK)
    pen.box(0, _FIELDS, right, _TOP - _FIELDS, edge=INK, weight=0.7)
    for entrant, y in zip(slip.match.entrants, (_FIELDS + _ROW, _FIELDS), strict=True):
        middle, starts = y + _ROW / 2, left["Starts"] + widths["Starts"] / 2
        pen.write(widths["No."] / 2, middle, slip.subject.number_of(entrant), size=10, align="centre")
        name = slip.subject.entrant(entrant).name
        _write_in(pen, name, left["Player"] + _PAD, y, widths["Player"] - 2 * _PAD, _ROW, (13, 11, 9), BOLD)
        if slip.match.starter is None:
            pen.box(starts - 2 * mm, middle - 1 * mm, 4 * mm, 4 * mm, edge=INK)
            pen.write(starts, middle - 3.3 * mm, "draw", colour=SOFT, align="centre")
        elif slip.match.starter == entrant:
            pen.write(starts, middle, "starts", BOLD, 9, align="centre")
        pen.box(left["Score"], y, widths["Score"], _ROW, edge=INK, weight=1.4)
        for blank in range(2):
            pen.box(left[_BLANKS] + (2.5 + 9 * blank) * mm, middle - 3.5 * mm, 7 * mm, 7 * mm, edge=SOFT, radius=2)


def _write_in(
    pen: Pen,
    text: str,
    x: float,
    y: float,
    width: float,
    height: float,
    sizes: Sequence[float],
    font: str = REGULAR,
    align: Align = "left",
) -> None:
    """All of the text in a box: at the first size that fits, or else in the smallest type, narrowed until it does."""
    for tries in count():
        size = sizes[tries] if tries < len(sizes) else SMALLEST_SIZE
        lines = wrap_lines(text, font, size, width * 1.1 ** max(0, tries - len(sizes)))
        if len(lines) * size * LEADING <= height:
            break
    for at, line in enumerate(lines):
        middle = y + height / 2 + ((len(lines) - 1) / 2 - at) * size * LEADING
        pen.write(x, middle, line, font, size, align=align, within=width)
