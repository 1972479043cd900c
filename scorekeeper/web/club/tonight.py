"""The night that is under way."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorekeeper.club.night import PRESENCES, Presence
from scorekeeper.club.seating import SIZES, suggest_tables
from scorekeeper.core import fields
from scorekeeper.core.errors import RuleError
from scorekeeper.store.club import nights as club_nights
from scorekeeper.store.club.players import get_directory
from scorekeeper.store.db.database import today
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms import NameForm
from scorekeeper.web.common.access import allow, link_for
from scorekeeper.web.common.forms import refusals_shown_on

blueprint = Blueprint("tonight", __name__, url_prefix="/club/tonight")


def _back(anchor: str | None = None) -> Response:
    return redirect(url_for("club.tonight.page", _anchor=anchor), 303)


@contextmanager
def _refusal_shown_next() -> Iterator[None]:
    """A button may be pressed on a page that the evening has overtaken. The page comes back, and says why."""
    try:
        yield
    except RuleError as error:
        session["club_refusal"] = error.message


@blueprint.get("")
@allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    return _page(NameForm(), None)


def _page(form: NameForm, spellings: NameQuestions | None) -> str:
    refusal = session.pop("club_refusal", None)
    if (found := club_nights.state_of_play()) is None:
        closed, nobody = club_nights.night_on(today()), not get_directory().listed
        return render_template("club/begin.html", closed=closed, nobody=nobody, refusal=refusal)
    night, results, known = found
    size = session.get("table_size", SIZES[0])
    tables = suggest_tables(night.free, known, size) if link_for("club.tonight.seat") else []
    return render_template(
        "club/tonight.html",
        night=night,
        results=results,
        suggested=[(table, known.met_tonight(table)) for table in tables],
        size=size,
        form=form,
        spellings=spellings or NameQuestions({}, night.roll),
        refusal=refusal,
        today=today(),
    )


@blueprint.post("")
def arrive() -> ResponseReturnValue:
    form, spellings = NameForm(request.form), NameQuestions(request.form, get_directory())
    if form.validate():
        name = spellings.meant(str(form.name.data))
        if spellings.settled:
            with _refusal_shown_next():
                club_nights.mark_attendance(names=[name])
                flash(f"{name} is here{'' if spellings.roll.find(name) else ', as a guest'}.")
            return _back()
    return _page(form, spellings), 422


@blueprint.post("/begin")
def begin() -> ResponseReturnValue:
    with _refusal_shown_next():
        club_nights.open_night()
    night = club_nights.tonight()
    return redirect(url_for(".attendance"), 303) if night and not night.presence else _back()


@blueprint.route("/here", methods=["GET", "POST"])
def attendance() -> ResponseReturnValue:
    if (night := club_nights.tonight()) is None:
        return _back()
    form, spellings = NameForm(request.form), NameQuestions(request.form, night.roll)
    ticked = shown = {person.id for person in night.in_the_room}
    if request.method == "POST":
        # Only what was changed on this page is sent on, so that it undoes nothing done elsewhere meanwhile.
        ticked, shown = set(request.form.getlist("here")), set(request.form.getlist("was"))
        names = [spellings.meant(form.name.data)] if form.name.data else []
        if (not names or form.validate()) and spellings.settled:
            with refusals_shown_on(form):
                club_nights.mark_attendance(ticked - shown, shown - ticked, names)
                return redirect(url_for(".attendance", _anchor="name"), 303) if "more" in request.form else _back()
    values = {"people": club_nights.expected(night), "ticked": ticked, "shown": shown}
    html = render_template("club/attendance.html", form=form, spellings=spellings, **values)
    return html, 422 if request.method == "POST" else 200


@blueprint.post("/players/<player_id>")
@allow("scorer")
def presence(player_id: str) -> ResponseReturnValue:
    chosen = cast("Presence", fields.choice(PRESENCES)(request.form.get("presence"), "presence"))
    with _refusal_shown_next():
        club_nights.set_presence(player_id, chosen)
        return _back("here")
    return _back()


@blueprint.post("/size")
def table_size() -> ResponseReturnValue:
    session["table_size"] = int(fields.choice([str(size) for size in SIZES])(request.form.get("size"), "size"))
    return _back()


@blueprint.post("/seat")
def seat() -> ResponseReturnValue:
    """`tables` has ids with commas between the players and spaces between the tables."""
    with _refusal_shown_next():
        club_nights.seat_tables([table.split(",") for table in request.form.get("tables", "").split()])
    return _back()


@blueprint.route("/tables/new", methods=["GET", "POST"])
@blueprint.route("/tables/<table_id>", methods=["GET", "POST"])
def table(table_id: str | None = None) -> ResponseReturnValue:
    night = club_nights.tonight()
    found = night.table(table_id) if night else None
    if night is None or (table_id and (found is None or found.done)):
        return _back()
    seated, refusal = found.people if found else (), None
    ticked = request.form.getlist("players") if request.method == "POST" else [person.id for person in seated]
    if request.method == "POST":
        try:
            if found:
                club_nights.reseat_table(found.id, ticked)
            else:
                club_nights.seat_tables([ticked])
            return _back()
        except RuleError as error:
            refusal = error.message
    people = [*seated, *night.free, *night.unseated("resting")]
    html = render_template("club/table.html", table=found, people=people, ticked=ticked, refusal=refusal)
    return html, 422 if refusal else 200


@blueprint.post("/tables/<table_id>/clear")
def clear(table_id: str) -> ResponseReturnValue:
    with _refusal_shown_next():
        club_nights.clear_table(table_id)
    return _back()
