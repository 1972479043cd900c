"""The roster and the pairings: who is here, and who sits where."""

import unicodedata

from scorekeeper.core.phrases import counted
from scorekeeper.sheets.layout.listing import Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.rounds import Match, Round, SitOut
from scorekeeper.wording.tournament.printouts import NO_GAME, player

_NUMBER = Column("No.", "right", small=True)
_NAME = Column("Name", bold=True, grow=True)
_TABLE = Column("Table", "centre", bold=True)
# Unicode does not take these apart into a letter and its accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def roster(subject: Subject) -> Listing:
    """Before round 1 it is also the check-in list. A column that nobody has anything in is left out."""
    entrants, begun = subject.division.entrants, bool(subject.number)
    columns: list[tuple[Column, list[str | Cell]]] = [
        (Column("No.", "right"), [subject.number_of(each.id) for each in entrants]),
        (_NAME, [player(each) if begun or each.status != "entered" else each.name for each in entrants]),
        (Column("Rating", "right"), [str(each.rating or "unrated") for each in entrants]),
        (Column("Class", "centre"), [each.prize_class for each in entrants]),
        (Column("Team"), [each.team for each in entrants]),
        (Column("Fixed table", "centre"), [str(each.table or "") for each in entrants]),
    ]
    columns = [(column, cells) for column, cells in columns if any(cells)]
    if not begun:
        columns.append((Column("Here", "centre"), ["yes" if each.status == "active" else "" for each in entrants]))
    table = Table([column for column, _ in columns], list(zip(*(cells for _, cells in columns), strict=True)))
    return subject.listing(f"Roster {subject.stage}", [table], [f"{counted(len(entrants), 'player')}."])


def to_be_played(round_: Round) -> list[Match]:
    """The matches that need a table, in table order."""
    return sorted((match for match in round_.matches if not match.forfeited), key=lambda match: match.table)


def pairings(subject: Subject) -> Listing:
    matches = to_be_played(subject.round)
    rows: list[list[str | Cell]] = []
    for match in matches:
        rows.append([str(match.table)])
        for each in match.entrants:
            starts = each == match.starter
            rows[-1] += [subject.number_of(each), Cell(subject.entrant(each).name, "starts" * starts, bold=starts)]
    away = []
    for entrant, place in _by_name(subject):
        if (reason := _no_game(entrant, place)) in ("bye", "walkover"):
            rows.append(["–", subject.number_of(entrant.id), entrant.name, "", NO_GAME[reason]])
        elif reason:
            away.append(f"{entrant.name} ({player(entrant).note or NO_GAME[reason].lower()})")
    columns = [_TABLE, _NUMBER, Column("Player", grow=True), _NUMBER, Column("Opponent", grow=True)]
    draw = [Paragraph("Where neither player is marked “starts”, draw tiles to see who does.")]
    parts: list[ListingPart] = [
        *(draw if any(match.starter is None for match in matches) else []),
        Table(columns, rows),
        *([Paragraph(f"Not playing: {'; '.join(away)}.")] if away else []),
    ]
    return subject.listing(f"Round {subject.number} pairings", parts)


def pairings_by_name(subject: Subject) -> Listing:
    rows: list[list[str | Cell]] = []
    for entrant, place in _by_name(subject):
        number, reason = subject.number_of(entrant.id), _no_game(entrant, place)
        if reason:
            rows.append([number, player(entrant), "–", "", NO_GAME[reason]])
        elif isinstance(place, Match):
            goes = "draw" if place.starter is None else "first" if place.starter == entrant.id else "second"
            rows.append(
                [number, entrant.name, str(place.table), goes, subject.entrant(place.opponent(entrant.id)).name]
            )
    columns = [_NUMBER, _NAME, _TABLE, Column("Goes"), Column("Opponent", grow=True)]
    drawn = any(match.starter is None for match in to_be_played(subject.round))
    key = ["Draw: draw tiles to see who starts."] if drawn else []
    return subject.listing(f"Round {subject.number} pairings by name", [Table(columns, rows)], key)


def _no_game(entrant: Entrant, place: Match | SitOut) -> str | None:
    """Why a player sits at no table, as a key of `NO_GAME`."""
    if isinstance(place, SitOut):
        return place.kind
    if place.result and place.forfeited:
        return "forfeit" if entrant.id in place.result.forfeited else "walkover"
    return None


def _by_name(subject: Subject) -> list[tuple[Entrant, Match | SitOut]]:
    placed = [(subject.entrant(entrant), place) for entrant, place in subject.round.places.items()]
    return sorted(placed, key=lambda each: (_alphabetical(each[0].name), each[0].id))


def _alphabetical(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum() or char == " ")
