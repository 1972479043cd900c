"""What the parts of an event are called. Each table is keyed by the names that the API uses."""

from scorekeeper.tournament import fields, phrases
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.pairing.systems import SYSTEMS

PLAY_OFF = "Play-off"
SYSTEM_NAMES = {name: system.label for name, system in SYSTEMS.items()}
AUTOMATIC_SYSTEM_NAMES = {name: system.label for name, system in SYSTEMS.items() if not system.by_hand}
TIEBREAK_NAMES = {
    "spread": "Spread",
    "head-to-head": "Head-to-head",
    "total-points": "Total points",
    "buchholz": "Buchholz",
}
PRIZE_NAMES: dict[fields.PrizeKind, str] = {
    "place": "Place",
    "class": "Best in class",
    "above-expectation": "Most wins above expectation",
    "upset": "Biggest upset",
    "high-game": "High game",
    "high-loss": "High loss",
    "low-win": "Low win",
    "high-word": "High word",
    "bingos": "Most bingos",
    "team": "Team place",
}
NO_GAME_NAMES = {
    "bye": "Bye",
    "forfeit": "Forfeit",
    "absence": "Excused absence",
    "walkover": "Won by forfeit",
    "out": "Out of the knockout",
}
# A printout's columns are narrower than a page's.
SHORT_NO_GAME_NAMES = NO_GAME_NAMES | {"absence": "Absent", "out": "Out"}


def match_title(fixture: Fixture) -> str:
    return phrases.sentence(phrases.match_name(fixture)).removesuffix(".")


def round_title(event: Event, division: Division, number: int) -> str:
    return phrases.sentence(phrases.round_name(event, division, number)).removesuffix(".")
