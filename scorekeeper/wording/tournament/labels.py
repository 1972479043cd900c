"""What the choices of an event's settings are called, each by its name in the API."""

from scorekeeper.tournament.fields import PrizeKind
from scorekeeper.tournament.pairing.systems import SYSTEMS

SYSTEM_NAMES = {name: system.label for name, system in SYSTEMS.items()}
# The systems by which the program does the pairing.
AUTOMATIC_SYSTEM_NAMES = {name: system.label for name, system in SYSTEMS.items() if not system.by_hand}
TIEBREAK_NAMES = {
    "spread": "Spread",
    "head-to-head": "Head-to-head",
    "total-points": "Total points",
    "buchholz": "Buchholz",
}
PRIZE_NAMES: dict[PrizeKind, str] = {
    "place": "Place",
    "class": "Best in class",
    "above-expectation": "Most wins above expectation",
    "upset": "Biggest upset",
    "high-game": "High game",
    "high-loss": "High loss",
    "low-win": "Low win",
    "high-word": "High word",
    "bingos": "Most bingos",
}
