"""The pairing systems, one value for each, and the steps that those which pair by rank or by chance share.

To add a system, write its pairing function and list it in SYSTEMS. The API, the forms, the pages and the command
line all take their choices and their behaviour from here.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from scorekeeper.tournament.pairing.pool import Draw, Pairs, Pool, without
from scorekeeper.tournament.pairing.round_robin import round_robin
from scorekeeper.tournament.pairing.swiss import swiss_pairs


@dataclass(frozen=True)
class PairingSystem:
    name: str  # In the API and in stored events, so it never changes.
    label: str  # On pages and in forms.
    help: str
    pair: Callable[[Pool], Draw | None]  # It returns None if the limit on repeats leaves no legal pairing.
    # It reads the standings: missing results draw a question, and a later correction a warning.
    # `scorekeeper pair` offers these systems.
    by_standings: bool = False
    # It follows the Gibson rule, as `draw_with` does, and so reads the standings whenever that rule is on.
    follows_gibson: bool = False
    by_schedule: bool = False  # It takes a whole cycle of rounds, so a plan of another length draws a warning.
    by_hand: bool = False  # The director does the pairing, and any repeat draws a warning.


def draw_with(pair_the_rest: Callable[[Pool, Sequence[int]], Pairs], pool: Pool) -> Draw | None:
    """Give the bye, pair those who have clinched, and leave the rest, who can all be paired, to `pair_the_rest`."""
    byes = pool.choose_byes()
    if byes is None:
        return None
    left = without(pool.players, *byes)
    pairs = []
    while leader := next((each for each in left if each in pool.clinched), None):
        opponent = pool.first_legal_opponent(leader, _gibson_opponents(pool, leader, left), left)
        pairs.append((leader, opponent))
        left = without(left, leader, opponent)
    return Draw(pairs + pair_the_rest(pool, left), byes)


def _gibson_opponents(pool: Pool, leader: int, left: Sequence[int]) -> list[int]:
    """Return opponents for a player who has clinched, best first. Within each kind, those met least come first."""
    clinched = [each for each in left if each in pool.clinched]
    out_of_prizes = [each for each in left if each in pool.out_of_prizes]
    kinds = (clinched, out_of_prizes, left[::-1])  # The last resort is anyone, from last place up.
    return [player for kind in kinds for player in sorted(kind, key=lambda each: pool.history.met[leader][each])]


def pairs_down_the_list(pool: Pool, players: Sequence[int]) -> Pairs:
    """Return 1-2, 3-4 and so on. A barred opponent gives way to the next one down."""
    pairs = []
    while players:
        opponent = pool.first_legal_opponent(players[0], players, left=players)
        pairs.append((players[0], opponent))
        players = without(players, players[0], opponent)
    return pairs


def random_pairs(pool: Pool, players: Sequence[int]) -> Pairs:
    return pairs_down_the_list(pool, random.Random(pool.seed).sample(players, len(players)))


ROUND_ROBIN = PairingSystem(
    name="round-robin",
    label="Round robin",
    help="Everyone meets everyone, by a schedule.",
    pair=round_robin,
    by_schedule=True,
)
SWISS = PairingSystem(
    name="swiss",
    label="Swiss",
    help="Players on equal wins meet.",
    pair=partial(draw_with, swiss_pairs),
    by_standings=True,
    follows_gibson=True,
)
KING_OF_THE_HILL = PairingSystem(
    name="koth",
    label="King of the hill",
    help="First plays second, third plays fourth, and so on.",
    pair=partial(draw_with, pairs_down_the_list),
    by_standings=True,
    follows_gibson=True,
)
RANDOM = PairingSystem(
    name="random",
    label="Random",
    help="Opponents are drawn by lot.",
    pair=partial(draw_with, random_pairs),
    follows_gibson=True,
)
MANUAL = PairingSystem(
    name="manual",
    label="Manual",
    help="The director pairs the round.",
    pair=lambda pool: Draw(pairs=[]),
    by_hand=True,
)

# In the order in which forms offer them.
SYSTEMS = {system.name: system for system in (ROUND_ROBIN, SWISS, KING_OF_THE_HILL, RANDOM, MANUAL)}
DEFAULT_SYSTEM = SWISS

# The field type of a system's name. A type checker cannot work out the choices, but the codec can.
if TYPE_CHECKING:
    SystemName = str
else:
    SystemName = Literal[tuple(SYSTEMS)]
