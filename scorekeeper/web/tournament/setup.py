"""A new event, its settings, and each division's prizes."""

from datetime import date
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, DateField, FieldList, Form, SelectField, StringField
from wtforms.validators import InputRequired, Optional, Regexp

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError
from scorekeeper.store.db.database import new_id, today
from scorekeeper.store.games.house_rules import all_rules
from scorekeeper.store.tournament.changes import create_event
from scorekeeper.store.words.lists import current_lists
from scorekeeper.tournament.commands.setup import AddDivision, ChangeDivision, ChangeSettings
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_ROUNDS
from scorekeeper.tournament.pairing.systems import DEFAULT_SYSTEM
from scorekeeper.tournament.settings import Gibson, Settings, new_plan
from scorekeeper.web.common.access import current_link
from scorekeeper.web.common.forms import as_choices, number_field, refusals_shown_on, render_form, use_plain_messages
from scorekeeper.web.common.requests import form_request_id
from scorekeeper.web.tournament import forms, requests
from scorekeeper.web.tournament.page import EventPage
from scorekeeper.web.tournament.plan_forms import USUAL_ROUNDS
from scorekeeper.web.tournament.prize_forms import MAX_ROWS, PrizesForm
from scorekeeper.wording.game.rules import PRESET_TITLES
from scorekeeper.wording.tournament.labels import SYSTEM_NAMES, TIEBREAK_NAMES
from scorekeeper.wording.tournament.ratings import RATING_SYSTEM_NAMES

blueprint = Blueprint("setup", __name__, url_prefix="/events")

_WHOLE_NUMBERS = Regexp(r"\s*([0-9]{1,4}([,\s]+|$)){0,20}$", message="Type whole numbers, such as 500, 700.")
_TIEBREAK_CHOICES = {"": "Nothing"} | TIEBREAK_NAMES
_PAPER = " paper"  # The choice of a paper dictionary. No word list has this name, since a list's name is trimmed.


class BasicsForm(Form):
    name = forms.name_field("Name of the tournament")
    date = DateField("First day", [Optional()], invalid_value_message="Type a date, such as 2026-03-14.")
    rules = SelectField("Rules", description="For games scored on a tablet.")
    word_list = SelectField("Word list", [InputRequired("Choose the word list, or a paper dictionary.")])
    dictionary = forms.text_field("Paper dictionary's name", "Only if you chose a paper dictionary.")
    draw_starts = BooleanField("Let the program draw for the start", description="Otherwise the players draw tiles.")

    def set_choices(self, rules: str = Settings.rules, word_list: str | None = None) -> None:
        """Offer the club's rules and word lists, and the event's own even if the club has removed them."""
        self.rules.choices = {name: PRESET_TITLES.get(name, name) for name in (*all_rules(), rules)}
        lists = [each.name for each in current_lists()] + ([word_list] if word_list else [])
        self.word_list.choices = {"": "Choose…"} | as_choices(lists) | {_PAPER: "A paper dictionary"}

    def settings(self) -> dict[str, Any]:
        day = self.date.data.isoformat() if self.date.data else None
        basics = {"name": self.name.data, "date": day, "rules": self.rules.data, "draw_starts": self.draw_starts.data}
        title = (self.dictionary.data or "").strip()
        if self.word_list.data != _PAPER:
            if title and title != self.dictionary.object_data:
                raise MalformedError("Choose “A paper dictionary” as the word list, or empty this.", field="dictionary")
            return basics | {"word_list": self.word_list.data, "dictionary": None}
        return basics | {"word_list": None, "dictionary": title or "Our paper dictionary"}


class NewEventForm(BasicsForm):
    rounds = number_field("Rounds", 1, MAX_ROUNDS)
    system = SelectField(
        "Paired by",
        choices=SYSTEM_NAMES,
        default=DEFAULT_SYSTEM.name,
        description="Not sure? Leave it. Once the players are in, you are offered plans that suit them.",
    )
    koth = BooleanField("King of the hill in the last round", description="First plays second, even if they have met.")


