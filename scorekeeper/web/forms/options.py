"""Every house rule as a form field, explained in a player's words."""

from typing import Any, NamedTuple

from wtforms import Form, SelectField

from scorekeeper.game.equipment import TILE_SETS
from scorekeeper.game.rules import CHOICES, RANGES, SWITCHES, Rules
from scorekeeper.web.forms import number_field


class Wording(NamedTuple):
    label: str
    help: str = ""
    values: dict[str, str] = {}  # noqa: RUF012  (never changed)


_YES_OR_NO = {"no": "No", "yes": "Yes"}
WORDING = {
    "tiles": Wording("Tiles", "The language of your box.", {name: each.title for name, each in TILE_SETS.items()}),
    "board": Wording("Board", "", {"standard": "Standard, 15 by 15", "super": "Super, 21 by 21"}),
    "max_seats": Wording("Most players", "A team counts as one."),
    "rack_size": Wording("Tiles on a rack"),
    "bingo_tiles": Wording("Tiles for a bingo", "Laying this many or more in one turn earns the bonus."),
    "bingo_bonus": Wording("Bingo bonus"),
    "challenge": Wording(
        "Challenging a good word",
        "A bad word always comes off the board.",
        {
            "double": "Costs the challenger a turn",
            "single": "Costs nothing",
            "per-word": "Gives the player points for each word",
            "per-play": "Gives the player points once",
            "challenger-pays": "Costs the challenger points",
            "void": "No challenges: check every word",
        },
    ),
    "challenge_points": Wording("Challenge points", "Used when a challenge gives or costs points."),
    "challenge_words": Wording(
        "Words in a challenge", "", {"all": "All that the play made", "chosen": "Those that the challenger picks"}
    ),
    "ending": Wording(
        "Going out",
        "Counted from the tiles left on the other racks.",
        {"transfer": "Gains what the others lose", "doubled": "Gains double; nobody loses"},
    ),
    "stall": Wording(
        "A stuck game ends when",
        "",
        {
            "all-pass": "Everyone passes",
            "all-pass-twice": "Everyone passes twice",
            "six-zeros": "Six turns in a row score nothing",
            "none": "The table says so",
        },
    ),
    "exchange_minimum": Wording("Pouch needed to exchange", "No exchange is allowed with fewer tiles than this left."),
    "tiebreak": Wording(
        "Level final scores",
        "Racks are the unplayed tiles counted at the end.",
        {"before-racks": "The leader before racks wins", "none": "Share the win"},
    ),
    "finish_line": Wording("Finish Line", "The first to reach their own target wins.", _YES_OR_NO),
    "power_tiles": Wording("Power Tiles", "Each also has a 3-point blank and two stars.", _YES_OR_NO),
    "counts": Wording(
        "The score that counts",
        "The sheet shows both when they differ.",
        {"computed": "What the tiles add up to", "announced": "What the player called"},
    ),
    "clock_minutes": Wording("Minutes on each clock", "0 for no clock."),
    "overtime_points": Wording("Points lost a minute over", "A minute counts as soon as it starts."),
    "forfeit": Wording(
        "Ten minutes over time",
        "A forfeit needs a game of two.",
        {"none": "Only costs points", "naspa": "Loses the game, NASPA's way", "wespa": "Loses the game, WESPA's way"},
    ),
    "resignation": Wording(
        "Resigning",
        "Losing by a margin needs a game of two.",
        {"plain": "Keeps the score, and cannot win", "margin": "Loses by 50 plus any deficit"},
    ),
}
_UNCHANGED = "As the chosen rules"


def _field(name: str) -> Any:
    label, description, values = WORDING[name]
    if name in CHOICES or name in SWITCHES:
        return SelectField(label, choices={"": _UNCHANGED} | values, default="", description=description)
    low, high = RANGES[name]
    return number_field(label, 0 if name == "clock_minutes" else low, high, optional=True, description=description)


class OptionsForm(Form):
    """A field for each option. One that is left empty stays as the chosen rules have it."""

    option_names = tuple(WORDING)

    def faulty_options(self) -> bool:
        return any(self[name].errors for name in WORDING)

    def has_typed_options(self) -> bool:
        return any(self[name].data not in (None, "") for name in WORDING)

    def changes(self) -> dict[str, object]:
        typed = {name: self[name].data for name in WORDING if self[name].data not in (None, "")}
        changes = {name: value == "yes" if name in SWITCHES else value for name, value in typed.items()}
        return changes | ({"clock_minutes": None} if changes.get("clock_minutes") == 0 else {})

    def require_values(self) -> None:
        """Offer no empty choice, where there are no chosen rules to fall back on."""
        for name in WORDING:
            if isinstance(field := self[name], SelectField):
                field.choices = WORDING[name].values


for _name in WORDING:
    setattr(OptionsForm, _name, _field(_name))


def as_typed(rules: Rules) -> dict[str, Any]:
    """Rules as the fields would hold them."""
    options = rules.options
    return {name: ("yes" if options[name] else "no") if name in SWITCHES else options[name] or 0 for name in WORDING}


def defaults_of(rules: Rules) -> dict[str, str]:
    """What each field stands for when it is left empty."""
    return {name: f"{WORDING[name].values.get(value, value)} (usual)" for name, value in as_typed(rules).items()}
