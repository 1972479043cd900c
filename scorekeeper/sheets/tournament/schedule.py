"""All the rounds of a round robin or of quads: each player's opponents at a glance, and then each round by table."""

from collections.abc import Sequence
from math import ceil

from reportlab.lib.units import mm

from scorekeeper.core.priority import let_others_run
from scorekeeper.sheets.layout.listing import Heading, Listing, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Cell, Column, Table
from scorekeeper.sheets.tournament.subject import Subject, name_cell
from scorekeeper.tournament.pairing.schedule import whole_schedule
from scorekeeper.tournament.rounds import Match, Round, SitOut
from scorekeeper.wording.tournament.labels import SHORT_NO_GAME_NAMES
from scorekeeper.wording.tournament.results import rounds_named

_MOST_ROUNDS_ACROSS = 8
_KEY = "Each square has the opponent’s number, and the table under it. * The player starts."


def schedule_listing(subject: Subject) -> Listing:
    known = whole_schedule(subject.event, subject.division.id, let_others_run)
    by_schedule = [round_.number for round_ in known if round_.schedule]
    first, last = by_schedule[0], by_schedule[-1]
    rounds = known[first - 1 : last]
    parts: list[ListingPart] = []
    if last > subject.number:
        to_come = rounds_named(subject.number + 1, last)
        parts.append(
            Paragraph(f"Not yet published: {to_come}. If someone arrives or leaves, go by the posted pairings.")
        )
    across = ceil(len(rounds) / ceil(len(rounds) / _MOST_ROUNDS_ACROSS))
    for start in range(0, len(rounds), across):
        span = rounds[start : start + across]
        parts += [Heading(f"Opponents in {rounds_named(span[0].number, span[-1].number)}"), _by_player(subject, span)]
    for round_ in rounds:
        parts += [Heading(f"Round {round_.number}"), _by_table(subject, round_)]
    return subject.listing(f"Schedule of {rounds_named(first, last)}", parts, [_KEY], sizes=(10,))


def _by_player(subject: Subject, rounds: Sequence[Round]) -> Table:
    columns = [Column("No.", "right", bold=True), Column("Name", bold=True, grow=True, names=True)]
    columns += [Column(f"Round {round_.number}", "centre", grow=True) for round_ in rounds]
    rows: list[list[str | Cell]] = []
    for entrant in subject.division.entrants:
        squares = [_square(subject, entrant.id, round_.places.get(entrant.id)) for round_ in rounds]
        rows.append([subject.roster_number(entrant.id), name_cell(entrant), *squares])
    return Table(columns, rows, ruled=True)


def _square(subject: Subject, entrant: int, place: Match | SitOut | None) -> Cell:
    if not isinstance(place, Match):
        return Cell(SHORT_NO_GAME_NAMES[place.kind] if place else "–")
    opponent = subject.roster_number(place.opponent(entrant))
    return Cell(f"v {opponent}{'*' if place.starter == entrant else ''}", f"table {place.table}")


def _by_table(subject: Subject, round_: Round) -> Table:
    name = subject.event.name
    rows: list[list[str | Cell]] = []
    for match in sorted(round_.matches, key=lambda match: match.table):
        seats = [
            Cell(name(each), "starts", bold=True) if each == match.starter else name(each) for each in match.entrants
        ]
        rows.append([str(match.table), *seats])
    rows += [["–", name(bye.entrant), "Bye"] for bye in round_.byes]
    # Every round's table has the same widths, so that the columns run straight down the page.
    players = [Column(heading, grow=True, least=75 * mm, names=True) for heading in ("Player", "Opponent")]
    return Table([Column("Table", "centre", bold=True), *players], rows)
