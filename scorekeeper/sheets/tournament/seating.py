"""The roster and the pairings: who is here, and who sits where."""

from dataclasses import replace

from scorekeeper.core.names import plain_letters
from scorekeeper.sheets.layout.listing import Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.event import BETWEEN_PARTNERS, Entrant
from scorekeeper.tournament.rounds import Match, SitOut
from scorekeeper.wording.tournament.labels import SHORT_NO_GAME_NAMES, SYSTEM_NAMES
from scorekeeper.wording.tournament.pairings import clinch_sentences, note_sentences, pairing_notes, system_sentence
from scorekeeper.wording.tournament.results import field_size

_NUMBER = Column("No.", "right", small=True)
_NAME = Column("Name", bold=True, grow=True, names=True)
_TABLE = Column("Table", "centre", bold=True)


def roster_listing(subject: Subject) -> Listing:
    """Return the roster, without any column that is empty. Before round 1 it is also the check-in list."""
    entrants = subject.division.entrants
    begun = subject.number > 0
    columns: dict[Column, list[str | Cell]] = {
        Column("No.", "right"): [subject.roster_number(each.id) for each in entrants],
        _NAME: [name_cell(each) if begun or each.status != "entered" else each.name for each in entrants],
        Column("Rating", "right"): [str(each.rating or "unrated") for each in entrants],
        Column("Class", "centre"): [each.prize_class for each in entrants],
        Column("Team", names=True): [each.team for each in entrants],
        Column("Country", small=True, names=True): [each.country for each in entrants],
        Column("Member number", small=True): [each.member_number for each in entrants],
        Column("Fixed table", "centre"): [str(each.table or "") for each in entrants],
    }
    columns = {column: cells for column, cells in columns.items() if any(cells)}
    if not begun:
        columns[Column("Here", "centre")] = ["yes" if each.status == "active" else "" for each in entrants]
    table = Table(list(columns), list(zip(*columns.values(), strict=True)))
    return subject.listing(f"Roster {subject.stage}", [table], [f"{field_size(entrants)}."])


def matches_to_play(subject: Subject) -> list[Match]:
    """Return the round's matches that need a table, in table order."""
    return sorted((match for match in subject.rounds[-1].matches if not match.forfeited), key=lambda match: match.table)


def pairings_by_table(subject: Subject) -> Listing:
    matches = matches_to_play(subject)
    rows: list[list[str | Cell]] = []
    for match in matches:
        row: list[str | Cell] = [str(match.table)]
        for each in match.entrants:
            row += [subject.roster_number(each), _seat_cell(subject.event.entrant(each), starts=each == match.starter)]
        rows.append(row)
    away = []
    for entrant, place in _places_by_name(subject):
        reason = _why_no_game(entrant, place)
        if reason in ("bye", "walkover"):
            rows.append(["–", subject.roster_number(entrant.id), _seat_cell(entrant), "", SHORT_NO_GAME_NAMES[reason]])
        elif reason:
            away.append(f"{entrant.name} ({name_cell(entrant).note or SHORT_NO_GAME_NAMES[reason].lower()})")
    player = Column("Player", grow=True, names=True, stacked=subject.has_teams)
    parts: list[ListingPart] = [Table([_TABLE, _NUMBER, player, _NUMBER, replace(player, heading="Opponent")], rows)]
    if any(match.starter is None for match in matches):
        parts.insert(0, Paragraph("Where neither player is marked “starts”, draw tiles to see who does."))
    parts += _out_notice(subject)
    if away:
        parts.append(Paragraph(f"Not playing: {'; '.join(away)}."))
    if system := system_sentence(subject.event, subject.division, subject.rounds[-1]):
        parts.append(Paragraph(system))
    return subject.listing(f"Round {subject.number} pairings", [*parts, *_why_they_meet(subject, every_note=True)])


def _seat_cell(entrant: Entrant, *, starts: bool = False) -> Cell:
    return Cell(entrant.name, " · ".join(filter(None, ["starts" if starts else "", entrant.team])), bold=starts)


