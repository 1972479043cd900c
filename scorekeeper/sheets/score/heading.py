"""The top of a sheet: the occasion, the rules and the result."""

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import Figure, after, grid
from scorekeeper.sheets.fonts import BOLD, REGULAR
from scorekeeper.sheets.ink import ACCENT, INK, SOFT
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.pen import text_width
from scorekeeper.sheets.score.content import Content
from scorekeeper.sheets.text import dotted, fitted, style, text, typed


def heading(content: Content) -> list[Flowable]:
    rules = dotted([*(f"<b>{typed(title)}</b>" for title in content.rules), typed(" ".join(content.rule_sentences))])
    blocks = [
        _title(content),
        after(0.6 * mm, Figure(WIDTH, 1.2, lambda pen: pen.box(0, 0, WIDTH, 1.2, fill=ACCENT))),
        after(0.8 * mm, text(rules, style(8, REGULAR, SOFT))),
        after(2 * mm, fitted(typed(content.headline), WIDTH, (22, 18, 15, 13))),
    ]
    if content.ranking:
        places = (f"<b>{each.place}</b> {typed(each.name)} <b>{each.final}</b>" for each in content.ranking)
        blocks.append(after(1, fitted(dotted(places), WIDTH, (11, 9), REGULAR)))
    blocks.append(after(1.5, text(typed(" ".join(content.explanation)), style(8.5))))
    return blocks + [after(1.5, text(f"<b>{team}:</b> {typed(names)}")) for team, names in content.teams.items()]


def _title(content: Content) -> Flowable:
    occasion = min(WIDTH * 0.5, text_width(dotted(content.occasion), REGULAR, 9.5) + 2)
    width = WIDTH - occasion - 4 * mm
    event = fitted(typed(content.event or "Score sheet"), width, (13, 11), BOLD, ACCENT)
    when = text(dotted(map(typed, content.occasion)), style(9.5, REGULAR, INK, right=True))
    return grid([[event, None, when]], [width, 4 * mm, occasion], "MIDDLE")
