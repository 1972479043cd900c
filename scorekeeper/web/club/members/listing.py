"""The list itself, as a page and as a spreadsheet, and adding one name to it."""

from math import ceil

from flask import flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.club.members.rows import MemberRow, found_by
from scorekeeper.formats.people.members import LADDER_GAMES
from scorekeeper.store.club import members, players
from scorekeeper.store.club.ratings.reading import current_ratings
from scorekeeper.store.tournament.events import running_events
from scorekeeper.web.club.did_you_mean import NameQuestions
from scorekeeper.web.club.forms.common import PlayerNameForm
from scorekeeper.web.club.members.common import blueprint
from scorekeeper.web.common import replies
from scorekeeper.web.common.forms import render_form
from scorekeeper.web.common.long_downloads import long_download

PAGE_LENGTH = 200
_STATUS_ORDER = ("guest", "member", "retired")


@blueprint.route("", methods=["GET", "POST"])
def index() -> ResponseReturnValue:
    form = PlayerNameForm(request.form)
    questions = NameQuestions(request.form, players.get_directory())
    if request.method == "POST" and form.validate():
        name = questions.meant(str(form.name.data))
        if questions.settled:
            added = members.add_members([name])
            flash(f"{name} is now a member." if added else f"{name} is already on the list.")
            return redirect(url_for(".index"), 303)
    everyone = members.member_list()
    found = _rows_asked_for(everyone)
    pages = max(ceil(len(found) / PAGE_LENGTH), 1)
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    rows = found[(page - 1) * PAGE_LENGTH : page * PAGE_LENGTH]
    lists = {"everyone": everyone, "found": found, "rows": rows, "page": page, "pages": pages}
    values = {"form": form, "questions": questions, "ratings": current_ratings(), "events": running_events()}
    return render_form("club/members/index.html", **lists, **values)


def _rows_asked_for(everyone: list[MemberRow]) -> list[MemberRow]:
    """Return the rows that the search finds, or of those only the ones that may be on the list twice."""
    people = set(found_by((row.person for row in everyone), request.args.get("find", "")))
    rows = [row for row in everyone if row.person in people and (row.same_as or "twice" not in request.args)]
    return sorted(rows, key=lambda row: _STATUS_ORDER.index(row.person.status))


@blueprint.get("/list.<any(csv, xlsx):extension>")
@long_download
def table(extension: str) -> ResponseReturnValue:
    rows, ratings = members.member_list(), current_ratings()
    columns: dict[str, list[str | int | None]] = {
        "Name": [row.person.name for row in rows],
        "Status": [row.person.status for row in rows],
        LADDER_GAMES: [row.games for row in rows],
        "Last played": [row.last_played for row in rows],
    }
    if ratings:
        columns["Rating"] = [ratings.of(row.person) for row in rows]
    if any(row.person.group for row in rows):
        columns["Group"] = [row.person.group for row in rows]
    return replies.spreadsheet([tuple(columns), *zip(*columns.values(), strict=True)], "Players", extension)
