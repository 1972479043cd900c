"""A form's "Did you mean" questions, and the answers that come back with it. Any form with players' names uses it."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from scorekeeper.club.people import NameMatcher, Person, PlayerDirectory
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.names import name_key

SOMEONE_NEW = "new"  # The answer that keeps the name as typed. Any other answer is a person's id.
MAX_QUESTIONS = 48  # Enough for four full teams.


class NameQuestion(NamedTuple):
    field: str  # Named after what was typed, so that an answer lapses if that changes.
    people: list[Person]  # Those whom the name might mean.
    answer: str | None


class NameQuestions:
    """Asks about names that someone nearly has. Pass each through `meant`, and store nothing unless `settled`."""

    def __init__(self, answers: Mapping[str, str], directory: PlayerDirectory) -> None:
        self._answers = answers
        self.directory = directory
        self.questions: dict[str, NameQuestion] = {}

    @cached_property
    def _matcher(self) -> NameMatcher:
        return NameMatcher(self.directory.listed)

    def meant(self, typed: str) -> str:
        """Return the name to store: the one that was chosen, or else the one that was typed."""
        known = self.directory.find(typed)
        if (known and known.listed) or len(typed) > MAX_NAME or len(self.questions) >= MAX_QUESTIONS:
            return typed
        if not (people := self._matcher.near(typed)):
            return typed
        field = f"meant:{name_key(typed)}"
        names = {person.id: person.name for person in people} | {SOMEONE_NEW: typed}
        answer = self._answers.get(field, "")
        self.questions[typed] = NameQuestion(field, people, answer if answer in names else None)
        return names.get(answer, typed)

    @property
    def first_unanswered(self) -> str | None:
        return next((name for name, question in self.questions.items() if not question.answer), None)

    @property
    def settled(self) -> bool:
        return self.first_unanswered is None
