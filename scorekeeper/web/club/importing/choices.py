"""Reading the organiser's choices from the form of a preview, whose fields depend on the file."""

from werkzeug.datastructures import MultiDict

from scorekeeper.core.codec import from_json
from scorekeeper.core.errors import MalformedError
from scorekeeper.formats.results.dates import DateOrder
from scorekeeper.formats.results.meanings import MEANINGS
from scorekeeper.store.club.imports.planning import ImportChoices
from scorekeeper.store.club.imports.preview import ImportPreview

_NOT_OFFERED = "That choice is no longer offered. Choose again."


def chosen(form: MultiDict[str, str], preview: ImportPreview, before: ImportChoices) -> ImportChoices:
    """Return the choices as they now stand. Whatever the form does not ask about stays as it was."""
    meanings = dict(before.meanings)
    for columns in preview.columns:
        sent = [form.get(f"column-{columns.id}-{at}", old) for at, old in enumerate(columns.meanings)]
        if not MEANINGS.keys() >= set(sent):
            raise MalformedError(_NOT_OFFERED)
        if f"skip-{columns.id}" in form:
            sent = [""] * len(sent)
        if sent != columns.meanings:
            meanings[columns.id] = sent
    same_as = dict(before.same_as)
    for match in preview.matches:
        answer = form.get(f"same-{match.new.name}", same_as.get(match.new.name, ""))
        if answer in match.like:
            same_as[match.new.name] = answer
        elif not answer:
            same_as.pop(match.new.name, None)
    order = from_json(DateOrder, form["dates"], "dates") if form.get("dates") else before.order
    members = form["members"] == "recent" if "members" in form else before.recent_are_members
    return ImportChoices(order, meanings, same_as, members)
