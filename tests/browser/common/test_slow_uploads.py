"""A form whose file can take a while says so from when it is sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE


@pytest.mark.parametrize(
    ("path", "button", "note"),
    [
        ("/club/imports", "Look at the file", "Working on it"),
        ("/events", "Read the files", "Reading the files"),
        ("/events/{event_id}/rating-list", "Load the list", "Reading the list"),
    ],
)
def test_a_bar_shows_once_the_form_is_sent_and_is_gone_after_back(api, device, path, button, note):
    event_id = api.post("/api/events/sample").json["id"]
    page = device(path.format(event_id=event_id), size=PHONE)
    bar = page.get_by_role("progressbar", name=note)
    page.set_input_files("[type=file]", {"name": "file.csv", "mimeType": "text/csv", "buffer": b"Name"})
    expect(bar).to_be_hidden()
    page.evaluate("addEventListener('submit', (event) => event.preventDefault())")  # As if the reply were slow.
    page.get_by_role("button", name=button).tap()
    expect(bar).to_be_visible()
    page.evaluate("dispatchEvent(new Event('pageshow'))")  # As when Back brings the page again just as it was left.
    expect(bar).to_be_hidden()
