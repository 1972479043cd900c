"""Changes whose command depends on the event as it is at the moment of writing."""

from dataclasses import replace

from scorekeeper.store.tournament.changes import Change
from scorekeeper.tournament.commands.base import Command
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.errors import changed_meanwhile
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.phrases import round_name
from scorekeeper.tournament.tables import fixture_at_table


def draft_round(
    division_id: int, request: PairingRequest | None = None, revision: int | None = None, number: int | None = None
) -> Change:
    """Return the change that drafts a division's next round, which must be round `number` if that is given.

    With a `revision`, it replaces no draft that the sender has not seen.
    """

    def command(event: Event) -> Command:
        division = event.division(division_id)
        if number not in (None, division.next_round):
            raise changed_meanwhile(f"the pairings, so that {round_name(event, division, division.next_round)} is next")
        return replace(pair_next_round(event, division_id, request), revision=revision)

    return command


def slip_at_table(table: int, round_number: int | None, slip: EnterResult) -> Change:
    """Return the change that enters a slip for whichever match is at its table."""
    return lambda event: replace(slip, match=fixture_at_table(event, table, round_number).match.id)
