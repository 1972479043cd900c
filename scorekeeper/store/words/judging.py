"""The word judge, and its log."""

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import Row, insert, select

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import DatabaseError, MalformedError
from scorekeeper.game.equipment.tiles import word_normalizer
from scorekeeper.store.access.links import Link
from scorekeeper.store.db.database import new_id, now, reading, writing
from scorekeeper.store.schema.access import link as link_table
from scorekeeper.store.schema.words import lookup
from scorekeeper.store.words.lists import WordList

WordsToJudge = Annotated[tuple[fields.Word, ...], fields.max_items(50)]

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Judgement:
    """The words as typed, in capitals; those that are good, with their definitions; and the list's name."""

    words: tuple[str, ...]
    good: dict[str, str | None]
    word_list: str

    @property
    def acceptable(self) -> bool:
        return all(word in self.good for word in self.words)


def judge(typed: Sequence[str], word_list: WordList, by: Link | None = None, request_id: str = "") -> Judgement:
    """Look words up as the list spells them. With `by`, log that too, unless the disk is full."""
    words = tuple(word.strip().upper() for word in codec.from_json(WordsToJudge, typed, "words"))
    if not words:
        raise MalformedError("Type at least one word.", field="words")
    normalize = word_normalizer(word_list.tiles)
    spellings = {word: normalize(word) or "" for word in words}
    with reading() as connection:
        found = word_list.look_up(connection, spellings.values())
    good = {word: found[spelling] for word, spelling in spellings.items() if spelling in found}
    judgement = Judgement(words, good, word_list.name)
    if by:
        # The log has no column for a request's id, so a row's own id is made from it and the version of the list.
        lookup_id = hashlib.sha256(f"{request_id} {word_list.id}".encode()).hexdigest()[:16] if request_id else new_id()
        try:
            _log_once(lookup_id, judgement, by)
        except DatabaseError as error:  # The players are waiting for the verdict, which does not depend on the log.
            _logger.warning("A look-up could not be added to the word judge's log: %s", error.cause)
    return judgement


def _log_once(lookup_id: str, judgement: Judgement, by: Link) -> None:
    verdict = "valid" if judgement.acceptable else "invalid"
    row = {"words": judgement.words, "word_list": judgement.word_list, "verdict": verdict}
    with writing() as connection:
        if not connection.scalar(select(lookup.c.id).where(lookup.c.id == lookup_id)):
            connection.execute(insert(lookup).values(id=lookup_id, time=now(), role=by.role, link_id=by.id, **row))


def latest_lookups() -> Sequence[Row[Any]]:
    """Return the latest 500 look-ups, newest first, each with the `label` of the link that asked."""
    query = select(lookup, link_table.c.label).outerjoin(link_table, link_table.c.id == lookup.c.link_id)
    with reading() as connection:
        return connection.execute(query.order_by(lookup.c.time.desc()).limit(500)).all()
