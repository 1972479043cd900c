"""A plain form for each action. The touch screen sends the less common ones from these same forms."""

from collections.abc import Iterable
from typing import Any, ClassVar

from wtforms import (
    BooleanField,
    FieldList,
    Form,
    RadioField,
    SelectField,
    SelectMultipleField,
    StringField,
)
from wtforms.validators import InputRequired, Length, Regexp, ValidationError
from wtforms.widgets import CheckboxInput, ListWidget

from scorekeeper.core.fields import MAX_NOTE, MAX_POINTS, MAX_SECONDS, MAX_WORD, Json
from scorekeeper.game import previews as aids
from scorekeeper.game.actions import Action, Play
from scorekeeper.game.clock import ChangeKind
from scorekeeper.game.engine.state import GameState
from scorekeeper.game.equipment.board import ACROSS, DOWN, position_name, read_position, square_name
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.serialization import entry_to_json
from scorekeeper.web.common.forms import as_choices, number_field

_LETTERS = {"autocapitalize": "characters", "autocomplete": "off", "autocorrect": "off", "spellcheck": "false"}


def _seat(label: str) -> SelectField:
    return SelectField(label, coerce=int, render_kw={"data-number": ""})


def _note(label: str = "Note") -> StringField:
    return StringField(label, [Length(max=MAX_NOTE)])


def _rack() -> StringField:
    about = "As it was before this turn, with ? for a blank."
    return StringField("Rack, if you like", [Length(max=MAX_WORD)], description=about, render_kw=_LETTERS)


def _points(label: str, *, optional: bool = False, description: str = "") -> Any:
    return number_field(label, -MAX_POINTS, MAX_POINTS, optional=optional, description=description)


def _looks_unshifted(word: str) -> bool:
    """A whole word of blanks is far rarer than one typed without the shift key. It is written [q][i]."""
    return len(word) > 1 and word.isalpha() and word.islower()


class EntryForm(Form):
    """Its fields are named as the action's are."""

    kind: ClassVar[str]
    title: ClassVar[str]
    button: ClassVar[str]
    about: ClassVar[str] = ""

    def fit(self, state: GameState) -> None:
        """Offer this game's seats, and leave out what its rules do not use."""
        if "seat" in self:
            self._offer_seats(self["seat"], state, range(len(state.points)))

    @staticmethod
    def _offer_seats(field: Any, state: GameState, seats: Iterable[int]) -> None:
        field.choices = {str(seat): state.setup.name(seat) for seat in seats}

    def action(self) -> Json:
        typed = {name: value for name, value in self.data.items() if value not in (None, "", []) and value is not False}
        return {"type": self.kind, **typed}

    @classmethod
    def data_for(cls, action: Action) -> Json:
        """What the fields hold for an action that is being corrected."""
        return entry_to_json(action)


class PlayForm(EntryForm):
    kind, title, button = "play", "Play a word", "Record the play"
    at = StringField(
        "First square",
        [
            InputRequired("Type the square where the word starts, such as H8."),
            Regexp(r"(?i)\s*([a-z]\d+|\d+[a-z])\s*$", message="Type a square such as H8."),
        ],
        render_kw=_LETTERS,
    )
    direction = RadioField("Direction", choices={"across": "Across", "down": "Down"}, default="across")
    word = StringField("Word", [InputRequired("Type the word."), Length(max=MAX_WORD)], render_kw=_LETTERS)
    announced = _points("Score called", optional=True)
    rack = _rack()

    def fit(self, state: GameState) -> None:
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
        word = action["word"].strip()
        word = word.upper() if _looks_unshifted(word) else word
        return action | {"at": position_name(read_position(action["at"])[0], step), "word": word}

    @classmethod
    def data_for(cls, action: Action) -> Json:
        if not isinstance(action, Play):
            return {}
        start, step = read_position(action.at)
        word = "".join(f"[{letter}]" for letter in action.word) if _looks_unshifted(action.word) else action.word
        return entry_to_json(action) | {
            "word": word,
            "at": square_name(start),
            "direction": "across" if step == ACROSS else "down",
        }


class PointsForm(EntryForm):
    kind, title, button = "points", "Points only", "Record the points"
    about = "Once a turn is recorded by its points, the app no longer knows the board."
    points = _points("Points")
    word = StringField("Word, if you like", [Length(max=MAX_WORD)], render_kw=_LETTERS)
    power_blank = BooleanField("It used the 3-point blank")

    def fit(self, state: GameState) -> None:
        if not state.power_blanks[state.turn]:
            del self.power_blank


class ExchangeForm(EntryForm):
    kind, title, button = "exchange", "Exchange", "Record the exchange"
    count = number_field("How many tiles", 1, 100)
    rack = _rack()


class PassForm(EntryForm):
    kind, title, button = "pass", "Pass", "Pass"
    rack = _rack()


