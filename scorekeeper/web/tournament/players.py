"""The roster, check-in, and one player: their entry, their leaving and their return."""

import zlib
from functools import cached_property
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, FileField, Form, RadioField, SelectField, TextAreaField

from scorekeeper.core.errors import MalformedError
from scorekeeper.core.ratings import MAX_GAMES, MAX_RATING
from scorekeeper.formats.people.questions import ColumnQuestionError
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.store.club.players import get_directory
from scorekeeper.tournament.commands import attendance, roster
from scorekeeper.tournament.event import BETWEEN_PARTNERS, PlayerDetails
from scorekeeper.tournament.fields import MAX_TABLE
from scorekeeper.tournament.reports.scorecards import division_scorecards, running_records
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.common import access, forms
from scorekeeper.web.common.heavy_work import UPLOADS
from scorekeeper.web.tournament.forms import name_field, text_field
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.requests import MAX_UPLOAD, PlayerList, find_or_404, player_lists
from scorekeeper.web.tournament.slow_work import as_heavy_work

blueprint = Blueprint("players", __name__, url_prefix="/events/<event_id>/players")

_MISSED_ROUND_CHOICES = {"forfeit": "Forfeits", "absence": "Excused absences"}
_HOW_TO_LIST = (
    "A name and perhaps a rating. Two who play as one are “Ada Moss & Ben Vale”, and a line “Division B” starts a "
    "division. Rows from a spreadsheet can have headings: Name, Partner, Rating, Division, Class, Team or School, "
    "Member number, Country."
)


class DivisionForm(Form):
    division = SelectField("Division")


class RosterForm(DivisionForm):
    text = TextAreaField("Type or paste the players, one on each line", description=_HOW_TO_LIST)
    file = FileField("Or read a CSV or xlsx file")
    # A browser forgets the chosen file, so a page that asks about a file sends its text back in this.
    file_text = TextAreaField("From your file", description="Empty this to leave these players out.")
    # The answers to questions about a doubtful column. Each starts with a checksum of the list that it is about.
    text_answer = RadioField(choices=[], validate_choice=False)
    file_answer = RadioField(choices=[], validate_choice=False)
    present = BooleanField("They are here: check them in")

    @property
    def has_question(self) -> bool:
        return bool(self.text_answer.choices or self.file_answer.choices)

    def command(self) -> roster.AddEntrants:
        lists = player_lists(self.text.data or "", self.file_text.data or "")
        has_new_file = lists[-1].field == "file"
        if has_new_file:
            self.file_text.data = ""
        entries = tuple(entry for player_list in lists for entry in self._read(player_list))
        if self.has_question:
            if has_new_file and not self.file_text.data:
                forms.add_field_error(self, self.file, "Choose the file again when you answer.")
            raise MalformedError("A column of the list is not clear. Answer the question below.")
        division = int(self.division.data) if self.division.data else None
        return roster.AddEntrants(entries, division, self.present.data)

    def _read(self, player_list: PlayerList) -> tuple[roster.RosterEntry, ...]:
        """Return a list's players, or else nobody, with the question about it put on the form."""
        answer_field = self.text_answer if player_list.field == "text" else self.file_answer
        checksum, _, answer = (answer_field.data or "").partition(":")
        # An answer says nothing of a new file, or of a list that has been edited since the question.
        if isinstance(player_list.content, bytes) or checksum != _checksum(player_list.content):
            answer = ""
        try:
            return player_list.read(answer)
        except ColumnQuestionError as question:
            text = player_list.content
            if isinstance(text, bytes):
                text = self.file_text.data = question.text
            answer_field.label.text = question.about(player_list.name)
            answer_field.choices = {f"{_checksum(text)}:{each}": label for each, label in question.choices.items()}
            answer_field.data = None
            return ()


def _checksum(text: str) -> str:
    """Return a checksum that is the same once a browser has changed the text's line ends."""
    return str(zlib.crc32(ascii(text.strip().splitlines()).encode()))


