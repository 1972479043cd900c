"""Page set-up: printouts broken into pages, each with its running head and foot, in one PDF."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from io import BytesIO

from reportlab.lib.colors import Color
from reportlab.lib.units import mm
from reportlab.platypus import Flowable
from reportlab.platypus.doctemplate import LayoutError

from scorekeeper.sheets.layout.blocks import height_of
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR, STAND_IN, fonts_in_use
from scorekeeper.sheets.layout.pen import Pen
from scorekeeper.sheets.layout.text import Text, join_with_dots, text_block, text_style, to_markup
from scorekeeper.sheets.layout.theme import ACCENT, HEIGHT, PAPERS, SOFT, WIDTH

_GAP = 1.5 * mm
_PAGE_NUMBER = 24 * mm
_NOTICE = f"{STAND_IN} stands for a character that could not be printed"
_TO_FOLLOW = 8 * mm  # What must be left under a block that is kept with the next.
_SLACK = 0.01  # For sums of heights that are equal but for rounding.


@dataclass(frozen=True)
class PageFrame:
    """What surrounds a printout's blocks.

    `title` heads each page after the first, if it is `headed`. `foot` is under them all, and below any `key`.
    """

    title: str
    foot: tuple[str, ...] = ()
    colour: Color = ACCENT
    headed: bool = True
    key: str = ""

    @cached_property
    def head(self) -> Text:
        return text_block(to_markup(self.title), text_style(9, BOLD, self.colour))

    def footer(self, *, stood_in: bool) -> Text:
        foot = join_with_dots([*map(to_markup, self.foot), _NOTICE if stood_in else None])
        return text_block("<br/>".join(filter(None, [to_markup(self.key), foot])), text_style(8, REGULAR, SOFT))

    @cached_property
    def first_room(self) -> float:
        """The height that the first page has for blocks."""
        return HEIGHT - (height_of(self.footer(stood_in=True), WIDTH - _PAGE_NUMBER) + _GAP if self.foot else 0)

    @property
    def later_room(self) -> float:
        return self.first_room - (height_of(self.head) + 2 * _GAP if self.headed else 0)


@dataclass(frozen=True)
class Printout:
    """Blocks, top to bottom, that begin on a new page and are numbered from page 1."""

    frame: PageFrame
    blocks: Sequence[Flowable]


def build_pdf(printouts: Iterable[Printout], *, title: str, paper: str, printed: datetime | None = None) -> bytes:
    """One PDF. Making a printout measures text, so pass a generator: it is run while the fonts are held."""
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called '{paper}'. Choose from {', '.join(PAPERS)}.")
    with fonts_in_use():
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
            _draw(pen, printout, PAPERS[paper])
        pen.save()
    return file.getvalue()


def extent(printout: Printout) -> tuple[int, int]:
    """How many pages a printout takes, and how many times a block of it is split."""
    pages = _paginated(printout)
    return len(pages), sum(map(len, pages)) - len(printout.blocks)


def _paginated(printout: Printout) -> list[list[tuple[Flowable, float]]]:
    """Each page's blocks, with how far the bottom of each is above the foot."""
    pages: list[list[tuple[Flowable, float]]] = [[]]
    waiting, room = deque(printout.blocks), printout.frame.first_room
    while waiting:
        block = waiting.popleft()
        room -= block.getSpaceBefore() if pages[-1] else 0
        if (height := height_of(block)) <= room + _SLACK - (_TO_FOLLOW if getattr(block, "keepWithNext", False) else 0):
            room -= height
            pages[-1].append((block, room))
            continue
        if parts := block.split(WIDTH, room) if 0 < room < height else []:
            pages[-1].append((parts[0], room - height_of(parts[0])))
        elif not pages[-1]:
            raise LayoutError("A block is taller than a page, and cannot be split.")
        waiting.extendleft(reversed(parts[1:] if parts else [block]))
        pages.append([])
        room = printout.frame.later_room
    return pages


def _draw(pen: Pen, printout: Printout, paper: tuple[float, float]) -> None:
    frame, pages = printout.frame, _paginated(printout)
    for number, page in enumerate(pages, 1):
        pen.stood_in = False
        pen.translate((paper[0] - WIDTH) / 2, (paper[1] - HEIGHT) / 2)
        if number > 1 and frame.headed:
            frame.head.drawOn(pen, 0, HEIGHT - height_of(frame.head))
        for block, bottom in page:
            block.drawOn(pen, 0, HEIGHT - frame.first_room + bottom)
        if frame.foot:
            footer = frame.footer(stood_in=pen.stood_in or frame.footer(stood_in=False).stands_in)
            footer.wrap(WIDTH - _PAGE_NUMBER, HEIGHT)
            footer.drawOn(pen, 0, 0)
            pen.write(WIDTH, 4.6, f"Page {number} of {len(pages)}", colour=SOFT, align="right", within=_PAGE_NUMBER)
        pen.showPage()
