"""Recounting a paper game through the desk's pages, and as values."""

from scorekeeper.game.desk.final_board import typed_squares
from scorekeeper.game.desk.papers import Papers, TypedBoard, TypedEnding, TypedTurn

# The rulebook's five turns, which leave 55-25.
WORDS = "8F HORN\nH6 FARM\n10F PASTE\n9H MOB\n11E BIT"
SCORES = [14, 9, 25, 16, 16]
# AH and OD each score 5, and neither touches the other.
EITHER_ORDER = "8F HORN\nF7 AH\nG8 OD"
EITHER_ORDER_SCORES = [14, 5, 5]


def boxes(part, figures, seats=2):
    """The fields of a sheet's form, for figures that are in playing order."""
    return {f"{part}-{turn % seats}-{turn // seats}": str(figure) for turn, figure in enumerate(figures)}


def begin(pages, names=("Ann", "Ben"), **fields):
    """Begins a recount, and gives its address."""
    pages.open("/desk").press("Begin the recount", **{f"names-{at}": name for at, name in enumerate(names)}, **fields)
    return pages.url.partition("/sheets")[0]


def fill_in(pages, scores=SCORES, words=WORDS, *, totals=(), second=(), **ending):
    """Goes from the first sheet's page to the recount's own, and gives that one's address."""
    sheet = boxes("score", scores) | boxes("total", totals)
    if second:
        pages.press("Add the second sheet", **sheet).press("Next", **boxes("score", second))
    else:
        pages.press("Next", **sheet)
    return with_mob_first(pages.press("The board is right", words=words).press("Recount the game", **ending)).url


def with_mob_first(pages):
    """MOB and BIT both score 16, so the desk asks which came first. Answers that, if it is being asked."""
    mob = [each for each in pages.html.select(".answer") if each.b.get_text() == "MOB at 9H"]
    return pages.press(mob[0]) if mob else pages


def recount(pages, scores=SCORES, words=WORDS, *, names=("Ann", "Ben"), rules="classic", **more):
    begin(pages, names, rules=rules)
    return fill_in(pages, scores, words, **more)


def rows(pages, heading):
    """The cells of the table under a heading."""
    section = next(each for each in pages.html.select("section") if each.find("h2", string=heading))
    return [[" ".join(cell.get_text(" ").split()) for cell in row.select("td")] for row in section.select("tbody tr")]


def sheet_of(seats=2, **parts):
    """A typed sheet. Each keyword is a part of a turn, with its text for each turn in playing order."""
    turns = [TypedTurn(**dict(zip(parts, map(str, texts), strict=True))) for texts in zip(*parts.values(), strict=True)]
    return tuple(tuple(turns[seat::seats]) for seat in range(seats))


def papers_for(game, first_sheet, second_sheet=(), endings=None):
    """Papers with a game's board."""
    endings = endings or (TypedEnding(),) * len(game.setup.seats)
    return Papers(0, (first_sheet, second_sheet), TypedBoard(typed_squares(game.state.board)), endings)
