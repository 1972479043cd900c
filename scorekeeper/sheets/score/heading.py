"""The top of a sheet: the occasion, the rules and the result."""

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from scorekeeper.sheets.blocks import after
from scorekeeper.sheets.fonts import REGULAR
from scorekeeper.sheets.ink import ACCENT, SOFT
from scorekeeper.sheets.masthead import masthead
from scorekeeper.sheets.paper import WIDTH
from scorekeeper.sheets.score.content import Content
from scorekeeper.sheets.text import dotted, fitted, style, text, typed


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
