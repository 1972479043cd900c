"""Pairing a division's next round. The outcome is a command, so what is stored never depends on pairing again."""

from scorekeeper.tournament.pairing.next_round import PairingRequest, pair
from scorekeeper.tournament.pairing.round_robin import rounds_needed

__all__ = ["PairingRequest", "pair", "rounds_needed"]
