"""What a tournament's choices are called on screen and on paper."""

from scorekeeper.tournament.fields import PrizeKind

SYSTEM_NAMES = {
    "round-robin": "Round robin",
    "swiss": "Swiss",
    "koth": "King of the hill",
    "random": "Random",
    "manual": "Manual",
}
TIEBREAK_NAMES = {
    "spread": "Spread",
    "head-to-head": "Head-to-head",
    "total-points": "Total points",
    "buchholz": "Buchholz",
}
SIT_OUT_NAMES = {"bye": "a bye", "forfeit": "a forfeit", "absence": "an excused absence"}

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
