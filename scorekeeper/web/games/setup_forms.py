"""The forms that set a game up: a field for each house rule, and the new-game form."""

from typing import Any

from wtforms import BooleanField, Field, FieldList, Form, FormField, HiddenField, RadioField, SelectField, StringField
from wtforms.validators import Length, ValidationError

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.game.rules import OPTIONAL_NUMBERS, PRESETS, RANGES, SWITCHES, Rules
from scorekeeper.game.setup import (
    DEFAULT_LEVEL,
    TARGETS,
    Seat,
    Setup,
    check_list_language,
    seat_that_starts,
    starting_with,
)
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.games.creating import plan_game
from scorekeeper.store.games.house_rules import all_rules
from scorekeeper.store.words.lists import WordList
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.forms import as_choices, number_field, refusals_shown_on
from scorekeeper.wording.game.rules import OPTION_WORDING

PAPER_DICTIONARY = ""
BY_DRAW = "draw"


class OptionsForm(Form):
    """A field for each option of `Rules`, added below. One that is left empty stays as the chosen rules have it."""

    option_names = tuple(OPTION_WORDING)

    def has_faulty_options(self) -> bool:
        return any(self[name].errors for name in self.option_names)

    def typed_options(self) -> dict[str, object]:
        """Return the options that were filled in, as `Rules.with_options` takes them."""
        typed = {name: self[name].data for name in self.option_names}
        return {name: _option_value(name, data) for name, data in typed.items() if data not in (None, "")}


def _option_field(name: str) -> Any:
    wording = OPTION_WORDING[name]
    if name not in RANGES:
        choices = {"": "As the chosen rules"} | wording.values
        return SelectField(wording.label, choices=choices, default="", description=wording.help)
    low, high = RANGES[name]
    lowest = 0 if name in OPTIONAL_NUMBERS else low
    return number_field(wording.label, lowest, high, optional=True, description=wording.help)


for _name in OPTION_WORDING:
    setattr(OptionsForm, _name, _option_field(_name))


def _option_value(name: str, data: object) -> object:
    """Return an option's value, given what its field holds. A number that may be None is typed as 0."""
    if name in SWITCHES:
        return data == "yes"
    return None if name in OPTIONAL_NUMBERS and data == 0 else data


def option_data(options: dict[str, Any]) -> dict[str, Any]:
    """Return what the fields hold for these options."""
    switches = {name: "yes" if value else "no" for name, value in options.items() if name in SWITCHES}
    return {name: value or 0 for name, value in options.items()} | switches


def usual_values(rules: Rules) -> dict[str, str]:
    """Return what each field stands for, in words, when it is left empty under these rules."""
    data = option_data(rules.options)
    return {name: f"{OPTION_WORDING[name].values.get(value, value)} (usual)" for name, value in data.items()}


def _trimmed(text: str | None) -> str:
    return (text or "").strip()


class SeatForm(Form):
    player = StringField("Name", [Length(max=MAX_NAME)], filters=[_trimmed])
    teammates = StringField("Teammates", description="Put a comma between names.", filters=[_trimmed])
    level = SelectField("Level", choices={level: level.title() for level in TARGETS}, default=DEFAULT_LEVEL)
    drew = StringField("Tile drawn", [Length(max=40)], filters=[_trimmed])

    @property
    def names(self) -> tuple[str, ...]:
        teammates = [name.strip() for name in (self.teammates.data or "").split(",") if name.strip()]
        return (self.player.data or "", *teammates)


