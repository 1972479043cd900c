"""What the organiser is shown of a file before anything is saved. Each list is cut short."""

from dataclasses import dataclass

from scorekeeper.club.imports.found import FoundGame, RowLog
from scorekeeper.club.imports.newcomers import NearMatch, NewName, near_matches
from scorekeeper.core.progress import OnProgress
from scorekeeper.formats.results.reading import DateQuestion, TableColumns
from scorekeeper.store.club.imports.planning import ImportPlan
from scorekeeper.store.db.database import today

_MOST_NAMES = 200
_MOST_MATCHES = 100


@dataclass(frozen=True)
class ImportPreview:
    columns: list[TableColumns]
    log: RowLog
    question: DateQuestion | None
    new_count: int
    known_count: int
    samples: list[FoundGame]  # The first and the last few of the new games.
    people: list[NewName]
    people_count: int
    recent_count: int  # How many of the new people played lately.
    matches: list[NearMatch]
    match_count: int


def preview_of(plan: ImportPlan, on_progress: OnProgress) -> ImportPreview:
    games, people = plan.new_games, plan.new_people
    matches = near_matches(plan.names, plan.file.games, plan.directory, on_progress)
    return ImportPreview(
        columns=plan.file.columns,
        log=plan.file.log,
        question=plan.file.question,
        new_count=len(games),
        known_count=len(plan.file.games) - len(games),
        samples=games if len(games) <= 6 else games[:3] + games[-3:],
        people=sorted(people[:_MOST_NAMES], key=lambda new: new.name.casefold()),
        people_count=len(people),
        recent_count=sum(new.played_lately(today()) for new in people),
        matches=matches[:_MOST_MATCHES],
        match_count=len(matches),
    )
