"""A plain form for each action. The touch screen sends the less common ones from these same forms."""

from functools import partial
from typing import Any, ClassVar

from wtforms import BooleanField, FieldList, Form, RadioField, SelectField, SelectMultipleField, StringField
from wtforms.validators import InputRequired, Length, Regexp, ValidationError
from wtforms.widgets import CheckboxInput, ListWidget

from scorekeeper.core.fields import MAX_NOTE, MAX_POINTS, MAX_SECONDS, MAX_WORD, Json
from scorekeeper.game import previews, serialization
from scorekeeper.game.actions import Action, Play
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import ACROSS, DOWN, position_name, read_position, square_name
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.web.common.forms import as_choices, number_field

_TYPED_AS_TILES = {"autocapitalize": "characters", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}
_SQUARE_GIVEN = InputRequired("Type the square where the word starts, such as H8.")
_SQUARE_READS = Regexp(r"(?i)\s*([a-z]\d+|\d+[a-z])\s*$", message="Type a square such as H8.")
_AS_TICK_BOXES: Json = {"widget": ListWidget(prefix_label=False), "option_widget": CheckboxInput()}

_seat_field = partial(SelectField, coerce=int, render_kw={"data-number": ""})
_note_field = partial(StringField, validators=[Length(max=MAX_NOTE)])
_points_field = partial(number_field, low=-MAX_POINTS, high=MAX_POINTS)
_tiles_field = partial(StringField, validators=[Length(max=MAX_WORD)], render_kw=_TYPED_AS_TILES)
_rack_field = partial(_tiles_field, "Rack, if you like", description="As it was before this turn, with ? for a blank.")


def _looks_unshifted(word: str) -> bool:
    """Return whether a word seems typed without the shift key. A real word of blanks alone is written [q][i]."""
    return len(word) > 1 and word.isalpha() and word.islower()


class EntryForm(Form):
    """The form for one kind of entry, or of change to the clock. Its fields have the names that they have in JSON."""

    title: ClassVar[str]
    button: ClassVar[str] = ""  # If it is empty, the button is named for the kind.
    about: ClassVar[str] = ""
    seat: SelectField  # in the forms that ask whose entry it is

    def adapt_to(self, state: GameState) -> None:
        """Offer this game's seats, and leave out what its rules do not use."""
        if "seat" in self:
            self.seat.choices = {str(seat): state.setup.name(seat) for seat in range(len(state.points))}

    def action(self) -> Json:
        """Return the entry's fields as JSON, apart from its type and those that were left empty."""
        return {name: value for name, value in self.data.items() if value not in (None, "", []) and value is not False}

    @classmethod
    def data_for(cls, action: Action) -> Json:
        """Return what the fields hold for an action that is being corrected."""
        return serialization.entry_to_json(action)


class PlayForm(EntryForm):
    title = "Play a word"
    button = "Record the play"
    at = StringField("First square", [_SQUARE_GIVEN, _SQUARE_READS], render_kw=_TYPED_AS_TILES)
    direction = RadioField("Direction", choices={"across": "Across", "down": "Down"}, default="across")
    word = StringField("Word", [InputRequired("Type the word."), Length(max=MAX_WORD)], render_kw=_TYPED_AS_TILES)
    announced = _points_field("Score called", optional=True)
    rack = _rack_field()

    def adapt_to(self, state: GameState) -> None:
        hints = ["Capitals are tiles, and a small letter is a blank: PAsTE."]
        if several := [letter for letter in state.rules.tiles.alphabet if len(letter) > 1]:
            hints.append(f"Put brackets round a tile of several letters: [{several[0]}].")
        if state.rules.power_tiles:
            hints.append("Put * before the 3-point blank: PA*STE.")
        self.word.description = " ".join(hints)
        if state.rules.counts != "announced" and self.announced.data is None:
            del self.announced

    def action(self) -> Json:
        action = super().action()
        step = ACROSS if action.pop("direction") == "across" else DOWN
        start, _ = read_position(action["at"])
        word = action["word"].strip()
        return action | {"at": position_name(start, step), "word": word.upper() if _looks_unshifted(word) else word}

    @classmethod
    def data_for(cls, action: Action) -> Json:
        if not isinstance(action, Play):
            return {}
        start, step = read_position(action.at)
        word = "".join(f"[{letter}]" for letter in action.word) if _looks_unshifted(action.word) else action.word
        direction = "across" if step == ACROSS else "down"
        return serialization.entry_to_json(action) | {"word": word, "at": square_name(start), "direction": direction}


class PointsForm(EntryForm):
    title = "Points only"
    button = "Record the points"
    about = "Once a turn is recorded by its points, the app no longer knows the board."
    points = _points_field("Points")
    word = _tiles_field("Word, if you like")
    power_blank = BooleanField("It used the 3-point blank")

    def adapt_to(self, state: GameState) -> None:
        if not state.power_blanks[state.turn]:
            del self.power_blank


class ExchangeForm(EntryForm):
    title = "Exchange"
    button = "Record the exchange"
    count = number_field("How many tiles", 1, 100)
    rack = _rack_field()


