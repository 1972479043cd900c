"""A form's "Did you mean" questions, and the answers that come back with it."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from scorekeeper.club.people import Person, PlayerDirectory
from scorekeeper.club.similar_names import NameMatcher
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key

NEW = "new"
# Four full teams.
MAX_QUESTIONS = 48


class NameQuestion(NamedTuple):
    """`field` is named after what was typed, so an answer lapses when the name is changed."""

    field: str
    people: list[Person]
    answer: str | None


class NameQuestions:
    """Asks about each name that nobody has but someone nearly has."""

    def __init__(self, answers: Mapping[str, str], roll: PlayerDirectory) -> None:
        self._answers, self.roll = answers, roll
        self.directory = roll
        self.questions: dict[str, NameQuestion] = {}

    @cached_property
    def _speller(self) -> NameMatcher:
        return NameMatcher(self.roll.listed)

    def meant(self, typed: str) -> str:
        """The name to store: the one that was chosen, else the one that was typed."""
        known = self.roll.find(typed)
        if (known and known.listed) or len(typed) > MAX_NAME or len(self.questions) >= MAX_QUESTIONS:
            return typed
        if not (people := self._speller.near(typed)):
            return typed
        field, names = f"meant:{name_key(typed)}", {person.id: person.name for person in people} | {NEW: typed}
        answer = self._answers.get(field, "")
        self.questions[typed] = NameQuestion(field, people, answer if answer in names else None)
        return names.get(answer, typed)

    @property
    def first_open(self) -> str | None:
        """The first name whose question has no answer."""
        return next((name for name, question in self.questions.items() if not question.answer), None)

    @property
    def settled(self) -> bool:
        return self.first_open is None
