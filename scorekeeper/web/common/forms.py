"""What forms share, and the one way to show a refused form.

A form checks only the shape of what was typed. What the rules allow is for the engines to say, and `access` checks
CSRF tokens. A view looks like this:

    if request.method == "POST" and form.validate():
        with refusals_shown_on(form):
            save(form.name.data)
            return redirect(url_for(".index"), 303)
    return render_form("area/page.html", form=form)
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from flask import flash, g, render_template, request
from wtforms import Field, FieldList, Form, FormField, IntegerField, SelectField
from wtforms.validators import InputRequired, NumberRange, Optional

from scorekeeper.core.errors import ConflictError, MalformedError, RuleError, ScorekeeperError, StorageError
from scorekeeper.web.common.errors import message_of, status_of

ErrorTypes = tuple[type[ScorekeeperError], ...]
_ALWAYS_SHOWN: ErrorTypes = (MalformedError, RuleError)


def number_field(label: str, low: int, high: int, *, optional: bool = False, description: str = "") -> IntegerField:
    message = f"Type a whole number from {low:,} to {high:,}."
    validators = [Optional() if optional else InputRequired(message), NumberRange(low, high, message)]
    return IntegerField(label, validators, description=description, invalid_value_message=message)


def as_choices(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def use_plain_messages(fields: Iterable[Field]) -> None:
    """Have a form's choices say what to do, where WTForms would say only that they are not valid."""
    for field in fields:
        if isinstance(field, FieldList | FormField):
            use_plain_messages(field)
        elif isinstance(field, SelectField) and not field.invalid_choice_message:
            gone = "That choice is no longer offered. Choose again."
            field.invalid_choice_message = gone if any(field.raw_data or ()) else "Choose one of these."


def add_field_error(form: Form, field: Field | None, message: str) -> None:
    """Show a message beside a field, or above the form if `field` is None."""
    if field is None:
        form.form_errors.append(message)
        return
    # A nested field's name starts with that of the field that holds it. `form.errors` looks only at the holder.
    holder = form._fields.get(field.name.partition("-")[0], field)
    for each in {field, holder}:
        each.errors = [*each.errors, message]


@contextmanager
def refusals_shown_on(
    form: Form, *, also: ErrorTypes = (), field_for: Callable[[str], Field | None] | None = None
) -> Iterator[None]:
    """Put a refusal beside the field that it names, or above the form, and go on after the block.

    `also` lists errors to show besides `MalformedError` and `RuleError`. `field_for` finds the field for an error's
    `field`, in a form whose own names differ.
    """
    try:
        yield
    except _ALWAYS_SHOWN + also as error:
        g.refusal = error
        find_field = field_for or form._fields.get
        add_field_error(form, find_field(error.field or ""), message_of(error))


@contextmanager
def refusals_flashed(*, also: ErrorTypes = ()) -> Iterator[None]:
    """Put a refusal at the top of the next page that is shown, and go on after the block. It suits plain buttons."""
    try:
        yield
    except _ALWAYS_SHOWN + also as error:
        g.refusal = error
        flash(message_of(error), "refusal")


def shown_refusal() -> ScorekeeperError | None:
    """Return the refusal that this request is showing, if any, so that the page can offer a way out."""
    return cast(ScorekeeperError | None, g.get("refusal"))


def render_form(template: str, /, **values: Any) -> tuple[str, int]:
    """Return a form's page with its status. A POST that is stored redirects, so one that comes here was refused."""
    html = render_template(template, **values)
    if request.method != "POST":
        return html, 200
    refusal = shown_refusal()
    return html, status_of(refusal) if isinstance(refusal, ConflictError | StorageError) else 422
