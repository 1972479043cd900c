"""Result slips, four to a page. Every page has its cutting lines in the same places, to cut a pile at once."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import accumulate, count
from typing import NamedTuple

from reportlab.lib.units import mm

from scorekeeper.sheets.layout import blocks, document
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import INK, SMALLEST_SIZE, SOFT, WHITE, WIDTH, Align, Pen, text_width
from scorekeeper.sheets.layout.text import LEADING, partner_lines, widest_word, wrap_lines
from scorekeeper.sheets.tournament.seating import matches_to_play
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.tournament.labels import PLAY_OFF

_SLIPS_TO_A_PAGE = 4
_BLANKS = "Blanks’ letters"
# From the bottom up, a slip has lines to write on, a table of a heading and two rows, and a title.
_TABLE_BOTTOM = 9 * mm
_ROW_HEIGHT = 14 * mm
_TEAM_HEIGHT = 3.8 * mm
_HEADING_HEIGHT = 4.4 * mm
_TITLE_HEIGHT = 10.5 * mm
_TABLE_HEIGHT = _QR_SIDE = 2 * _ROW_HEIGHT + _HEADING_HEIGHT
_TABLE_TOP = _TABLE_BOTTOM + _TABLE_HEIGHT
_PADDING = 1.3 * mm


class MatchSlip(NamedTuple):
    """A match's slip. `occasion` is its round, or says that it is a play-off."""

    subject: Subject
    match: Match
    occasion: str


def slips_of(subjects: Sequence[Subject], *, playoffs: bool) -> list[MatchSlip]:
    """Return the slips in table order across the divisions, and then with `playoffs` those of unfinished play-offs."""
    slips = [MatchSlip(each, match, f"Round {each.number}") for each in subjects for match in matches_to_play(each)]
    slips.sort(key=lambda slip: slip.match.table)
    if playoffs:
        slips += [MatchSlip(each, match, PLAY_OFF) for each in subjects for match in each.division.open_playoffs]
    return slips


def slip_pages(slips: Sequence[MatchSlip], links: Mapping[int, str]) -> document.Printout:
    first = slips[0].subject
    frame = document.PageFrame(f"{first.event.settings.name} · Result slips", first.foot, INK, headed=False)
    height = frame.first_room / _SLIPS_TO_A_PAGE

    def paint(number: int, slip: MatchSlip, pen: Pen) -> None:
        if number % _SLIPS_TO_A_PAGE:  # The last on a page needs no line under it.
            pen.cutting_line(0, WIDTH)
        pen.translate(0, (height - _TABLE_TOP - _TITLE_HEIGHT) / 2 + 0.5 * mm)
        _paint_slip(pen, slip, links.get(slip.match.id))

    figures = [blocks.Figure(WIDTH, height, partial(paint, number, slip)) for number, slip in enumerate(slips, 1)]
    return document.Printout(frame, figures)


def _paint_slip(pen: Pen, slip: MatchSlip, link: str | None) -> None:
    subject, match, occasion = slip
    title = f"Table {match.table}  ·  {occasion}" if match.table else occasion
    pen.write(0, _TABLE_TOP + _TITLE_HEIGHT / 2, title, BOLD, 16)
    room = WIDTH - text_width(title, BOLD, 16) - 5 * mm
    event_and_division = f"{subject.event.settings.name}  ·  {subject.label}"
    _write_to_fit(pen, event_and_division, WIDTH, _TABLE_TOP, room, _TITLE_HEIGHT, [11, 9], REGULAR, "right")
    table_width = WIDTH - (_QR_SIDE + 1 * mm) if link else WIDTH
    prizes = {prize.kind for prize in subject.division.prizes}
    _paint_table(pen, slip, table_width, bingos="bingos" in prizes)
    high_word = [("High word", 3.0), ("Points", 1.0), ("By", 2.0)] if "high-word" in prizes else []
    blocks.paint_write_in_lines(pen, 0, [("Winner", 3), ("Spread", 1.3), *high_word], table_width)
    if link:
        blocks.paint_qr_code(pen, WIDTH - _QR_SIDE, _TABLE_BOTTOM, _QR_SIDE, link)
        caption = "Scan to score, or to\nsend the result"
        _write_to_fit(pen, caption, WIDTH - _QR_SIDE / 2, 0, _QR_SIDE, _TABLE_BOTTOM, [], REGULAR, "centre")


