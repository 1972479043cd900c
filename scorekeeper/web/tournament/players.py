"""The roster, check-in, and one player: their entry, their leaving and their return."""

from functools import cached_property
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FileField, Form, RadioField, SelectField, TextAreaField

from scorekeeper.core.errors import FileError, MalformedError
from scorekeeper.formats.people.reading import read_roster
from scorekeeper.store.club.players import get_directory
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands.attendance import (
    ArriveLate,
    CheckIn,
    Return,
    Withdraw,
    current_bye,
    withdrawal_choices,
)
from scorekeeper.tournament.commands.roster import (
    AddEntrants,
    EditEntrant,
    MoveEntrant,
    RemoveEntrant,
    RosterEntry,
    SortRoster,
)
from scorekeeper.tournament.event import Event, PlayerDetails
from scorekeeper.tournament.fields import MAX_GAMES, MAX_RATING, MAX_TABLE
from scorekeeper.tournament.reports.scorecards import division_scorecards, running_records
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common.access import uploads
from scorekeeper.web.common.forms import number_field
from scorekeeper.web.tournament.forms.setup import name_field, text_field
from scorekeeper.web.tournament.page import EventPage, found
from scorekeeper.web.tournament.start import MAX_UPLOAD, uploaded

blueprint = Blueprint("players", __name__, url_prefix="/events/<event_id>/players")

_MISSED = {"forfeit": "Forfeits", "absence": "Excused absences"}


def entries_from(text: str, files: list[tuple[str, bytes]]) -> tuple[RosterEntry, ...]:
    """Everyone in what was typed and in the files. A doubtful row refuses them all."""
    sources: list[tuple[str, str, bytes | str]] = [("text", "The list", text)] if text.strip() else []
    sources += [("file", name, data) for name, data in files]
    if not sources:
        raise MalformedError("Type or paste some names, or choose a file.", field="text")
    entries: tuple[RosterEntry, ...] = ()
    for field, name, data in sources:
        try:
            entries += read_roster(data)
        except FileError as error:
            raise MalformedError(error.about(name), field=field) from None
    return entries


def _divisions(event: Event) -> dict[str, str]:
    return {str(each.id): each.name for each in event.divisions}


class DivisionForm(Form):
    division = SelectField("Division")


class RosterForm(DivisionForm):
    text = TextAreaField(
        "Type or paste the players, one on each line",
        description="A name and perhaps a rating. Rows from a spreadsheet can have a heading: Name, Rating, Division.",
    )
    file = FileField("Or read a CSV or xlsx file")
    present = BooleanField("They are here: check them in")

    def command(self) -> c.Command:
        entries = entries_from(self.text.data or "", uploaded("file"))
        return AddEntrants(entries, int(self.division.data) if self.division.data else None, self.present.data)


class PersonForm(Form):
    name = name_field("Name")
    rating = number_field("Rating", 0, MAX_RATING, optional=True)
    prize_class = text_field("Class")
    team = text_field("Team")
    games = number_field("Earlier rated games", 0, MAX_GAMES, optional=True)
    table = number_field("Fixed table", 1, MAX_TABLE, optional=True)

    @cached_property
    def spellings(self) -> NameQuestions:
        return NameQuestions(request.form, get_directory())

    def particulars(self, known_as: str = "") -> dict[str, Any]:
        texts = {name: self[name].data or "" for name in ("name", "prize_class", "team")}
        if texts["name"] != known_as:
            texts["name"] = self.spellings.meant(texts["name"])
        if not self.spellings.settled:
            raise MalformedError("That is nearly the name of one of the club's players. Say who is meant.")
        return texts | {"rating": self.rating.data or 0, "games": self.games.data, "table": self.table.data}


class ReturnForm(Form):
    play_bye = BooleanField("Play whoever has the bye now", description="Otherwise they join the next pairing.")


class LateForm(PersonForm, DivisionForm, ReturnForm):
    missed = RadioField("Rounds missed count as", choices=_MISSED, default="forfeit")

    def command(self) -> c.Command:
        return ArriveLate(
            int(self.division.data), PlayerDetails(**self.particulars()), self.missed.data, self.play_bye.data
        )


class WithdrawForm(Form):
    unplayed = RadioField("Their unfinished game", validate_choice=False)
    missed = RadioField("Rounds to come count as", choices=_MISSED, default="forfeit")


def _ticks(_: Form) -> list[c.Command]:
    """Only the ticks that this sender changed, so that two people can check players in at once."""
    was, here = (set(request.form.getlist(name, type=int)) for name in ("was", "here"))
    changes = {True: here - was, False: was - here}
    return [CheckIn(tuple(sorted(who)), present) for present, who in changes.items() if who]


@blueprint.route("", methods=["GET", "POST"])
@uploads(MAX_UPLOAD)
def roster(event_id: str) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event, divisions = desk.event, _divisions(desk.event)
    desk.offer("add", RosterForm, RosterForm.command).division.choices = (
        divisions if len(divisions) == 1 else {"": "As the list says"} | divisions
    )
    desk.offer("late", LateForm, LateForm.command).division.choices = divisions
    desk.offer("check-in", Form, _ticks)
    desk.button("everyone", CheckIn())
    desk.button("sort", [SortRoster(each.id) for each in event.divisions if not each.published])
    ticked = [each.id for each in event.entrants if each.status == "active"]
    return desk.serve(
        "roster",
        begun=any(each.published for each in event.divisions),
        ticked=set(request.form.getlist("here", type=int) if desk.sent == "check-in" else ticked),
        byes=[bye[1] for each in event.divisions if (bye := current_bye(event, each.id))],
    )


@blueprint.route("/<int:entrant_id>", methods=["GET", "POST"])
def player(event_id: str, entrant_id: int) -> ResponseReturnValue:
    desk = EventPage(event_id)
    event = desk.event
    entrant, division = found(event.entrant, entrant_id), event.division_of(entrant_id)
    data = vars(entrant) | {"rating": entrant.rating or None}
    desk.offer("edit", PersonForm, lambda f: EditEntrant(entrant_id, f.particulars(entrant.name)), **data)
    leaving = desk.offer("withdraw", WithdrawForm, lambda f: Withdraw(entrant_id, f.missed.data, f.unplayed.data))
    leaving.unplayed.choices = {str(key): text for key, text in withdrawal_choices(event, entrant_id).items()}
    desk.offer("return", ReturnForm, lambda f: Return(entrant_id, f.play_bye.data))
    move = desk.offer("move", DivisionForm, lambda f: MoveEntrant(entrant_id, int(f.division.data)))
    move.division.choices = {key: name for key, name in _divisions(event).items() if key != str(division.id)}
    desk.button("remove", RemoveEntrant(entrant_id))
    card = division_scorecards(event, division.id)[entrant_id]
    return desk.serve(
        "player",
        entrant=entrant,
        division=division,
        card=list(zip(card, running_records(card), strict=True)),
        bye=current_bye(event, division.id),
    )
