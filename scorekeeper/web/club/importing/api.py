"""The JSON routes that import results, list the imports, and take one back."""

from contextlib import suppress

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.club.imports.found import RowList
from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import FileError, MalformedError, StorageError
from scorekeeper.core.fields import Json
from scorekeeper.core.phrases import counted
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.results.dates import DateOrder
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.imports import clearing, saved, saving
from scorekeeper.store.club.imports.planning import ImportChoices, ImportPlan
from scorekeeper.web.club.importing.upload import MAX_BODY, uploaded_file
from scorekeeper.web.common.access import current_link, uploads
from scorekeeper.web.common.heavy_work import UPLOADS, heavy_work
from scorekeeper.web.common.long_work import without_collecting_garbage
from scorekeeper.wording.dates import day

blueprint = Blueprint("api", __name__, url_prefix="/api/results")

_ROWS_NAMED = 5


@blueprint.post("/import")
@uploads(MAX_BODY)
def import_results() -> ResponseReturnValue:
    file_name, data = uploaded_file()
    dates = request.values.get("dates", "").strip().lower()
    choices = ImportChoices(order=from_json(DateOrder, dates, "dates") if dates else None)
    with heavy_work(UPLOADS), without_collecting_garbage():
        counts = saving.import_results(
            data, file_name, choices, current_link(), check=_refuse_if_unsettled, on_progress=lambda _: let_others_run()
        )
        _catch_up()
    skipped = [
        {"reason": reason, "count": rows.count, "rows": _rows_json(rows)} for reason, rows in counts.log.skipped.items()
    ]
    reply = {
        "id": counts.import_id,
        "imported": counts.added,
        "already_known": counts.known,
        "skipped": counts.log.skipped_count,
        "new_players": counts.new_people,
        "skipped_rows": skipped,
        "unusual_rows": _rows_json(counts.log.unusual),
        "passed_over": counts.passed_over,
    }
    return reply, 201 if counts.added else 200


def _catch_up() -> None:
    with suppress(StorageError):  # The change itself is stored, and a reader catches up too.
        catch_up()


def _rows_json(rows: RowList) -> list[Json]:
    return [{"sheet": place.sheet or None, "line": place.line, "text": text} for place, text in rows.examples]


def _refuse_if_unsettled(plan: ImportPlan) -> None:
    file = plan.file
    if question := file.question:
        readings = f"{question.text} could be {day(question.dmy)} or {day(question.mdy)}"
        raise MalformedError(f"{question.place}: {readings}. Send 'dates' as dmy or mdy.", field="dates")
    if doubtful := file.log.doubtful.count:
        named = " ".join(f"{place}: {cause}" for place, cause in file.log.doubtful.examples[:_ROWS_NAMED])
        raise FileError(f"{named} Nothing was imported, because {counted(doubtful, 'row')} cannot be read.")
    if not file.games and not file.log.skipped.keys() - {"remark"}:
        faults = dict.fromkeys(columns.fault for columns in file.columns if columns.fault)
        advice = "A game needs a date, and a name and a score for each player."
        raise FileError(" ".join(["No games were found.", *faults, advice]))


@blueprint.get("/imports")
def list_imports() -> ResponseReturnValue:
    fields = ("id", "file_name", "created_at", "results", "first_day", "last_day")
    return {"imports": [{name: getattr(each, name) for name in fields} for each in saved.saved_imports()]}


@blueprint.post("/imports/<import_id>/take-back")
def take_back(import_id: str) -> ResponseReturnValue:
    with heavy_work(UPLOADS):
        gone = saved.take_import_back(import_id)
        clearing.clear_abandoned_import()
        _catch_up()
    return {"id": import_id, "results": gone.results, "players": gone.people}
