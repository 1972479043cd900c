"""The pairing systems, one value for each.

To add a system, write its pairing function and list it in SYSTEMS. The API, the forms, the pages and the command
line all take their choices and their behaviour from here.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from scorekeeper.tournament.pairing.by_rank import australian_draw, draw_with, pairs_down_the_list, random_pairs
from scorekeeper.tournament.pairing.chew import chew_pairs
from scorekeeper.tournament.pairing.knockout import knockout
from scorekeeper.tournament.pairing.pool import Draw, Pool
from scorekeeper.tournament.pairing.quads import quads
from scorekeeper.tournament.pairing.round_robin import round_robin
from scorekeeper.tournament.pairing.swiss import swiss_pairs
from scorekeeper.tournament.pairing.team_round_robin import team_round_robin


@dataclass(frozen=True)
class PairingSystem:
    name: str  # In the API and in stored events, so it never changes.
    label: str  # On pages and in forms.
    help: str
    pair: Callable[[Pool], Draw | None]  # It returns None if repeats or team-mates leave no legal pairing.
    # It reads the standings: missing results draw a question, and a later correction a warning.
    by_standings: bool = False
    # It follows the Gibson rule, as `draw_with` does, and so reads the standings whenever that rule is on.
    follows_gibson: bool = False
    by_schedule: bool = False  # Its first round fixes those that follow, whatever the limit on repeats.
    by_hand: bool = False  # The director does the pairing, and any repeat draws a warning.
    usual_repeats: int | None = 0  # The limit that a new plan gives it. None is no limit.
    options: tuple[str, ...] = ()  # The fields of a RoundPlan that only this system reads.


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
    usual_repeats=None,
)
QUADS = PairingSystem(
    name="quads",
    label="Quads",
    help="Three rounds in closed groups of four, with no waiting for results.",
    pair=quads,
    by_schedule=True,
    options=("by_rank",),
)
AUSTRALIAN = PairingSystem(
    name="australian",
    label="Australian draw",
    help="From the top down, each meets the highest-ranked player not yet met.",
    pair=australian_draw,
    by_standings=True,
    follows_gibson=True,
    options=("since",),
)
CHEW = PairingSystem(
    name="chew",
    label="Chew",
    help="Those who can still win the same prize meet, with as few repeats as can be.",
    pair=partial(draw_with, chew_pairs),
    by_standings=True,
    follows_gibson=True,
    usual_repeats=None,
)
TEAM_ROUND_ROBIN = PairingSystem(
    name="team-round-robin",
    label="Team round robin",
    help="Everyone meets everyone from the other teams, by a schedule.",
    pair=team_round_robin,
    by_schedule=True,
)
KNOCKOUT = PairingSystem(
    name="knockout",
    label="Knockout",
    help="Winners go on to the next stage, and the final decides first place.",
    pair=knockout,
    by_standings=True,
    options=("cut", "games", "third_place", "others"),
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
SYSTEMS = {
    system.name: system
    for system in (
        ROUND_ROBIN,
        SWISS,
        KING_OF_THE_HILL,
        QUADS,
        CHEW,
        AUSTRALIAN,
        TEAM_ROUND_ROBIN,
        KNOCKOUT,
        RANDOM,
        MANUAL,
    )
}
DEFAULT_SYSTEM = SWISS

# The field type of a system's name. A type checker cannot work out the choices, but the codec can.
if TYPE_CHECKING:
    SystemName = str
else:
    SystemName = Literal[tuple(SYSTEMS)]
