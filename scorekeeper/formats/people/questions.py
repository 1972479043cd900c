"""Asking the user what a doubtful column holds, so that a list is never read on a guess."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from scorekeeper.core.errors import FileError

T = TypeVar("T")


class ColumnQuestionError(FileError):
    """A list that can be read once the user has answered the question in `cause`."""

    def __init__(self, cause: str, line: int, choices: dict[str, str], text: str) -> None:
        super().__init__(cause, line)
        self.choices = choices  # A label for each answer. The chosen answer is passed back to the reader.
        self.text = text  # The whole list, for a page to send again: a browser forgets the file that was chosen.


class Questions(NamedTuple):
    """The text of one list, and the user's answer to every question so far, such as `name=0 rating=1`."""

    text: str
    answer: str
    from_workbook: bool

    def ask(self, topic: str, question: str, line: int, options: Mapping[T, str]) -> T:
        """Return the option that the user chose on this topic, or raise the question. `options` gives their labels."""
        choices = {}
        for number, (option, label) in enumerate(options.items()):
            choice = f"{topic}={number}"
            if choice in self.answer.split():
                return option
            choices[f"{self.answer} {choice}".strip()] = label
        raise ColumnQuestionError(question, line, choices, self.text)
