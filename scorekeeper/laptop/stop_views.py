"""Stopping Scorekeeper from its own pages."""

from collections.abc import Iterator

from flask import Blueprint, redirect, render_template, request, stream_with_context, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.laptop.controls import current_controls
from scorekeeper.laptop.last_page import LastPage
from scorekeeper.store.access import links
from scorekeeper.store.backups import copies
from scorekeeper.web.common.addresses import is_from_this_computer

blueprint = Blueprint("stop", __name__)


@blueprint.get("/stop")
def ask() -> ResponseReturnValue:
    return render_template(
        "admin/laptop/stop.html",
        stamp=current_controls().stamp,
        devices=links.devices_in_touch(),
        is_at_the_computer=is_from_this_computer(),
        copy_folder=copies.status().folder,
    )


@blueprint.post("/stop")
def stop() -> ResponseReturnValue:
    controls = current_controls()
    if request.form.get("confirmed") != controls.stamp:
        return redirect(url_for(".ask"), 303)
    page = LastPage()

    # This runs as the reply is sent. By then the request has asked for its own copy, as every POST does, so nothing
    # writes to the stick after the page has said that it may be unplugged.
    def stop_and_say_so() -> Iterator[str]:
        controls.stop()
        yield page.render("admin/laptop/stopped.html", start_command=controls.start_command, backups=copies.status())

    page.response = stream_with_context(stop_and_say_so())
    return page
