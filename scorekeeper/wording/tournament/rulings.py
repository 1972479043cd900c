"""A director's rulings in words."""

from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import sentence
from scorekeeper.tournament.rounds import Ruling
from scorekeeper.wording.tournament.results import signed_score


def ruling_title(ruling: Ruling) -> str:
    """Return `Penalty of −50`, `Warning` or `Note`."""
    return f"Penalty of {signed_score(ruling.spread)}" if ruling.kind == "penalty" else ruling.kind.capitalize()


def ruled_on(event: Event, ruling: Ruling) -> str:
    """Return the player's name, or `Ada v Ben` for a note on their table."""
    return " v ".join(map(event.name, ruling.entrants))


def ruling_name(event: Event, ruling: Ruling) -> str:
    """Return `penalty of −50 for Ada`, `warning for Ada` or `note on Ada v Ben`."""
    return f"{ruling_title(ruling).lower()} {'on' if ruling.kind == 'note' else 'for'} {ruled_on(event, ruling)}"


def ruling_sentence(event: Event, ruling: Ruling) -> str:
    """Return `Penalty of −50 for Ada in round 2: phone rang.`"""
    return sentence(f"{ruling_name(event, ruling)} in round {ruling.round}: {ruling.reason}")
