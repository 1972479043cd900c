"""Making a PDF: printouts are broken into pages, and each page gets its running head and foot."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable
from reportlab.platypus.doctemplate import LayoutError

from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, ignore_progress
from scorekeeper.sheets.layout.blocks import height_of
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR, STAND_IN, load_fonts
from scorekeeper.sheets.layout.pen import ACCENT, HEIGHT, PAPERS, SOFT, WIDTH, Pen
from scorekeeper.sheets.layout.text import Text, join_with_dots, text_block, text_style, to_markup

_GAP = 1.5 * mm
_PAGE_NUMBER_WIDTH = 24 * mm
_STAND_IN_NOTICE = f"{STAND_IN} stands for a character that could not be printed"
_ROOM_FOR_NEXT = 8 * mm  # What must be left under a block that is kept with the next, such as a heading.
_ROUNDING = 0.01  # Sums of heights that differ by less than this are equal.


@dataclass(frozen=True)
class PageFrame:
    """The running head and foot of a printout's pages."""

    title: str
    foot: tuple[str, ...] = ()
    colour: Color = ACCENT
    headed: bool = True  # Whether the title is at the top of each page after the first.
    key: str = ""  # Explains any marks, above the foot.

    @cached_property
    def header(self) -> Text:
        return text_block(to_markup(self.title), text_style(9, BOLD, self.colour))

    def footer(self, *, explain_stand_in: bool) -> Text:
        foot = join_with_dots([*map(to_markup, self.foot), _STAND_IN_NOTICE if explain_stand_in else None])
        return text_block("<br/>".join(filter(None, [to_markup(self.key), foot])), text_style(colour=SOFT))

    @cached_property
    def first_room(self) -> float:
        """The height that the first page has for blocks, above the tallest footer that it could need."""
        footer = self.footer(explain_stand_in=True)
        return HEIGHT - (height_of(footer, WIDTH - _PAGE_NUMBER_WIDTH) + _GAP if self.foot else 0)


class Printout(NamedTuple):
    """Blocks, top to bottom, that begin on a new page and are numbered from page 1."""

    frame: PageFrame
    blocks: Sequence[Flowable]
    on_progress: OnProgress = ignore_progress  # Is told what share of its pages is drawn.


class PaperUse(NamedTuple):
    """How many pages a printout takes, and how often a block of it is split. Less is better, pages first."""

    pages: int
    splits: int


class _PlacedBlock(NamedTuple):
    block: Flowable
    bottom: float  # Measured up from the top of the footer.


def build_pdf(printouts: Iterable[Printout], *, title: str, paper: str, printed: datetime | None = None) -> bytes:
    """Return one PDF of the printouts, with a bookmark for each.

    Pass a generator: it is run once the fonts are loaded, and only one printout is then in memory at a time.
    """
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called '{paper}'. Choose from {', '.join(PAPERS)}.")
    load_fonts()
    file = BytesIO()
    pen = Pen(file, PAPERS[paper], invariant=True, initialFontName=REGULAR, lang="en")  # type: ignore[arg-type]
    pen.setTitle(title)
    pen.setCreator("Scorekeeper")
    pen.setAuthor("")
    pen.setSubject("")
    if printed:
        pen.setDateFormatter(lambda *_: f"D:{printed:%Y%m%d%H%M%S}")
    for number, printout in enumerate(printouts):
        pen.bookmarkPage(str(number))
        pen.addOutlineEntry(printout.frame.title, str(number))
        _draw_printout(pen, printout, paper)
    pen.save()
    return file.getvalue()


def paper_use(printout: Printout) -> PaperUse:
    pages = _paginate(printout)
    return PaperUse(pages=len(pages), splits=sum(map(len, pages)) - len(printout.blocks))


def _paginate(printout: Printout) -> list[list[_PlacedBlock]]:
    """Return the blocks of each page. A block that does not fit is split if it can be, or else starts a new page."""
    frame = printout.frame
    page: list[_PlacedBlock] = []
    pages = [page]
    waiting = deque(printout.blocks)
    room = frame.first_room
    while waiting:
        let_others_run()
        block = waiting.popleft()
        if page:
            room -= block.getSpaceBefore()
        height = height_of(block)
        reserved = _ROOM_FOR_NEXT if getattr(block, "keepWithNext", False) else 0
        if height <= room + _ROUNDING - reserved:
            room -= height
            page.append(_PlacedBlock(block, room))
            continue
        parts = block.split(WIDTH, room) if 0 < room < height else []
        if parts:
            page.append(_PlacedBlock(parts[0], room - height_of(parts[0])))
            waiting.extendleft(reversed(parts[1:]))
        elif page:
            waiting.appendleft(block)
        else:
            raise LayoutError("A block is taller than a page, and cannot be split.")
        page = []
        pages.append(page)
        room = frame.first_room - (height_of(frame.header) + 2 * _GAP if frame.headed else 0)
    return pages


def _draw_printout(pen: Pen, printout: Printout, paper: str) -> None:
    frame = printout.frame
    pages = _paginate(printout)
    paper_width, paper_height = PAPERS[paper]
    for number, page in enumerate(pages, 1):
        pen.drew_stand_in = False
        pen.translate((paper_width - WIDTH) / 2, (paper_height - HEIGHT) / 2)
        if number > 1 and frame.headed:
            frame.header.drawOn(pen, 0, HEIGHT - height_of(frame.header))
        for block, bottom in page:
            let_others_run()
            block.drawOn(pen, 0, HEIGHT - frame.first_room + bottom)
        if frame.foot:
            has_stand_in = pen.drew_stand_in or frame.footer(explain_stand_in=False).has_stand_in
            footer = frame.footer(explain_stand_in=has_stand_in)
            footer.wrap(WIDTH - _PAGE_NUMBER_WIDTH, HEIGHT)
            footer.drawOn(pen, 0, 0)
            label = f"Page {number} of {len(pages)}"
            pen.write(WIDTH, 4.6, label, colour=SOFT, align="right", within=_PAGE_NUMBER_WIDTH)
        pen.showPage()
        printout.on_progress(number / len(pages))
