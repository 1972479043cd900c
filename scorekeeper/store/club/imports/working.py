"""The long work on a draft: reading its file for a preview, or saving it. The outcome goes into the draft."""

import time

from scorekeeper.core.errors import FileError, ScorekeeperError
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, part_of
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.catching_up import catch_up
from scorekeeper.store.club.imports.drafts import ImportDraft, read_upload, update_draft
from scorekeeper.store.club.imports.planning import ImportPlan, plan_import
from scorekeeper.store.club.imports.preview import preview_of
from scorekeeper.store.club.imports.saving import import_results

_SECONDS_BETWEEN_NOTES = 0.5
_SAVING_SHARE = 0.6  # The rest of the progress bar is for the ratings.


class _UnsettledError(Exception):
    """The plan has something that the organiser has not seen or answered."""

    def __init__(self, plan: ImportPlan) -> None:
        self.plan = plan


def preview_draft(draft: ImportDraft) -> None:
    on_progress = _noting_progress(draft)
    plan = plan_import(read_upload(draft), draft.choices, part_of(on_progress, 0, 0.9), to_show=True)
    _show(draft, plan, part_of(on_progress, 0.9, 1))


def save_draft(draft: ImportDraft, by: Link, left_out: int) -> None:
    """Import the file, unless it has more doubtful rows than the `left_out` that the organiser agreed to."""

    def check(plan: ImportPlan) -> None:
        if plan.file.question or plan.file.log.doubtful.count > left_out:
            raise _UnsettledError(plan)

    whole_bar = _noting_progress(draft)
    on_progress = part_of(whole_bar, 0, _SAVING_SHARE)
    try:
        data = read_upload(draft)
        draft.counts = import_results(data, draft.file_name, draft.choices, by, check=check, on_progress=on_progress)
    except _UnsettledError as unsettled:
        draft.message = "Nothing was imported yet. Mend the rows that cannot be read, or agree to leave them out."
        _show(draft, unsettled.plan, on_progress)
        return
    draft.state, draft.progress = "rating", _SAVING_SHARE
    update_draft(draft)
    catch_up(part_of(whole_bar, _SAVING_SHARE, 1))
    draft.state = "done"
    update_draft(draft)


def fail_draft(draft: ImportDraft, error: BaseException) -> None:
    """Note what stopped the work. If the results were saved first, the ratings will catch up at their next use."""
    if isinstance(error, FileError):
        draft.message = error.about(draft.file_name)
    elif isinstance(error, ScorekeeperError):
        draft.message = error.message
    elif isinstance(error, MemoryError):
        draft.message = "This device has too little memory for the file. Import it in parts."
    else:
        draft.message = "The import stopped, for a reason that is in the server's log."
    draft.state = "done" if draft.counts else "failed"
    update_draft(draft)


def _show(draft: ImportDraft, plan: ImportPlan, on_progress: OnProgress) -> None:
    draft.preview = preview_of(plan, on_progress)
    draft.state = "ready"
    update_draft(draft)


def _noting_progress(draft: ImportDraft) -> OnProgress:
    noted_at = time.monotonic()

    def on_progress(share: float) -> None:
        nonlocal noted_at
        let_others_run()
        if time.monotonic() - noted_at > _SECONDS_BETWEEN_NOTES:
            draft.progress = max(draft.progress, share)
            update_draft(draft)
            noted_at = time.monotonic()

    return on_progress
