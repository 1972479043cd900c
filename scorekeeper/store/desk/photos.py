"""The photograph that a person chose to keep with a recount. No other is ever stored."""

from base64 import b64decode, b64encode

from sqlalchemy import delete, insert, select

from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.desk.recounts import read_recount
from scorekeeper.store.schema.desk import recount_photo


def set_photo(recount_id: str, jpeg: bytes | None) -> None:
    """Keep a JPEG in place of any that the recount has. With None, it is left with no photograph."""
    with writing() as connection:
        read_recount(connection, recount_id)  # This refuses one that has been discarded meanwhile.
        connection.execute(delete(recount_photo).where(recount_photo.c.recount_id == recount_id))
        if jpeg:
            connection.execute(insert(recount_photo).values(recount_id=recount_id, jpeg=b64encode(jpeg).decode()))


def get_photo(recount_id: str) -> bytes:
    with reading() as connection:
        text = connection.scalar(select(recount_photo.c.jpeg).where(recount_photo.c.recount_id == recount_id))
    if text is None:
        raise NotFoundError("No photograph is kept with this recount.")
    return b64decode(text)
