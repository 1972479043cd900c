"""Checking each event against its log, and against the games that were recorded at its tables."""

from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.core.errors import cause_of
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.store.backups.checks.problems import DataProblem, gaps_in, score_problems, scores_phrase
from scorekeeper.store.schema.tournament import event, event_log
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import match_name, score_line
from scorekeeper.tournament.serialization import event_from_json

# The commands that hand in a slip, and the source that it then has.
_SLIP_SOURCES = {"enter-result": "typed", "correct-result": "typed", "send-slip": "sent"}


def event_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    for event_id, name in with_progress(
        connection.execute(select(event.c.id, event.c.name)).all(), on_progress, every=1
    ):
        try:
            state = event_from_json(connection.scalar(select(event.c.state).where(event.c.id == event_id)))
        except SQLAlchemyError:
            raise
        except Exception as error:  # An event that was changed from outside can break its reader in any way.
            yield DataProblem(f"The event '{name}' cannot be read: {cause_of(error)}.")
            continue
        if gap := _gap_in_log(connection, event_id, state.revision):
            yield DataProblem(f"The event '{name}' has a gap in its log: {gap}.")
        for fault in _slips_unlike_the_log(connection, event_id, state):
            yield DataProblem(f"The event '{name}' has {fault}.")
        for match in (fixture.match for fixture in state.fixtures()):
            if match.game and match.recorded and match.recorded.scores:
                yield from score_problems(connection, match.game, match.recorded.scores, f"the event '{name}'")
                let_others_run()


def _gap_in_log(connection: Connection, event_id: str, revision: int) -> str | None:
    query = select(event_log.c.revision, event_log.c.command).where(event_log.c.event_id == event_id)
    log = connection.execute(query.order_by(event_log.c.revision)).all()
    if not log or log[0].command:  # The first entry is the event's making, which has no command.
        return "its first entry is missing"
    if log[-1].revision != revision:
        return "its last entry is missing"
    return next(gaps_in(row.revision for row in log), None)


def _slips_unlike_the_log(connection: Connection, event_id: str, state: Event) -> Iterator[str]:
    """Yield a phrase for each slip with scores that the log never gave it. This finds what is older than checksums."""
    logged = defaultdict(list)  # The scores that were handed in, by their match and their source.
    in_whole_rounds = []
    query = select(event_log.c.match_id, event_log.c.command).where(event_log.c.event_id == event_id)
    for match_id, command in connection.execute(query.order_by(event_log.c.revision)):
        match command:
            case {"type": "type-round", "pairs": list(pairs)}:
                in_whole_rounds += [pair.get("scores") for pair in pairs]
            case {"type": str(kind), "scores": list(scores)} if kind in _SLIP_SOURCES:
                logged[match_id, _SLIP_SOURCES[kind]].append(scores)
        let_others_run()
    for fixture in state.fixtures():
        if not (slip := fixture.match.slip) or not slip.scores:
            continue
        given = logged.get((fixture.match.id, slip.source), [])
        # The director's last slip is the one in force. A table's may have only raised a dispute.
        possible = (given[-1:] or in_whole_rounds) if slip.source == "typed" else given
        if possible and list(slip.scores) not in possible:
            held = f"{score_line(state, fixture.match, slip.scores)} at {match_name(fixture)}"
            yield f"{held}, but its log has {scores_phrase(given[-1]) if given else 'other scores'}"
