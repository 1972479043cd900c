"""What several of the club's forms have."""

from wtforms import Form, fields
from wtforms.validators import DataRequired, InputRequired, ValidationError

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import MAX_NAME, ShortText


def _check_name(_form: Form, field: fields.StringField) -> None:
    try:
        from_json(ShortText, field.data, "name")
    except MalformedError:
        raise ValidationError(f"A name is plain text of at most {MAX_NAME} characters.") from None


def name_field(label: str = "Name", *, if_missing: str = "", description: str = "") -> fields.StringField:
    """Return a field for a name. It may be left empty, unless `if_missing` gives the message for that."""
    required = [DataRequired(if_missing)] if if_missing else []
    return fields.StringField(label, [*required, _check_name], [lambda text: (text or "").strip()], description)


def day_field(label: str) -> fields.DateField:
    message = "Give a day, such as 2026-03-04."
    return fields.DateField(label, [InputRequired(message)], invalid_value_message=message)


class PlayerNameForm(Form):
    name = name_field(if_missing="Type a name.")
