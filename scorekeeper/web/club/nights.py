"""Club nights: the one that is under way, and closing it.

A button may be pressed on a page that the evening has overtaken. The page then comes back, and says why.
"""

from typing import Literal

from flask import Blueprint, flash, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.group_seating import MAX_SUGGESTED, suggest_in_groups
from scorekeeper.club.night import SETTLEMENTS, Night, Presence
from scorekeeper.core import codec, fields
from scorekeeper.core.errors import ConflictError
from scorekeeper.store.club import closing, nights, players
from scorekeeper.store.db.database import today
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.common import PlayerNameForm
from scorekeeper.web.common.access import allow, current_link, link_for
from scorekeeper.web.common.edition import is_offered
from scorekeeper.web.common.forms import refusals_flashed, refusals_shown_on, render_form

tonight_blueprint = Blueprint("tonight", __name__, url_prefix="/club/tonight")
blueprint = Blueprint("nights", __name__, url_prefix="/club/nights")


def _back_to_tonight(anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for("club.tonight.page", _anchor=anchor), 303)


def _render_tonight(form: PlayerNameForm, questions: NameQuestions | None = None) -> ResponseReturnValue:
    state = nights.state_of_play()
    if state is None:
        has_players = bool(players.get_directory().listed)
        return render_form("club/tonight/begin.html", closed=nights.night_on(today()), has_players=has_players)
    size = session.get("table_size", 2)
    suggested = suggest_in_groups(state.night, state.history, size) if link_for("club.tonight.seat") else []
    placed = {person for table in suggested for person in table.people}
    waiting = [person for person in state.night.free if person not in placed]
    questions = questions or NameQuestions({}, state.night.directory)
    values = state._asdict() | {"suggested": suggested, "waiting": waiting, "size": size, "today": today()}
    values |= {"most_suggested": MAX_SUGGESTED, "has_other_devices": is_offered("connect.index")}
    return render_form("club/tonight/page.html", form=form, questions=questions, **values)


@tonight_blueprint.get("")
@allow("scorer", "viewer")
def page() -> ResponseReturnValue:
    return _render_tonight(PlayerNameForm())


@tonight_blueprint.post("")
def arrive() -> ResponseReturnValue:
    form = PlayerNameForm(request.form)
    questions = NameQuestions(request.form, players.get_directory())
    if form.validate():
        name = questions.meant(str(form.name.data))
        if questions.settled:
            with refusals_flashed():
                nights.mark_attendance(names=[name])
                flash(f"{name} is here." if questions.directory.find(name) else f"{name} is here, as a guest.")
            return _back_to_tonight()
    return _render_tonight(form, questions)


@tonight_blueprint.post("/begin")
def begin() -> ResponseReturnValue:
    with refusals_flashed():
        nights.open_night()
    night = nights.tonight()
    return redirect(url_for(".attendance"), 303) if night and not night.presence else _back_to_tonight()


@tonight_blueprint.route("/here", methods=["GET", "POST"])
def attendance() -> ResponseReturnValue:
    if (night := nights.tonight()) is None:
        return _back_to_tonight()
    form = PlayerNameForm(request.form)
    questions = NameQuestions(request.form, night.directory)
    ticked = were_ticked = {person.id for person in night.in_the_room}
    if request.method == "POST":
        # Only what was changed on this page is sent on, so that it undoes nothing done elsewhere meanwhile.
        ticked = set(request.form.getlist("here"))
        were_ticked = set(request.form.getlist("was"))
        names = [questions.meant(form.name.data)] if form.name.data else []
        if (not names or form.validate()) and questions.settled:
            with refusals_shown_on(form):
                nights.mark_attendance(arrived=ticked - were_ticked, unticked=were_ticked - ticked, names=names)
                if "more" in request.form:
                    return redirect(url_for(".attendance", _anchor="name"), 303)
                return _back_to_tonight()
    values = {"people": nights.expected_people(night), "ticked": ticked, "were_ticked": were_ticked}
    return render_form("club/tonight/attendance.html", form=form, questions=questions, **values)