def _paint_table(pen: Pen, slip: MatchSlip, width: float, *, bingos: bool) -> None:
    widths = {"No.": 9 * mm, "Player": 0.0, "Starts": 11 * mm, "Score": 23 * mm, _BLANKS: 21 * mm}
    if bingos:
        widths["Bingos"] = 11 * mm
    widths["Signature"] = width * 0.23
    widths["Player"] = width - sum(widths.values())
    left = dict(zip(widths, accumulate(widths.values(), initial=0.0), strict=False))
    pen.box(0, _TABLE_TOP - _HEADING_HEIGHT, width, _HEADING_HEIGHT, fill=INK)
    for heading, x in left.items():
        pen.write(x + _PADDING, _TABLE_TOP - _HEADING_HEIGHT / 2, heading, BOLD, colour=WHITE)
        pen.rule(x, _TABLE_BOTTOM, x, _TABLE_TOP - _HEADING_HEIGHT)
    between_rows = _TABLE_BOTTOM + _ROW_HEIGHT
    pen.rule(0, between_rows, width, between_rows, INK)
    pen.box(0, _TABLE_BOTTOM, width, _TABLE_HEIGHT, edge=INK, weight=0.7)
    for entrant, y in zip(slip.match.entrants, (between_rows, _TABLE_BOTTOM), strict=True):
        middle = y + _ROW_HEIGHT / 2
        starts = left["Starts"] + widths["Starts"] / 2
        pen.write(widths["No."] / 2, middle, slip.subject.roster_number(entrant), size=10, align="centre")
        _paint_player(pen, slip.subject.event.entrant(entrant), left["Player"], y, widths["Player"])
        if slip.match.starter is None:
            pen.box(starts - 2 * mm, middle - 1 * mm, 4 * mm, 4 * mm, edge=INK)
            pen.write(starts, middle - 3.3 * mm, "draw", colour=SOFT, align="centre")
        elif slip.match.starter == entrant:
            pen.write(starts, middle, "starts", BOLD, 9, align="centre")
        pen.box(left["Score"], y, widths["Score"], _ROW_HEIGHT, edge=INK, weight=1.4)
        for blank in range(2):
            pen.box(left[_BLANKS] + (2.5 + 9 * blank) * mm, middle - 3.5 * mm, 7 * mm, 7 * mm, edge=SOFT, radius=2)


def _paint_player(pen: Pen, entrant: Entrant, x: float, y: float, width: float) -> None:
    """Paint a name, or a line for each of two, over the name of any team."""
    x, width = x + _PADDING, width - 2 * _PADDING
    for_team = _TEAM_HEIGHT if entrant.team else 0
    name = partner_lines(entrant.name)
    _write_to_fit(pen, name, x, y + for_team, width, _ROW_HEIGHT - for_team, [13, 11, 9], BOLD, "left")
    if entrant.team:
        pen.write(x, y + for_team * 0.6, entrant.team, colour=SOFT, within=width)


def _write_to_fit(
    pen: Pen, text: str, x: float, y: float, width: float, height: float, sizes: list[float], font: str, align: Align
) -> None:
    """Write a text in a box: at the first size at which every word fits, or else in the smallest, narrowed to fit."""
    for tries in count():
        size = sizes[tries] if tries < len(sizes) else SMALLEST_SIZE
        lines = wrap_lines(text, font, size, width * 1.1 ** max(0, tries - len(sizes)))
        words_fit = widest_word(text, font, size) <= width
        if len(lines) * size * LEADING <= height and (words_fit or tries >= len(sizes)):
            break
    for index, line in enumerate(lines):
        middle = y + height / 2 + ((len(lines) - 1) / 2 - index) * size * LEADING
        pen.write(x, middle, line, font, size, align=align, within=width)