class PassForm(EntryForm):
    title = "Pass"
    rack = _rack_field()


class ChallengeForm(EntryForm):
    title = "Challenge"
    button = "Challenge the play"
    by = _seat_field("Who challenges")
    words = SelectMultipleField("Words", description="Tick none for all.", **_AS_TICK_BOXES)
    ruling = SelectField("Verdict", default="")

    def adapt_to(self, state: GameState) -> None:
        self.by.choices = {str(seat): state.setup.name(seat) for seat in previews.challengers(state) or state.active}
        rulings = {"valid": "We rule it acceptable", "invalid": "We rule it not acceptable"}
        self.ruling.choices = {"": "Ask the word list" if state.setup.word_list else "Choose…"} | rulings
        words = dict.fromkeys(map(plain_word, state.open_play.line.words)) if state.open_play else {}
        if state.rules.challenge_words == "chosen" and len(words) > 1:
            self.words.choices = as_choices(words)
        else:
            del self.words


class FinishForm(EntryForm):
    title = "End the game"
    button = "Finish the game"
    about = "Type each rack's unplayed tiles, with ? for a blank."
    racks = FieldList(_tiles_field(), min_entries=4, max_entries=4)
    uncounted = BooleanField("Count no tiles")

    def validate_racks(self, racks: Any) -> None:
        if "uncounted" in self and not self.uncounted.data and not "".join(filter(None, racks.data)).strip():
            racks[0].errors.append("Type the unplayed tiles, or tick “Count no tiles”.")
            raise ValidationError("No tiles were typed.")

    def adapt_to(self, state: GameState) -> None:
        if state.status != "ending" or all(count == 0 for count in previews.racks_to_count(state)):
            del self["uncounted"]
        del self.racks.entries[len(state.points) :]
        for seat, (field, known) in enumerate(zip(self.racks, previews.known_racks(state), strict=True)):
            field.label.text = state.setup.name(seat)
            field.data = known if field.data is None else field.data

    def action(self) -> Json:
        racks = [rack or "" for rack in self.racks.data]
        return {"racks": racks} if "".join(racks).strip() and not self.data.get("uncounted") else {}


class AdjustForm(EntryForm):
    title = "Adjust a score"
    seat = _seat_field("Whose score")
    points = _points_field("Points", description="With a minus sign to take them off.")
    note = _note_field("Why")


class OvertimeForm(EntryForm):
    title = "Overtime"
    button = "Record the overtime"
    about = "It replaces any earlier figure. Finishing the game charges the clock's overtime, if that is more."
    seat = _seat_field("Who is over time")
    seconds = number_field("Seconds over", 0, MAX_SECONDS)


class TilesLeftForm(EntryForm):
    title = "Recount the tiles"
    button = "Set the counts"
    about = "If the app's counts have drifted, set them to what is on the table."
    pouch = number_field("In the pouch", 0, 200)
    racks = FieldList(number_field("", 0, 200), min_entries=4, max_entries=4)

    def adapt_to(self, state: GameState) -> None:
        del self.racks.entries[len(state.points) :]
        for seat, field in enumerate(self.racks):
            field.label.text = f"{state.setup.name(seat)} holds"
        for field, count in zip((self.pouch, *self.racks), (state.pouch, *state.racks), strict=True):
            field.data = count if field.data is None else field.data


class StarForm(EntryForm):
    title = "Use a star"
    button = "Use the star"
    about = "Your table chooses what a star does. Record it here."
    seat = _seat_field("Whose star")
    points = _points_field("Points, if any", optional=True)
    extra_turn = BooleanField("An extra turn")
    note = _note_field("What it does")


class ResignForm(EntryForm):
    title = "Resign"
    seat = _seat_field("Who resigns")


class ReopenForm(EntryForm):
    title = "Reopen the game"
    note = _note_field("Why")


class SetClockForm(EntryForm):
    title = "Set the clock"
    button = "Set the time left"
    about = "For a clock that was started late, or left running."
    seat = _seat_field("Whose time")
    minutes = number_field("Minutes", 0, 600)
    seconds = number_field("Seconds", 0, 59)
    over = BooleanField("That much over time")

    def action(self) -> Json:
        seconds = 60 * self.data["minutes"] + self.data["seconds"]
        return {"seat": self.seat.data, "seconds": -seconds if self.over.data else seconds}


# A kind that has no fields needs no class of its own. Its page draws it as one button.
FORMS: dict[str, type[EntryForm]] = {
    "play": PlayForm,
    "points": PointsForm,
    "exchange": ExchangeForm,
    "pass": PassForm,
    "challenge": ChallengeForm,
    "finish": FinishForm,
    "adjust": AdjustForm,
    "overtime": OvertimeForm,
    "tiles-left": TilesLeftForm,
    "star": StarForm,
    "resign": ResignForm,
    "reopen": ReopenForm,
    "set-clock": SetClockForm,
    **dict.fromkeys(("undo", "redo", "sign", "remove", "start-clock", "pause-clock"), EntryForm),
}