class NewGameForm(OptionsForm):
    """The new-game form. It has four rows for seats, and any of them may be left empty."""

    request_id = HiddenField()
    seats = FieldList(FormField(SeatForm), min_entries=4, max_entries=4)
    starter = RadioField("Who starts", choices=as_choices([*"0123", BY_DRAW]), default="0")
    rules = RadioField("How to play", validate_choice=False)
    word_list = SelectField("Word list", validate_choice=False)
    by_points = RadioField("Record", choices={"": "Tiles on the board", "yes": "Points only"}, default="")
    add_finish_line = BooleanField("Finish Line", description="The first to reach a target for their level wins.")
    add_nine_tiles = BooleanField("9-Tile", description="Racks of nine. Seven tiles or more add 50.")
    add_power_tiles = BooleanField("Power Tiles", description="Each also has a 3-point blank and two stars.")

    def __init__(
        self, formdata: Any, data: dict[str, Any], rules: dict[str, Rules], word_lists: list[WordList]
    ) -> None:
        super().__init__(formdata, data=data)
        self.name_questions = NameQuestions(formdata or {}, get_directory())
        self.known_rules = rules
        self.word_lists = {each.name: each for each in word_lists}
        self.rules.choices = as_choices(rules)
        self.word_list.choices = as_choices(self.word_lists) | {PAPER_DICTIONARY: "Our paper dictionary"}

    def validate_rules(self, field: RadioField) -> None:
        if field.data not in self.known_rules:
            raise ValidationError("Those house rules have been renamed or removed. Choose how to play.")

    def validate_word_list(self, field: SelectField) -> None:
        if field.data != PAPER_DICTIONARY and field.data not in self.word_lists:
            raise ValidationError("That word list has been removed. Check the list now shown.")

    @property
    def chosen_rules(self) -> Rules:
        return self.known_rules.get(self.rules.data, Rules())

    def changes(self) -> dict[str, object]:
        """Return the changes to the chosen rules: those of each preset that is ticked, and then those typed."""
        boxes = {
            "finish-line": self.add_finish_line,
            "nine-tile": self.add_nine_tiles,
            "power-tiles": self.add_power_tiles,
        }
        changes: dict[str, object] = {}
        for preset, box in boxes.items():
            if box.data:
                changes |= PRESETS[preset].changes_from(Rules())
        return changes | self.typed_options()

    def setup(self) -> Setup | None:
        """Return the game that the form describes, or None with each fault shown beside its field."""
        if self.validate():
            with refusals_shown_on(self, field_for=self._field_for):
                word_list = self.word_list.data or None
                by_points = bool(self.by_points.data)
                setup = plan_game(self.rules.data, self._seats(), self.changes(), word_list, by_points=by_points)
                if word_list:
                    check_list_language(self.word_lists[word_list].tiles, setup.rules.tiles)
                return starting_with(setup, self._starting_seat(setup))
        return None

    @property
    def _filled_rows(self) -> list[SeatForm]:
        """The rows that hold a name, one for each seat of the game."""
        return [row.form for row in self.seats if any(row.form.names)]

    def _seats(self) -> list[Seat]:
        seats = [Seat(tuple(map(self.name_questions.meant, row.names)), row.level.data) for row in self._filled_rows]
        names = [name for seat in seats for name in seat.names]
        fields = [f"seats.{index}" for index, seat in enumerate(seats) for _ in seat.names]
        self.name_questions.directory.check_different(names, fields)
        return seats

    def _starting_seat(self, setup: Setup) -> int:
        rows = self._filled_rows
        if self.starter.data == BY_DRAW:
            return seat_that_starts(setup, [row.drew.data or "" for row in rows])
        chosen = self.seats[int(self.starter.data)].form
        if chosen in rows:
            return rows.index(chosen)
        if self.starter.data == self.starter.default:
            return 0
        raise MalformedError("That seat is empty. Choose who starts.", field="starter")

    def _field_for(self, name: str) -> Field | None:
        """Return the field that a refusal names. `seats.N` and `draws.N` count seats, and so skip empty rows."""
        rows = self._filled_rows
        kind, _, seat = name.partition(".")
        if seat:
            return rows[int(seat)].drew if kind == "draws" else rows[int(seat)].player
        if kind != "seats":
            return self._fields.get(name)
        # There are too few seats, which is the fault of the first empty row, or too many, which is that of the last.
        empty_rows: list[SeatForm] = [row.form for row in self.seats if row.form not in rows]
        return empty_rows[0].player if len(rows) < 2 else rows[-1].player


def new_game_data(setup: Setup) -> dict[str, Any]:
    """Return what the new-game form holds when it describes a set-up."""
    return option_data(setup.rules.changes_from(all_rules().get(setup.preset, Rules()))) | {
        "seats": [
            {"player": seat.names[0], "teammates": ", ".join(seat.names[1:]), "level": seat.level}
            for seat in setup.seats
        ],
        "rules": setup.preset,
        "word_list": setup.word_list or PAPER_DICTIONARY,
        "by_points": "yes" if setup.by_points else "",
    }
