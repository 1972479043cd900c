"""Every tile of a set, to cross off as it is played, with a box for what each blank stood for."""

from typing import NamedTuple

from reportlab.lib.units import mm

from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.sheets.layout.blocks import Figure
from scorekeeper.sheets.layout.fonts import BOLD, REGULAR
from scorekeeper.sheets.layout.pen import SMALLEST_SIZE, Pen, text_width
from scorekeeper.sheets.layout.theme import FAINT, INK, SOFT, TINT, WIDTH

_SIZES = (12, 11, 10, 9, SMALLEST_SIZE)
_BLANKS = "Blanks"


class _Group(NamedTuple):
    """The copies of one letter, each `pitch` wide, from `x` in line `line`. The blanks have no letter."""

    letter: str
    copies: int
    pitch: float
    line: int
    x: float


def tile_tracker(tile_set: TileSet, height: float) -> Figure:
    """In the largest type that fits `height`, or taller than that if even the smallest does not."""
    for size in _SIZES:
        groups = _groups(tile_set, size)
        lines = groups[-1].line + 1
        if lines * size * 1.6 <= height:
            break
    height = max(height, lines * size * 1.3)
    pitch = height / lines

    ends = {group.line: group.x + group.copies * group.pitch for group in groups}

    def spread(group: _Group) -> _Group:
        """The group once its line has been widened to the right edge, if it was nearly there."""
        scale = WIDTH / ends[group.line] if ends[group.line] > 0.75 * WIDTH else 1
        return group._replace(x=group.x * scale, pitch=group.pitch * scale)

    def paint(pen: Pen) -> None:
        for group in map(spread, groups):
            bottom, tall = height - (group.line + 1) * pitch + 1, pitch - 2
            middle = bottom + tall / 2
            if group.letter:
                pen.box(group.x, bottom, group.copies * group.pitch, tall, fill=TINT, edge=FAINT, radius=2)
            else:
                pen.write(group.x - 1 * mm, middle, _BLANKS, REGULAR, colour=SOFT, align="right")
            for x in (group.x + copy * group.pitch for copy in range(group.copies)):
                if group.letter:
                    pen.write(x + group.pitch / 2, middle, group.letter, BOLD, size, align="centre")
                else:
                    pen.box(x + 2, bottom, group.pitch - 2, tall, edge=INK, radius=2)

    return Figure(WIDTH, height, paint)


def _groups(tile_set: TileSet, size: float) -> list[_Group]:
    """The letters in lines. One with more copies than a line holds goes on in the next."""
    groups, line, x = [], 0, 0.0
    for letter, copies in (*((each.letter, each.copies) for each in tile_set.letters), ("", tile_set.blanks)):
        pitch = max(size * 0.7, text_width(letter, BOLD, size)) + size * 0.35 if letter else 7 * mm
        label = 0 if letter else text_width(_BLANKS) + 2 * mm
        most = int((WIDTH - label) // pitch)
        for run in (min(most, copies - done) for done in range(0, copies, most)):
            if x + label + run * pitch > WIDTH:
                line, x = line + 1, 0
            groups.append(_Group(letter, run, pitch, line, x + label))
            x += label + run * pitch + size * 0.4
    return groups
