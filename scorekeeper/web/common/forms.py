"""The forms. They check shape only: what the rules allow is for the engine to say. `access` checks CSRF tokens."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wtforms import Field, Form, IntegerField
from wtforms.validators import InputRequired, NumberRange, Optional

from scorekeeper.core.errors import MalformedError, RuleError


def number_field(label: str, low: int, high: int, *, optional: bool = False, description: str = "") -> IntegerField:
    message = f"Type a whole number from {low:,} to {high:,}."
    validators = [Optional() if optional else InputRequired(message), NumberRange(low, high, message)]
    return IntegerField(label, validators, description=description, invalid_value_message=message)


def as_choices(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def add_field_error(form: Form, field: Field | None, message: str) -> None:
    """Show a message beside a field, or above the form if it belongs to none."""
    if field is None:
        form.form_errors.append(message)
        return
    # A field of a nested form is blamed with the one that holds it, so that `form.errors` knows.
    for each in {field, form._fields.get(field.name.partition("-")[0], field)}:
        each.errors = [*each.errors, message]


@contextmanager
def refusals_shown_on(form: Form) -> Iterator[None]:
    """Put a refusal beside the field that it names, and go on after the block."""
    try:
        yield
    except (MalformedError, RuleError) as error:
        add_field_error(form, form[error.field] if error.field and error.field in form else None, error.message)
