"""The roster and the pairings: who is here, and who sits where."""

import unicodedata

from scorekeeper.core.phrases import counted
from scorekeeper.sheets.layout.listing import Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.event import Entrant
from scorekeeper.tournament.rounds import Match, SitOut
from scorekeeper.wording.tournament.labels import SHORT_NO_GAME_NAMES

_NUMBER = Column("No.", "right", small=True)
_NAME = Column("Name", bold=True, grow=True)
_TABLE = Column("Table", "centre", bold=True)
# Unicode does not take these apart into a letter and its accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def roster_listing(subject: Subject) -> Listing:
    """Return the roster, without any column that is empty. Before round 1 it is also the check-in list."""
    entrants = subject.division.entrants
    begun = subject.number > 0
    columns: dict[Column, list[str | Cell]] = {
        Column("No.", "right"): [subject.roster_number(each.id) for each in entrants],
        _NAME: [name_cell(each) if begun or each.status != "entered" else each.name for each in entrants],
        Column("Rating", "right"): [str(each.rating or "unrated") for each in entrants],
        Column("Class", "centre"): [each.prize_class for each in entrants],
        Column("Team"): [each.team for each in entrants],
        Column("Fixed table", "centre"): [str(each.table or "") for each in entrants],
    }
    columns = {column: cells for column, cells in columns.items() if any(cells)}
    if not begun:
        columns[Column("Here", "centre")] = ["yes" if each.status == "active" else "" for each in entrants]
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    return subject.listing(f"Roster {subject.stage}", [table], [f"{counted(len(entrants), 'player')}."])


def matches_to_play(subject: Subject) -> list[Match]:
    """Return the round's matches that need a table, in table order."""
    return sorted((match for match in subject.rounds[-1].matches if not match.forfeited), key=lambda match: match.table)


def pairings_by_table(subject: Subject) -> Listing:
    matches = matches_to_play(subject)
    rows: list[list[str | Cell]] = []
    for match in matches:
        row: list[str | Cell] = [str(match.table)]
        for each in match.entrants:
            name = subject.event.name(each)
            row += [subject.roster_number(each), Cell(name, "starts", bold=True) if each == match.starter else name]
        rows.append(row)
    away = []
    for entrant, place in _places_by_name(subject):
        reason = _why_no_game(entrant, place)
        if reason in ("bye", "walkover"):
            rows.append(["–", subject.roster_number(entrant.id), entrant.name, "", SHORT_NO_GAME_NAMES[reason]])
        elif reason:
            away.append(f"{entrant.name} ({name_cell(entrant).note or SHORT_NO_GAME_NAMES[reason].lower()})")
    columns = [_TABLE, _NUMBER, Column("Player", grow=True), _NUMBER, Column("Opponent", grow=True)]
    parts: list[ListingPart] = [Table(columns, rows)]
    if any(match.starter is None for match in matches):
        parts.insert(0, Paragraph("Where neither player is marked “starts”, draw tiles to see who does."))
    if away:
        parts.append(Paragraph(f"Not playing: {'; '.join(away)}."))
    return subject.listing(f"Round {subject.number} pairings", parts)


def pairings_by_name(subject: Subject) -> Listing:
    rows: list[list[str | Cell]] = []
    for entrant, place in _places_by_name(subject):
        number = subject.roster_number(entrant.id)
        if reason := _why_no_game(entrant, place):
            rows.append([number, name_cell(entrant), "–", "", SHORT_NO_GAME_NAMES[reason]])
        elif isinstance(place, Match):
            opponent = subject.event.entrant(place.opponent(entrant.id))
            goes = {None: "draw", entrant.id: "first", opponent.id: "second"}[place.starter]
            rows.append([number, entrant.name, str(place.table), goes, opponent.name])
    columns = [_NUMBER, _NAME, _TABLE, Column("Goes"), Column("Opponent", grow=True)]
    drawn = any(match.starter is None for match in matches_to_play(subject))
    key = ["Draw: draw tiles to see who starts."] if drawn else []
    return subject.listing(f"Round {subject.number} pairings by name", [Table(columns, rows)], key)


def _why_no_game(entrant: Entrant, place: Match | SitOut) -> str | None:
    """Return why a player sits at no table, as a key of `SHORT_NO_GAME_NAMES`, or None if they play."""
    if isinstance(place, SitOut):
        return place.kind
    if place.result and place.forfeited:
        return "forfeit" if entrant.id in place.result.forfeited else "walkover"
    return None


def _places_by_name(subject: Subject) -> list[tuple[Entrant, Match | SitOut]]:
    placed = [(subject.event.entrant(entrant), place) for entrant, place in subject.rounds[-1].places.items()]
    return sorted(placed, key=lambda each: (_alphabetical(each[0].name), each[0].id))


def _alphabetical(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(char for char in letters if char.isalnum() or char == " ")