def pairings_by_name(subject: Subject) -> Listing:
    """Return each player's table and opponent. Two who play as one entrant are listed under each of their names."""
    listed = [(name, *placed) for placed in _places_by_name(subject) for name in _each_name_first(placed[0])]
    has_teams = subject.has_teams
    rows: list[list[str | Cell]] = []
    for name, entrant, place in sorted(listed, key=lambda each: plain_letters(each[0])):
        number = subject.roster_number(entrant.id)
        if reason := _why_no_game(entrant, place):
            row: list[str | Cell] = [Cell(name, name_cell(entrant).note), "–", "", SHORT_NO_GAME_NAMES[reason]]
        elif isinstance(place, Match):
            opponent = subject.event.entrant(place.opponent(entrant.id))
            goes = {None: "draw", entrant.id: "first", opponent.id: "second"}[place.starter]
            row = [name, str(place.table), goes, opponent.name]
        rows.append([number, row[0], *([entrant.team] if has_teams else []), *row[1:]])
    team = [Column("Team", small=True, names=True)] if has_teams else []
    opponent_column = Column("Opponent", small=has_teams, grow=True, names=True)
    columns = [_NUMBER, _NAME, *team, _TABLE, Column("Goes", small=has_teams), opponent_column]
    drawn = any(match.starter is None for match in matches_to_play(subject))
    key = ["Draw: draw tiles to see who starts."] if drawn else []
    parts = [Table(columns, rows), *_out_notice(subject), *_why_they_meet(subject, every_note=False)]
    if system := subject.rounds[-1].system:
        key.append(f"Pairing system: {SYSTEM_NAMES[system]}.")
    return subject.listing(f"Round {subject.number} pairings by name", parts, key)


def _why_they_meet(subject: Subject, *, every_note: bool) -> list[ListingPart]:
    """Return who has clinched and why they meet whom. `every_note` adds why each other unusual pair meets."""
    event, division, round_ = subject.event, subject.division, subject.rounds[-1]
    notes = pairing_notes(event, division, round_)
    gibson = clinch_sentences(event, division.id, subject.number - 1)
    gibson += [each.message for each in notes if each.by_gibson]
    others = note_sentences(round_, [each for each in notes if every_note and not each.by_gibson])
    paragraphs = [Paragraph(" ".join(gibson), bold=True), Paragraph(" ".join(others))]
    return [each for each in paragraphs if each.text]


def _out_notice(subject: Subject) -> list[ListingPart]:
    some_are_out = any(map(_is_out, subject.rounds[-1].sit_outs))
    return [Paragraph("Anyone who is not listed is out of the knockout, and has no game.")] if some_are_out else []


def _is_out(place: Match | SitOut) -> bool:
    return isinstance(place, SitOut) and place.kind == "out"


def _why_no_game(entrant: Entrant, place: Match | SitOut) -> str | None:
    """Return why a player sits at no table, as a key of `SHORT_NO_GAME_NAMES`, or None if they play."""
    if isinstance(place, SitOut):
        return place.kind
    if place.result and place.forfeited:
        return "forfeit" if entrant.id in place.result.forfeited else "walkover"
    return None


def _places_by_name(subject: Subject) -> list[tuple[Entrant, Match | SitOut]]:
    """Return everyone's place in the round, but for those who are out of a knockout."""
    places = subject.rounds[-1].places.items()
    placed = [(subject.event.entrant(entrant), place) for entrant, place in places if not _is_out(place)]
    return sorted(placed, key=lambda each: (plain_letters(each[0].name), each[0].id))


def _each_name_first(entrant: Entrant) -> list[str]:
    """Return `Ada & Ben` and `Ben & Ada` for two who play as one, or else the one name."""
    names = entrant.names
    return [BETWEEN_PARTNERS.join(names[first:] + names[:first]) for first in range(len(names))]
