"""The forms for an event's settings, a division's rounds and its prizes."""

from dataclasses import replace
from datetime import date
from itertools import count
from typing import Any

from wtforms import BooleanField, DateField, FieldList, Form, FormField, SelectField, StringField
from wtforms.validators import InputRequired, Length, Optional, Regexp

from scorekeeper.core.codec import to_json
from scorekeeper.core.fields import MAX_NAME, MAX_POINTS
from scorekeeper.store.games.house_rules import all_rules
from scorekeeper.store.words.lists import current_lists
from scorekeeper.tournament.fields import MAX_ENTRANTS, MAX_RATING, MAX_ROUNDS
from scorekeeper.tournament.reports.prizes import contest_of
from scorekeeper.tournament.settings import Gibson, Prize, RoundPlan, Settings
from scorekeeper.web.common.forms import as_choices, number_field
from scorekeeper.wording.game.rules import PRESET_TITLES
from scorekeeper.wording.tournament.labels import PRIZE_NAMES, SYSTEM_NAMES, TIEBREAK_NAMES

MAX_PRIZES = 200
# No list has this name, since a list's name is trimmed.
PAPER = " paper"
_TIEBREAKS = {"": "Nothing"} | TIEBREAK_NAMES
_SWITCHES = ("wins_only", "club_rated", "one_prize_each")
_SPREADS = ("bye_spread", "forfeit_spread", "absence_spread")


def name_field(label: str) -> StringField:
    return StringField(label, [InputRequired("Type a name."), Length(max=MAX_NAME)])


def text_field(label: str, description: str = "") -> StringField:
    return StringField(label, [Length(max=MAX_NAME)], description=description)


class BasicsForm(Form):
    name = name_field("Name of the tournament")
    date = DateField("First day", [Optional()])
    rules = SelectField("Rules", description="For games scored on a tablet.")
    word_list = SelectField("Word list", [InputRequired("Choose the word list, or a paper dictionary.")])
    dictionary = text_field("Paper dictionary's name", "Only if you chose a paper dictionary.")
    draw_starts = BooleanField("Let the program draw for the start", description="Otherwise the players draw tiles.")

    def offer(self, now: Settings | None = None) -> None:
        """What the club has, and whatever the event chose that the club no longer has."""
        rules = [*all_rules(), *([now.rules] if now else [])]
        self.rules.choices = {name: PRESET_TITLES.get(name, name) for name in rules}
        lists = [*(each.name for each in current_lists()), *([now.word_list] if now and now.word_list else [])]
        self.word_list.choices = {"": "Choose…"} | as_choices(lists) | {PAPER: "A paper dictionary"}

    def settings(self) -> dict[str, Any]:
        paper = self.word_list.data == PAPER
        return {
            "name": self.name.data,
            "date": self.date.data.isoformat() if self.date.data else None,
            "rules": self.rules.data,
            "draw_starts": self.draw_starts.data,
            "word_list": None if paper else self.word_list.data,
            "dictionary": ((self.dictionary.data or "").strip() or "Our paper dictionary") if paper else None,
        }


class NewEventForm(BasicsForm):
    rounds = number_field("Rounds", 1, MAX_ROUNDS)
    system = SelectField("Paired by", choices=SYSTEM_NAMES, default="swiss")
    koth = BooleanField("King of the hill in the last round", description="First plays second, even if they have met.")

    def plan(self) -> tuple[RoundPlan, ...]:
        plan = (RoundPlan(self.system.data),) * (self.rounds.data or 1)
        return (*plan[:-1], RoundPlan("koth", None)) if self.koth.data else plan


