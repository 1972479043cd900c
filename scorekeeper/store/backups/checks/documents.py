"""Checking that what was brought in from paper and from files can be read: recounts, rating lists and word lists."""

import hashlib
from base64 import b64decode
from collections.abc import Iterator

from sqlalchemy import Connection, select
from sqlalchemy.exc import SQLAlchemyError

from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import MalformedError, cause_of
from scorekeeper.core.priority import let_others_run
from scorekeeper.core.progress import OnProgress, with_progress
from scorekeeper.store.backups.checks.problems import DataProblem
from scorekeeper.store.desk.recounts import read_recount
from scorekeeper.store.schema.desk import recount, recount_photo
from scorekeeper.store.schema.tournament import rating_list
from scorekeeper.store.schema.words import source, word
from scorekeeper.tournament.rating_lists import ListedPlayer


def recount_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    recount_ids = connection.scalars(select(recount.c.id).order_by(recount.c.created_at)).all()
    for recount_id in with_progress(recount_ids, on_progress, every=1):
        try:
            read_recount(connection, recount_id)
            b64decode(
                connection.scalar(select(recount_photo.c.jpeg).filter_by(recount_id=recount_id)) or "", validate=True
            )
        except SQLAlchemyError:
            raise
        except Exception as error:  # A recount that was changed from outside can break its reader in any way.
            yield DataProblem(f"Recount {recount_id} cannot be read: {cause_of(error)}.")


def rating_list_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    for federation in with_progress(connection.scalars(select(rating_list.c.federation)).all(), on_progress, every=1):
        players = connection.scalar(select(rating_list.c.players).filter_by(federation=federation))
        try:
            from_stored_json(list[ListedPlayer], players, "players")
        except MalformedError:
            yield DataProblem(f"The rating list of {federation} cannot be read. Remove it, or load it again.")


def word_list_problems(connection: Connection, on_progress: OnProgress) -> Iterator[DataProblem]:
    saved = connection.execute(select(source).where(source.c.state == "saved")).all()
    for row in with_progress(saved, on_progress, every=1):
        query = select(word.c.spelling).where(word.c.source_id == row.id).order_by(word.c.spelling)
        digest = hashlib.sha256()
        for spellings in connection.scalars(query, execution_options={"yield_per": 1_000}).partitions():
            digest.update("".join(f"{spelling}\n" for spelling in spellings).encode())
            let_others_run()
        if digest.hexdigest() != row.checksum:
            yield DataProblem(f"The word list '{row.name}' no longer holds the words that were imported.")
