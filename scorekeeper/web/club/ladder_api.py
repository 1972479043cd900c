"""The ladder as JSON."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.ladder import Season
from scorekeeper.core.codec import optional
from scorekeeper.core.errors import MalformedError
from scorekeeper.core.fields import ExactDay
from scorekeeper.store.club.ladders import ladder_of
from scorekeeper.web.common.access import allow

blueprint = Blueprint("ladder_api", __name__)


@blueprint.get("/api/ladder")
@allow("scorer", "viewer")
def read() -> ResponseReturnValue:
    given = {name: value for name, value in request.args.items() if value}
    first_day = optional(given, "from", ExactDay) or ""
    last_day = optional(given, "to", ExactDay) or ""
    if last_day and first_day > last_day:
        raise MalformedError("'from' must not come after 'to'.", field="from")
    ladder = ladder_of(Season(first_day=first_day, last_day=last_day))
    group_ranks = {row.person: row.rank for rows in ladder.groups.values() for row in rows}
    players = []
    for rank, person, record, nights in ladder.rows:
        figures = {figure: getattr(record, figure) for figure in ("games", "wins", "losses", "spread")}
        group = {"group": person.group or None, "group_rank": group_ranks[person]}
        row = {"name": person.name, "rank": rank, "nights": nights, "rating": ladder.ratings.of(person)}
        players.append(row | figures | group)
    return {"players": players}
