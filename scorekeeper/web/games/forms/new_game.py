"""The new-game form, and the set-up that it describes."""

from typing import Any

from wtforms import BooleanField, FieldList, Form, FormField, HiddenField, RadioField, SelectField, StringField
from wtforms.validators import Length, ValidationError

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.phrases import joined
from scorekeeper.game.equipment.tiles import read_rack
from scorekeeper.game.rules import PRESETS, Rules
from scorekeeper.game.setup import DEFAULT_LEVEL, TARGETS, Seat, Setup, draw_leaders, set_up
from scorekeeper.store.games.creating import changed_options, plan_game
from scorekeeper.store.words.lists import WordList
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.forms import add_field_error, as_choices
from scorekeeper.web.games.forms.options import OptionsForm, as_typed

PAPER = ""
BY_DRAW = "draw"


def _trimmed(text: str | None) -> str:
    return (text or "").strip()


class SeatForm(Form):
    player = StringField("Name", [Length(max=MAX_NAME)], filters=[_trimmed])
    teammates = StringField("Teammates", description="Put a comma between names.", filters=[_trimmed])
    level = SelectField("Level", choices={level: level.title() for level in TARGETS}, default=DEFAULT_LEVEL)
    drew = StringField("Tile drawn", [Length(max=40)], filters=[_trimmed])

    @property
    def names(self) -> tuple[str, ...]:
        mates = [name.strip() for name in (self.teammates.data or "").split(",") if name.strip()]
        return (self.player.data or "", *mates)


class NewGameForm(OptionsForm):
    request_id = HiddenField()
    seats = FieldList(FormField(SeatForm), min_entries=4, max_entries=4)
    starter = RadioField("Who starts", choices=as_choices([*"0123", BY_DRAW]), default="0")
    rules = RadioField("How to play", validate_choice=False)
    word_list = SelectField("Word list", validate_choice=False)
    by_points = RadioField("Record", choices={"": "Tiles on the board", "yes": "Points only"}, default="")
    add_finish_line = BooleanField("Finish Line", description="The first to reach a target for their level wins.")
    add_nine_tiles = BooleanField("9-Tile", description="Racks of nine. Seven tiles or more add 50.")
    add_power_tiles = BooleanField("Power Tiles", description="Each also has a 3-point blank and two stars.")

    def offer(self, rules: dict[str, Rules], word_lists: list[WordList], spellings: NameQuestions) -> None:
        self.spellings = spellings
        self.known_rules, self.word_lists = rules, {each.name: each for each in word_lists}
        self.rules.choices = as_choices(rules)
        self.word_list.choices = as_choices(self.word_lists) | {PAPER: "Our paper dictionary"}

    def validate_rules(self, field: RadioField) -> None:
        if field.data not in self.known_rules:
            raise ValidationError("Those house rules have been renamed or removed. Choose how to play.")

    def validate_word_list(self, field: SelectField) -> None:
        if field.data != PAPER and field.data not in self.word_lists:
            raise ValidationError("That word list has been removed. Check the list now shown.")

    @property
    def chosen_rules(self) -> Rules:
        return self.known_rules.get(self.rules.data, Rules())

    def changes(self) -> dict[str, object]:
        added: list[tuple[BooleanField, dict[str, Any]]] = [
            (self.add_finish_line, {"finish_line": True}),
            (self.add_nine_tiles, {"rack_size": PRESETS["nine-tile"].rack_size}),
            (self.add_power_tiles, {"power_tiles": True}),
        ]
        return {
            name: value for box, options in added if box.data for name, value in options.items()
        } | super().changes()

    def setup(self) -> Setup | None:
        """The game that the form describes, or None with each fault shown beside its field."""
        if not self.validate():
            return None
        rows = [number for number, row in enumerate(self.seats) if any(row.form.names)]
        try:
            filled = [self.seats[row].form for row in rows]
            seats = [Seat(tuple(map(self.spellings.meant, row.names)), row.level.data) for row in filled]
            named = [(name, f"seats.{number}") for number, seat in enumerate(seats) for name in seat.names]
            self.spellings.roll.check_different([name for name, _ in named], [field for _, field in named])
            word_list = self.word_list.data or None
            setup = plan_game(self.rules.data, seats, self.changes(), word_list, by_points=bool(self.by_points.data))
            self._check_language(setup)
            first = self._first(setup, rows)
        except (MalformedError, RuleError) as error:
            add_field_error(self, self._field_for(error.field or "", rows), error.message)
            return None
        in_order = (*setup.seats[first:], *setup.seats[:first])
        return set_up(setup.preset, setup.rules, in_order, setup.word_list, by_points=setup.by_points)

    def _check_language(self, setup: Setup) -> None:
        chosen, tiles = self.word_lists.get(setup.word_list or ""), setup.rules.tiles
        if chosen and not chosen.suits(tiles):
            message = f"That list is {chosen.tiles.title} and the tiles are {tiles.title}. Choose another, or paper."
            raise MalformedError(message, field="word_list")

    def _first(self, setup: Setup, rows: list[int]) -> int:
        if self.starter.data != BY_DRAW:
            if int(self.starter.data) not in rows and self.starter.data != self.starter.default:
                raise MalformedError("That seat is empty. Choose who starts.", field="starter")
            return rows.index(int(self.starter.data)) if int(self.starter.data) in rows else 0
        draws = [read_rack(self.seats[row].form.drew.data or "") for row in rows]
        if not all(draws):
            raise MalformedError("Type the tile that each player drew, with ? for a blank.", field="starter")
        first, *tied = draw_leaders(setup.rules.tiles, draws)
        if tied:
            names = joined(map(setup.name, (first, *tied)))
            raise MalformedError(f"{names} tie. They draw again: type each new tile after the last.", field="starter")
        return first

    def _field_for(self, name: str, rows: list[int]) -> Any:
        kind, _, seat = name.partition(".")
        if seat:
            row = self.seats[rows[int(seat)]].form
            return row.drew if kind == "draws" else row.player
        if kind == "seats":
            empty = next((row for row in self.seats if not any(row.form.names)), None)
            return (empty if empty and len(rows) < 2 else self.seats[rows[-1]]).form.player
        return self._fields.get(name)


def fields_for(setup: Setup, named_rules: Rules) -> dict[str, Any]:
    """What the form holds when it describes this set-up. `named_rules` are those that its preset names."""
    typed = as_typed(setup.rules)
    return {name: typed[name] for name in changed_options(setup.rules, named_rules)} | {
        "seats": [
            {"player": seat.names[0], "teammates": ", ".join(seat.names[1:]), "level": seat.level}
            for seat in setup.seats
        ],
        "rules": setup.preset,
        "word_list": setup.word_list or PAPER,
        "by_points": "yes" if setup.by_points else "",
    }
