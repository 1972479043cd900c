"""The forms that set a game up: a field for each house rule, and the new-game form."""

from typing import Any

from wtforms import BooleanField, Field, FieldList, Form, FormField, HiddenField, RadioField, SelectField, StringField
from wtforms.validators import Length

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME, Json
from scorekeeper.game.rules import OPTIONAL_NUMBERS, PRESETS, RANGES, SWITCHES, Rules
from scorekeeper.game.setup import (
    MAX_TEAM,
    TARGETS,
    Seat,
    Setup,
    check_list_language,
    seat_that_starts,
    set_up,
    starting_with,
)
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.games.house_rules import all_rules
from scorekeeper.store.words.lists import WordList
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.forms import as_choices, number_field, refusals_shown_on
from scorekeeper.wording.game.rules import OPTION_WORDING

PAPER_DICTIONARY = ""
BY_DRAW = "draw"
_RULES_GONE = "Those house rules have been renamed or removed. Choose how to play."
_LIST_GONE = "That word list has been removed. Check the list now shown."
_PRESET_BOXES = {"finish-line": "add_finish_line", "nine-tile": "add_nine_tiles", "power-tiles": "add_power_tiles"}


class OptionsForm(Form):
    """A field for each option of `Rules`, added below. One that is left empty stays as the chosen rules have it."""

    option_names = tuple(OPTION_WORDING)

    def has_faulty_options(self) -> bool:
        return any(self[name].errors for name in self.option_names)

    def typed_options(self) -> dict[str, object]:
        """Return the options that were filled in, as `Rules` takes them. A number that may be None is typed as 0."""
        typed = {name: self[name].data for name in self.option_names if self[name].data not in (None, "")}
        switches = {name: data == "yes" for name, data in typed.items() if name in SWITCHES}
        return typed | switches | {name: None for name in OPTIONAL_NUMBERS if typed.get(name) == 0}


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


def option_data(options: Json) -> Json:
    """Return what the fields hold for these options."""
    switches = {name: "yes" if value else "no" for name, value in options.items() if name in SWITCHES}
    return {name: value or 0 for name, value in options.items()} | switches


class SeatForm(Form):
    player = StringField("Name", [Length(max=MAX_NAME)], default="", filters=[str.strip])
    teammates = StringField("Teammates", description="Put a comma between names.", default="", filters=[str.strip])
    level = SelectField("Level", choices={level: level.title() for level in TARGETS}, default=Seat.level)
    drew = StringField("Tile drawn", [Length(max=40)], default="", filters=[str.strip])

    @property
    def names(self) -> tuple[str, ...]:
        teammates = [name.strip() for name in (self.teammates.data or "").split(",") if name.strip()]
        return (self.player.data or "", *teammates[:MAX_TEAM])  # One too many is enough for the team to be refused.


class NewGameForm(OptionsForm):
    """The new-game form. It has four rows for seats, and any of them may be left empty."""

    request_id = HiddenField()
    seats = FieldList(FormField(SeatForm), min_entries=4, max_entries=4)
    starter = RadioField("Who starts", choices=as_choices([*"0123", BY_DRAW]), default="0")
    rules = RadioField("How to play", invalid_choice_message=_RULES_GONE)
    word_list = SelectField("Word list", invalid_choice_message=_LIST_GONE)
    by_points = RadioField("Record", choices={"": "Tiles on the board", "yes": "Points only"}, default="")
    play_level = BooleanField("Play without handicaps")
    add_finish_line = BooleanField("Finish Line", description="The first to reach a target for their level wins.")
    add_nine_tiles = BooleanField("9-Tile", description="Racks of nine. Seven tiles or more add 50.")
    add_power_tiles = BooleanField("Power Tiles", description="Each also has a 3-point blank and two stars.")

    def __init__(self, formdata: Any, data: Json, rules: dict[str, Rules], word_lists: list[WordList]) -> None:
        super().__init__(formdata, data=data)
        self.name_questions = NameQuestions(formdata or {}, get_directory())
        self.known_rules = rules
        self.word_lists = {each.name: each for each in word_lists}
        self.rules.choices = as_choices(rules)
        self.word_list.choices = as_choices(self.word_lists) | {PAPER_DICTIONARY: "Our paper dictionary"}

    @property
    def chosen_rules(self) -> Rules:
        return self.known_rules.get(self.rules.data, Rules())

    def changes(self) -> dict[str, object]:
        """Return the changes to the chosen rules: those of each preset that is ticked, and then those typed."""
        changes: dict[str, object] = {}
        for preset, box in _PRESET_BOXES.items():
            if self[box].data:
                changes |= PRESETS[preset].changes_from(Rules())
        return changes | self.typed_options()

    def setup(self) -> Setup | None:
        """Return the game that the form describes, or None with each fault shown beside its field."""
        if self.validate():
            with refusals_shown_on(self, field_for=self._field_for):
                word_list = self.word_list.data or None
                seats = self._seats()
                rules = self.chosen_rules.with_options(self.changes())
                setup = set_up(self.rules.data, rules, seats, word_list, by_points=bool(self.by_points.data))
                if word_list:
                    check_list_language(self.word_lists[word_list].tiles, rules.tiles)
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


def new_game_data(setup: Setup) -> Json:
    seats = [
        {"player": seat.names[0], "teammates": ", ".join(seat.names[1:]), "level": seat.level} for seat in setup.seats
    ]
    data = option_data(setup.rules.changes_from(all_rules().get(setup.preset, Rules())))
    data |= {"word_list": setup.word_list or PAPER_DICTIONARY, "by_points": "yes" if setup.by_points else ""}
    return data | {"rules": setup.preset, "seats": seats}
