"""Every house rule as a form field, explained in a player's words."""

from typing import Any

from wtforms import Form, SelectField

from scorekeeper.game.rules import CHOICES, RANGES, SWITCHES, Rules
from scorekeeper.web.common.forms import number_field
from scorekeeper.wording.game.rules import OPTION_WORDING

_UNCHANGED = "As the chosen rules"


def _field(name: str) -> Any:
    label, description, values = OPTION_WORDING[name]
    if name in CHOICES or name in SWITCHES:
        return SelectField(label, choices={"": _UNCHANGED} | values, default="", description=description)
    low, high = RANGES[name]
    return number_field(label, 0 if name == "clock_minutes" else low, high, optional=True, description=description)


class OptionsForm(Form):
    """A field for each option. One that is left empty stays as the chosen rules have it."""

    option_names = tuple(OPTION_WORDING)

    def faulty_options(self) -> bool:
        return any(self[name].errors for name in OPTION_WORDING)

    def has_typed_options(self) -> bool:
        return any(self[name].data not in (None, "") for name in OPTION_WORDING)

    def changes(self) -> dict[str, object]:
        typed = {name: self[name].data for name in OPTION_WORDING if self[name].data not in (None, "")}
        changes = {name: value == "yes" if name in SWITCHES else value for name, value in typed.items()}
        return changes | ({"clock_minutes": None} if changes.get("clock_minutes") == 0 else {})

    def require_values(self) -> None:
        """Offer no empty choice, where there are no chosen rules to fall back on."""
        for name in OPTION_WORDING:
            if isinstance(field := self[name], SelectField):
                field.choices = OPTION_WORDING[name].values


for _name in OPTION_WORDING:
    setattr(OptionsForm, _name, _field(_name))


def as_typed(rules: Rules) -> dict[str, Any]:
    """Rules as the fields would hold them."""
    options = rules.options
    return {
        name: ("yes" if options[name] else "no") if name in SWITCHES else options[name] or 0 for name in OPTION_WORDING
    }


def defaults_of(rules: Rules) -> dict[str, str]:
    """What each field stands for when it is left empty."""
    return {name: f"{OPTION_WORDING[name].values.get(value, value)} (usual)" for name, value in as_typed(rules).items()}