class SettingsForm(BasicsForm):
    tiebreaks = FieldList(SelectField(choices=_TIEBREAK_CHOICES, default=""), min_entries=4, max_entries=4)
    wins_only = BooleanField("Leave spread out of the ranking")
    bye_spread = number_field("Spread for a bye", 0, fields.MAX_POINTS)
    forfeit_spread = number_field("Spread for a forfeit", -fields.MAX_POINTS, 0)
    absence_spread = number_field("Spread for an absence", -fields.MAX_POINTS, fields.MAX_POINTS)
    gibson = BooleanField("Use the Gibson rule", description="A leader who cannot be caught decides no other prize.")
    gibson_places = number_field("Places that qualify", 1, MAX_ENTRANTS)
    gibson_spreads = StringField(
        "Spread a chaser can close", [_WHOLE_NUMBERS], description="In one round, in two…, such as 500, 700."
    )
    gibson_per_round = number_field("And in each further round", 0, fields.MAX_POINTS)
    keep_apart = BooleanField("Keep team-mates apart", description="Players of one team or school do not meet.")
    rating_system = SelectField(
        "Estimate new ratings by",
        choices={"": "What suits the rules"} | dict(RATING_SYSTEM_NAMES.items()),
        default="",
        description="What suits is NASPA’s formula, or none under WESPA’s rules.",
    )
    club_rated = BooleanField("A local club tournament", description="Ratings move a third as far.")
    one_prize_each = BooleanField("One prize for each player", description="They keep the most valuable.")

    @staticmethod
    def data_for(settings: Settings) -> dict[str, Any]:
        gibson = settings.gibson or Gibson()
        return vars(settings) | {
            "date": settings.date and date.fromisoformat(settings.date),
            "word_list": settings.word_list or (_PAPER if settings.dictionary else ""),
            "tiebreaks": settings.order,
            "rating_system": settings.rating_system or "",
            "gibson": settings.gibson is not None,
            "gibson_places": gibson.places,
            "gibson_spreads": ", ".join(map(str, gibson.spreads)),
            "gibson_per_round": gibson.per_round,
        }

    def changes(self, current: Settings) -> dict[str, Any]:
        """Return only what differs, so that saving keeps the event's rules and its version of the word list."""
        switches = ("wins_only", "keep_apart", "club_rated", "one_prize_each")
        as_typed = (*switches, "bye_spread", "forfeit_spread", "absence_spread")
        typed = self.settings() | {name: self[name].data for name in as_typed}
        typed["rating_system"] = self.rating_system.data or None
        spreads = [int(spread) for spread in (self.gibson_spreads.data or "").replace(",", " ").split()]
        gibson = {"places": self.gibson_places.data, "spreads": spreads, "per_round": self.gibson_per_round.data}
        if not self.gibson.data and not current.gibson and gibson != codec.to_json(Gibson()):
            raise MalformedError("The Gibson rule's figures count only with “Use the Gibson rule” ticked.")
        typed["gibson"] = gibson if self.gibson.data else None
        tiebreaks = list(dict.fromkeys(name for name in self.tiebreaks.data if name))
        if tuple(tiebreaks) != current.order:
            typed["tiebreaks"] = tiebreaks
        was = codec.to_json(current)
        return {name: value for name, value in typed.items() if value != was[name]}


class NewDivisionForm(Form):
    name = forms.name_field("Name of a new division")


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    form = NewEventForm(request.form, date=date.fromisoformat(today()), rules=Settings.rules, rounds=USUAL_ROUNDS)
    form.set_choices()
    use_plain_messages(form)
    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            plan = new_plan(form.system.data, form.rounds.data or 1, king_of_the_hill_last=form.koth.data)
            event_id, _ = create_event(form.settings(), current_link(), [AddDivision("A", plan)], form_request_id())
            return redirect(url_for("events.players.roster", event_id=event_id), 303)
    return render_form("tournament/setup/new.html", form=form, nonce=request.form.get("nonce") or new_id())


@blueprint.route("/<event_id>/setup", methods=["GET", "POST"])
def settings(event_id: str) -> ResponseReturnValue:
    page = EventPage(event_id)
    current = page.event.settings
    data = SettingsForm.data_for(current)
    form = page.add_form("settings", SettingsForm, lambda form: ChangeSettings(form.changes(current)), **data)
    form.set_choices(current.rules, current.word_list)
    page.add_form("add-division", NewDivisionForm, lambda form: AddDivision(form.name.data or ""))
    page.add_button("newer-list", ChangeSettings({"word_list": current.word_list}))
    chosen = page.stored.word_list
    has_newer_list = chosen and any(each.name == chosen.name and each.id != chosen.id for each in current_lists())
    return page.respond("setup/options", has_newer_list=has_newer_list)


@blueprint.route("/<event_id>/divisions/<int:division_id>/prizes", methods=["GET", "POST"])
def prizes(event_id: str, division_id: int) -> ResponseReturnValue:
    page = EventPage(event_id)
    division = requests.find_or_404(page.event.division, division_id)

    def change(form: PrizesForm) -> list[ChangeDivision]:
        typed = form.prizes() + division.prizes[MAX_ROWS:]  # The API can set more than the page shows.
        divisions = page.event.divisions if form.everywhere.data else [division]
        return [ChangeDivision(each.id, prizes=typed) for each in divisions]

    page.add_form("prizes", PrizesForm, change, rows=PrizesForm.rows_for(division.prizes))
    return page.respond("setup/prizes", division=division)