class EventSettingsForm(BasicsForm):
    tiebreaks = FieldList(SelectField(choices=_TIEBREAKS, default=""), min_entries=4, max_entries=4)
    wins_only = BooleanField("Leave spread out of the ranking")
    bye_spread = number_field("Spread for a bye", 0, MAX_POINTS)
    forfeit_spread = number_field("Spread for a forfeit", -MAX_POINTS, 0)
    absence_spread = number_field("Spread for an absence", -MAX_POINTS, MAX_POINTS)
    gibson = BooleanField("Use the Gibson rule", description="A leader who cannot be caught decides no other prize.")
    gibson_places = number_field("Places that qualify", 1, MAX_ENTRANTS)
    gibson_spreads = StringField(
        "Spread a chaser can close",
        [Regexp(r"\s*([0-9]{1,4}([,\s]+|$)){0,20}$", message="Type whole numbers, such as 500, 700.")],
        description="In one round, in two…, such as 500, 700.",
    )
    gibson_per_round = number_field("And in each further round", 0, MAX_POINTS)
    club_rated = BooleanField("A local club tournament", description="Ratings move a third as far.")
    one_prize_each = BooleanField("One prize for each player", description="They keep the most valuable.")

    @staticmethod
    def data_for(settings: Settings) -> dict[str, Any]:
        gibson = settings.gibson or Gibson()
        return vars(settings) | {
            "date": settings.date and date.fromisoformat(settings.date),
            "word_list": settings.word_list or (PAPER if settings.dictionary else ""),
            "tiebreaks": settings.order,
            "gibson": settings.gibson is not None,
            "gibson_places": gibson.places,
            "gibson_spreads": ", ".join(map(str, gibson.spreads)),
            "gibson_per_round": gibson.per_round,
        }

    def changes(self, now: Settings) -> dict[str, Any]:
        """Only what differs, so that saving the form keeps the event's rules and its version of the word list."""
        gibson = {
            "places": self.gibson_places.data,
            "spreads": [int(each) for each in (self.gibson_spreads.data or "").replace(",", " ").split()],
            "per_round": self.gibson_per_round.data,
        }
        order = list(dict.fromkeys(filter(None, self.tiebreaks.data)))
        typed = self.settings() | {name: self[name].data for name in (*_SWITCHES, *_SPREADS)}
        typed |= {"gibson": gibson if self.gibson.data else None}
        typed |= {} if tuple(order) == now.order else {"tiebreaks": order}
        was = to_json(now)
        return {name: value for name, value in typed.items() if value != was[name]}


class RoundRow(Form):
    system = SelectField("Paired by", choices=SYSTEM_NAMES)
    repeats = number_field("Repeats allowed", 0, MAX_ROUNDS, optional=True)
    cap = number_field("Spread cap", 1, MAX_POINTS, optional=True)
    lag = BooleanField("A round behind")


class PlanForm(Form):
    name = name_field("Name of the division")
    rounds = number_field("Rounds", 1, MAX_ROUNDS, description="A new round is like the last one.")
    system = SelectField("Pair every round by", choices={"": "As set below"} | dict(SYSTEM_NAMES.items()), default="")
    rows = FieldList(FormField(RoundRow), max_entries=MAX_ROUNDS)
    everywhere = BooleanField("Give every division these rounds")

    def plan(self) -> tuple[RoundPlan, ...]:
        rows = [RoundPlan(**row) for row in self.rows.data] or [RoundPlan()]
        rows = [replace(row, system=self.system.data or row.system) for row in rows]
        return tuple(rows[min(index, len(rows) - 1)] for index in range(self.rounds.data or 1))


class PrizeRow(Form):
    kind = SelectField("Prize for", choices={"": "No prize"} | dict(PRIZE_NAMES.items()), default="")
    place = number_field("Place", 1, MAX_ENTRANTS, optional=True)
    value = number_field("Value", 0, 10**9, optional=True)
    prize_class = text_field("Only in class")
    below = number_field("Only rated below", 1, MAX_RATING, optional=True)
    title = text_field("Own title")


class PrizesForm(Form):
    rows = FieldList(FormField(PrizeRow), max_entries=MAX_PRIZES)
    everywhere = BooleanField("Give every division these prizes")

    def prizes(self) -> tuple[Prize, ...]:
        """A prize without a place takes the first that is free in its contest."""
        typed = [
            Prize(
                row["kind"],
                row["place"] or 0,
                row["value"] or 0,
                row["title"] or "",
                row["prize_class"] or "",
                row["below"],
            )
            for row in self.rows.data
            if row["kind"]
        ]
        for index, prize in enumerate(typed):
            taken = {each.place for each in typed if contest_of(each) == contest_of(prize)}
            typed[index] = replace(prize, place=prize.place or next(n for n in count(1) if n not in taken))
        return tuple(typed)


class NewDivisionForm(Form):
    name = name_field("Name of a new division")
