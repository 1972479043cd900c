"""How the long loops of a backup, a restore and a check make way for turns."""

from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import report_progress


def report_and_pause(share: float) -> None:
    """Say what share of the work is done, and stand aside for more urgent work. It is an `OnProgress`."""
    report_progress(share)
    let_others_run()
