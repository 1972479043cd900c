"""Where a refusal is shown, and with which status."""

import pytest
from wtforms import Form, StringField

from scorekeeper.core.errors import ConflictError, DatabaseError, MalformedError, RuleError
from scorekeeper.web.common.forms import refusals_flashed, refusals_shown_on, render_form, shown_refusal


class NameForm(Form):
    name = StringField()


@pytest.fixture
def posting(app):
    with app.test_request_context("/about", method="POST"):
        yield


def test_a_refusal_goes_beside_its_field_or_else_above_the_form(posting):
    form = NameForm()
    for field in ("name", "elsewhere", None):
        with refusals_shown_on(form):
            raise MalformedError(f"About {field}.", field=field)
    assert form.name.errors == ["About name."]
    assert form.form_errors == ["About elsewhere.", "About None."]


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (MalformedError("Too long."), 422, "Too long."),
        (RuleError("signed", "It is signed."), 422, "It is signed."),
        (ConflictError("stale", "It has changed."), 409, "It has changed."),
        (DatabaseError("Cannot use the database.", "it is locked"), 503, "Not saved: the database cannot be used"),
    ],
)
def test_a_flashed_refusal_heads_the_page_with_its_status(posting, error, status, message):
    with refusals_flashed(also=(ConflictError, DatabaseError)):
        raise error
    html, given_status = render_form("admin/about.html")
    assert shown_refusal() is error
    assert given_status == status
    assert f'<p class="note bad" role="alert">{message}' in html


def test_a_conflict_is_shown_on_a_form_only_when_the_view_asks(posting):
    with pytest.raises(ConflictError), refusals_shown_on(NameForm()):
        raise ConflictError("stale", "It has changed.")