class PlayerForm(Form):
    name = name_field("Name")
    partner = text_field("Partner", "Only if two play as one.")
    team = text_field("Team or school")
    rating = forms.number_field("Rating", 0, MAX_RATING, optional=True)
    member_number = text_field("Member number")
    country = text_field("Country")
    prize_class = text_field("Class")
    games = forms.number_field("Earlier rated games", 0, MAX_GAMES, optional=True)
    table = forms.number_field("Fixed table", 1, MAX_TABLE, optional=True)

    @staticmethod
    def data_for(player: PlayerDetails) -> dict[str, Any]:
        name, _, partner = player.name.partition(BETWEEN_PARTNERS)
        return vars(player) | {"name": name, "partner": partner, "rating": player.rating or None}

    @cached_property
    def name_questions(self) -> NameQuestions:
        return NameQuestions(request.form, get_directory())

    def details(self, old_name: str = "") -> dict[str, Any]:
        """Return the fields of `PlayerDetails`. A new name that is nearly that of a club player draws a question."""
        name = self.name.data or ""
        if partner := (self.partner.data or "").strip():
            name = name.strip() + BETWEEN_PARTNERS + partner
        elif name != old_name:
            name = self.name_questions.meant(name)
        if not self.name_questions.settled:
            raise MalformedError("That is nearly the name of one of the club's players. Say who is meant.")
        return {
            "name": name,
            "prize_class": self.prize_class.data or "",
            "team": self.team.data or "",
            "member_number": self.member_number.data or "",
            "country": self.country.data or "",
            "rating": self.rating.data or 0,
            "games": self.games.data,
            "table": self.table.data,
        }


class ReturnForm(Form):
    play_bye = BooleanField("Play whoever has the bye now", description="Otherwise they join the next pairing.")


class LatecomerForm(PlayerForm, DivisionForm, ReturnForm):
    missed = RadioField("Rounds missed count as", choices=_MISSED_ROUND_CHOICES, default="forfeit")

    def command(self) -> attendance.ArriveLate:
        player = PlayerDetails(**self.details())
        return attendance.ArriveLate(int(self.division.data), player, self.missed.data, self.play_bye.data)


class WithdrawForm(Form):
    unplayed = RadioField("Their unfinished game", validate_choice=False)
    missed = RadioField("Rounds to come count as", choices=_MISSED_ROUND_CHOICES, default="forfeit")


@blueprint.route("", methods=["GET", "POST"], endpoint="roster")
@access.uploads(MAX_UPLOAD, stated=MAX_BYTES)
@as_heavy_work(UPLOADS, form="add")
def roster_page(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    divisions = {str(division.id): division.name for division in event.divisions}
    roster_form = page.add_form("add", RosterForm, RosterForm.command)
    roster_form.division.choices = divisions if len(divisions) == 1 else {"": "As the list says"} | divisions
    byes = {each.id: bye.entrant for each in event.divisions if (bye := attendance.current_bye(event, each.id))}
    # A latecomer is likeliest to join a division in which someone is without a game.
    odd = [each.id for each in event.divisions if len(each.active) % 2]
    late = page.add_form("late", LatecomerForm, LatecomerForm.command, division=next(iter([*byes, *odd]), None))
    late.division.choices = divisions
    # Only the ticks that this sender changed are stored, so that two people can check players in at once.
    was, here = (set(request.form.getlist(name, type=int)) for name in ("was", "here"))
    arrived = attendance.CheckIn(tuple(sorted(here - was)), present=True)
    left = attendance.CheckIn(tuple(sorted(was - here)), present=False)
    page.add_button("check-in", [command for command in (arrived, left) if command.entrants])
    page.add_button("everyone", attendance.CheckIn())
    page.add_button("sort", [roster.SortRoster(division.id) for division in event.divisions if not division.published])
    ticked = here if page.sent == "check-in" else {each.id for each in event.entrants if each.status == "active"}
    return page.respond("roster", ticked=ticked, byes=byes, entered_twice=roster.names_entered_twice(event))


@blueprint.route("/<int:entrant_id>", methods=["GET", "POST"])
def player(event_id: str, entrant_id: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    event = page.event
    entrant = find_or_404(event.entrant, entrant_id)
    division = event.division_of(entrant_id)

    def withdraw(form: WithdrawForm) -> attendance.Withdraw:
        return attendance.Withdraw(entrant_id, form.missed.data, form.unplayed.data)

    def edit(form: PlayerForm) -> roster.EditEntrant:
        return roster.EditEntrant(entrant_id, form.details(entrant.name))

    page.add_form("edit", PlayerForm, edit, **PlayerForm.data_for(entrant))
    choices = {str(choice): text for choice, text in attendance.withdrawal_choices(event, entrant_id).items()}
    page.add_form("withdraw", WithdrawForm, withdraw).unplayed.choices = choices
    page.add_form("return", ReturnForm, lambda form: attendance.Return(entrant_id, form.play_bye.data))
    move = page.add_form("move", DivisionForm, lambda form: roster.MoveEntrant(entrant_id, int(form.division.data)))
    move.division.choices = {str(each.id): each.name for each in event.divisions if each is not division}
    page.add_button("remove", roster.RemoveEntrant(entrant_id))
    card = division_scorecards(event, division.id)[entrant_id]
    lines = list(zip(card, running_records(card), strict=True))
    bye = attendance.current_bye(event, division.id)
    has_had_match = event.has_had_match(entrant_id)
    return page.respond("player", entrant=entrant, division=division, card=lines, bye=bye, has_had_match=has_had_match)
