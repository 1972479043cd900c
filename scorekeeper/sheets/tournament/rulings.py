"""A director's rulings on paper: all of them in the report, and the penalties wherever spreads are printed."""

from scorekeeper.sheets.layout.listing import Heading, ListingPart, Paragraph
from scorekeeper.sheets.layout.table import Column, Table
from scorekeeper.sheets.tournament.subject import Subject
from scorekeeper.wording.tournament.rulings import ruled_on, ruling_name, ruling_title


def ruling_parts(subject: Subject) -> list[ListingPart]:
    columns = [
        Column("Round", "centre"),
        Column("Ruling", bold=True),
        Column("Player or table", names=True),
        Column("Reason", grow=True),
    ]
    rows = [
        [str(each.round), ruling_title(each), ruled_on(subject.event, each), each.reason] for each in subject.rulings
    ]
    return [Heading("Rulings"), Table(columns, rows)] if rows else []


def penalty_notices(subject: Subject) -> list[ListingPart]:
    """Return a notice of why some spreads are not the sums of their games."""
    penalties = [
        f"a {ruling_name(subject.event, each)} in round {each.round}" for each in subject.rulings if each.spread
    ]
    return [Paragraph(f"The spreads include {'; '.join(penalties)}.")] if penalties else []