class ChallengeForm(EntryForm):
    kind, title, button = "challenge", "Challenge", "Challenge the play"
    by = _seat("Who challenges")
    words = SelectMultipleField(
        "Words", description="Tick none for all.", widget=ListWidget(prefix_label=False), option_widget=CheckboxInput()
    )
    ruling = SelectField("Verdict", default="")

    def fit(self, state: GameState) -> None:
        self._offer_seats(self.by, state, aids.challengers(state) or state.active)
        rulings = {"valid": "We rule it acceptable", "invalid": "We rule it not acceptable"}
        self.ruling.choices = {"": "Ask the word list" if state.setup.word_list else "Choose…"} | rulings
        words = dict.fromkeys(map(plain_word, state.open_play.line.words)) if state.open_play else {}
        if state.rules.challenge_words == "chosen" and len(words) > 1:
            self.words.choices = as_choices(words)
        else:
            del self.words


class FinishForm(EntryForm):
    kind, title, button = "finish", "End the game", "Finish the game"
    about = "Type each rack's unplayed tiles, with ? for a blank."
    racks = FieldList(StringField(validators=[Length(max=MAX_WORD)], render_kw=_LETTERS), min_entries=4, max_entries=4)
    uncounted = BooleanField("Count no tiles")

    def validate_racks(self, racks: Any) -> None:
        if "uncounted" in self and not self.uncounted.data and not "".join(filter(None, racks.data)).strip():
            racks[0].errors.append("Type the unplayed tiles, or tick “Count no tiles”.")
            raise ValidationError("No tiles were typed.")

    def fit(self, state: GameState) -> None:
        if state.status != "ending" or all(count == 0 for count in aids.racks_to_count(state)):
            del self["uncounted"]
        del self.racks.entries[len(state.points) :]
        for seat, (field, known) in enumerate(zip(self.racks, aids.known_racks(state), strict=True)):
            field.label.text = state.setup.name(seat)
            field.data = known if field.data is None else field.data

    def action(self) -> Json:
        racks = [rack or "" for rack in self.racks.data]
        counted = "".join(racks).strip() and not self.data.get("uncounted")
        return {"type": self.kind} | ({"racks": racks} if counted else {})


class AdjustForm(EntryForm):
    kind, title, button = "adjust", "Adjust a score", "Adjust"
    seat = _seat("Whose score")
    points = _points("Points", description="With a minus sign to take them off.")
    note = _note("Why")


class OvertimeForm(EntryForm):
    kind, title, button = "overtime", "Overtime", "Record the overtime"
    about = "It replaces any earlier figure. Finishing the game charges the clock's overtime, if that is more."
    seat = _seat("Who is over time")
    seconds = number_field("Seconds over", 0, MAX_SECONDS)


class TilesLeftForm(EntryForm):
    kind, title, button = "tiles-left", "Recount the tiles", "Set the counts"
    about = "If the app's counts have drifted, set them to what is on the table."
    pouch = number_field("In the pouch", 0, 200)
    racks = FieldList(number_field("", 0, 200), min_entries=4, max_entries=4)

    def fit(self, state: GameState) -> None:
        del self.racks.entries[len(state.points) :]
        for seat, field in enumerate(self.racks):
            field.label.text = f"{state.setup.name(seat)} holds"
        for field, count in zip((self.pouch, *self.racks), (state.pouch, *state.racks), strict=True):
            field.data = count if field.data is None else field.data


class StarForm(EntryForm):
    kind, title, button = "star", "Use a star", "Use the star"
    about = "Our copy of the rulebook stops before it says what a star does, so your table chooses."
    seat = _seat("Whose star")
    points = _points("Points, if any", optional=True)
    extra_turn = BooleanField("An extra turn")
    note = _note("What it does")


class ResignForm(EntryForm):
    kind, title, button = "resign", "Resign", "Resign"
    seat = _seat("Who resigns")


class ReopenForm(EntryForm):
    kind, title, button = "reopen", "Reopen the game", "Reopen"
    note = _note("Why")


class ClockForm(EntryForm):
    """A change to the clock, which is no entry of the game."""

    change: ClassVar[ChangeKind]

    def setting(self) -> Json:
        return {}


class StartClockForm(ClockForm):
    kind, change = "start-clock", "start"


class PauseClockForm(ClockForm):
    kind, change = "pause-clock", "pause"


class SetClockForm(ClockForm):
    kind, title, button, change = "set-clock", "Set the clock", "Set the time left", "set"
    about = "For a clock that was started late, or left running."
    seat = _seat("Whose time")
    minutes = number_field("Minutes", 0, 600)
    seconds = number_field("Seconds", 0, 59)
    over = BooleanField("That much over time")

    def setting(self) -> Json:
        seconds = 60 * self.data["minutes"] + self.data["seconds"]
        return {"seat": self.seat.data, "seconds": -seconds if self.over.data else seconds}


def _button_only(name: str) -> type[EntryForm]:
    return type(f"{name.title()}Form", (EntryForm,), {"kind": name, "title": name.title(), "button": name.title()})


_ALL: list[type[EntryForm]] = [
    PlayForm, PointsForm, ExchangeForm, PassForm, ChallengeForm, FinishForm,
    AdjustForm, OvertimeForm, TilesLeftForm, StarForm, ResignForm, ReopenForm,
    StartClockForm, PauseClockForm, SetClockForm,
    *map(_button_only, ("undo", "redo", "sign", "remove")),
]  # fmt: skip
FORMS = {form.kind: form for form in _ALL}
