"""The switch on Connect tablets, which lets tablets in or shuts them out."""

from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.laptop.controls import current_controls
from scorekeeper.laptop.last_page import LastPage
from scorekeeper.laptop.ports import PortError
from scorekeeper.store.access import links
from scorekeeper.web.common.addresses import is_from_this_computer

blueprint = Blueprint("switch", __name__, url_prefix="/tablets")

_NOT_REMEMBERED = "That could not be written to the data folder, so it lasts only until Scorekeeper stops."


@blueprint.app_template_global()
def tablet_switch() -> dict[str, Any]:
    controls = current_controls()
    return {"is_on": controls.server.is_on_lan, "is_remembered": controls.is_switched_on}


@blueprint.post("/let-in")
def let_in() -> ResponseReturnValue:
    try:
        if not current_controls().switch(on=True):
            flash(_NOT_REMEMBERED, "refusal")
    except PortError as error:
        flash(f"Tablets cannot be let in. {error.message}", "refusal")
    return redirect(url_for("connect.index"), 303)


@blueprint.post("/shut-out")
def shut_out() -> ResponseReturnValue:
    """Shut tablets out. It asks first if that would cut off the director's own device, or others that are in use."""
    controls = current_controls()
    is_at_the_computer = is_from_this_computer()
    devices = links.devices_in_touch()
    if (devices or not is_at_the_computer) and request.form.get("confirmed") != controls.stamp:
        return render_template(
            "admin/laptop/shut_out.html", stamp=controls.stamp, devices=devices, is_at_the_computer=is_at_the_computer
        )
    is_remembered = controls.switch(on=False)
    if not is_at_the_computer:
        return LastPage.of("admin/laptop/cut_off.html")
    if not is_remembered:
        flash(_NOT_REMEMBERED, "refusal")
    return redirect(url_for("connect.index"), 303)