@tonight_blueprint.post("/players/<player_id>")
@allow("scorer")
def presence(player_id: str) -> ResponseReturnValue:
    chosen: Presence = codec.from_json(Presence, request.form.get("presence"), "presence")
    with refusals_flashed():
        nights.set_presence(player_id, chosen)
        return _back_to_tonight("here")
    return _back_to_tonight()


@tonight_blueprint.post("/size")
def table_size() -> ResponseReturnValue:
    session["table_size"] = int(codec.from_json(Literal["2", "3", "4"], request.form.get("size"), "size"))
    return _back_to_tonight()


@tonight_blueprint.post("/seat")
def seat() -> ResponseReturnValue:
    """Seat suggested tables. `tables` has ids, with commas between the players and spaces between the tables."""
    with refusals_flashed():
        nights.seat_tables([table.split(",") for table in request.form.get("tables", "").split()])
    return _back_to_tonight()


@tonight_blueprint.route("/tables/new", methods=["GET", "POST"])
@tonight_blueprint.route("/tables/<table_id>", methods=["GET", "POST"])
def table(table_id: str | None = None) -> ResponseReturnValue:
    """Choose the players of a new table, or change those of one that is playing."""
    night = nights.tonight()
    sitting = night.table(table_id) if night else None
    if night is None or (table_id and sitting not in night.playing):
        return _back_to_tonight()
    seated = sitting.people if sitting else ()
    ticked = [person.id for person in seated]
    if request.method == "POST":
        ticked = request.form.getlist("players")
        with refusals_flashed():
            if sitting:
                nights.reseat_table(sitting.id, ticked)
            else:
                nights.seat_tables([ticked])
            return _back_to_tonight()
    people = [*seated, *night.free, *night.unseated("resting")]
    return render_form("club/tonight/table.html", table=sitting, people=people, ticked=ticked)


@tonight_blueprint.post("/tables/<table_id>/clear")
def clear(table_id: str) -> ResponseReturnValue:
    with refusals_flashed():
        nights.clear_table(table_id)
    return _back_to_tonight()


@blueprint.route("/<date>/close", methods=["GET", "POST"])
def close(date: str) -> ResponseReturnValue:
    """Close the night. What was chosen for each table stays in the session while the organiser finishes another."""
    night = nights.tonight()
    if night and night.date == date and request.method == "POST":
        settlements = {table.id: request.form.get(f"settle-{table.id}", "") for table in night.playing}
        session["settlements"] = {table_id: way for table_id, way in settlements.items() if way in SETTLEMENTS}
        if "scores" in request.form or "game" in request.form:
            return redirect(_page_to_finish_table(night), 303)
        seen = {table.id: request.form.get(f"seen-{table.id}", "") for table in night.playing}
        with refusals_flashed(also=(ConflictError,)):
            closing.close_night(settlements, seen, current_link())
            del session["settlements"]
        night = nights.tonight()
    if night is None or night.date != date:
        return redirect(url_for("club.reports.page", date=date), 303)
    chosen = session.get("settlements", {})
    return render_form("club/tonight/close.html", night=night, silent=closing.silent_tablets(night), chosen=chosen)


def _page_to_finish_table(night: Night) -> str:
    """Return the address at which to type a table's scores or finish its game, whichever button was pressed."""
    table = night.table(request.form.get("scores") or request.form.get("game"))
    if table is None or table.done:
        return url_for(".close", date=night.date)
    if "game" in request.form and table.game_id:
        return url_for("game.page", game_id=table.game_id)
    return url_for("club.results.new", date=night.date, table=table.id, closing=1)


@blueprint.post("/<date>/open")
def reopen(date: str) -> ResponseReturnValue:
    nights.open_night(codec.from_json(fields.ExactDay, date, "date"))
    return _back_to_tonight()
