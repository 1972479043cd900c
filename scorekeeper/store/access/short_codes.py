"""Six digits that stand for a link, for a tablet that cannot scan. They are good for a few minutes and a few tries."""

import secrets
from datetime import timedelta

from sqlalchemy import Connection, delete, func, insert, or_, select, update

from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.store.access.links import Link, live_links
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.schema.access import guess, link, short_code

LIFE = timedelta(minutes=10)
TRIES_PER_ADDRESS = 5
# Wrong tries from anywhere count against every live code, so changing address buys a guesser little.
TRIES_PER_CODE = 20


class TooManyTriesError(ScorekeeperError):
    """This address has typed too many wrong codes."""

    code = "too-many-tries"


def _forget_the_old(connection: Connection) -> None:
    spent = or_(short_code.c.expires_at < now(), short_code.c.misses >= TRIES_PER_CODE)
    connection.execute(delete(short_code).where(spent))
    connection.execute(delete(guess).where(guess.c.time < now(-LIFE)))


def code_for(link_id: str) -> tuple[str, str]:
    """A code for the link with at least half its life left, and when it runs out."""
    with writing() as connection:
        _forget_the_old(connection)
        fresh = select(short_code).where(short_code.c.link_id == link_id, short_code.c.expires_at > now(LIFE / 2))
        if row := connection.execute(fresh).first():
            return row.code, row.expires_at
        taken = set(connection.scalars(select(short_code.c.code)))
        while (code := f"{secrets.randbelow(1_000_000):06}") in taken:
            pass
        expires_at = now(LIFE)
        connection.execute(insert(short_code).values(code=code, link_id=link_id, expires_at=expires_at, misses=0))
        return code, expires_at


def redeem(code: str, address: str) -> Link | None:
    """The link that a typed code stands for. A wrong code is counted."""
    with writing() as connection:
        _forget_the_old(connection)
        if (connection.scalar(select(func.count()).where(guess.c.address == address)) or 0) >= TRIES_PER_ADDRESS:
            raise TooManyTriesError("Too many wrong codes have been typed on this device.")
        if found := live_links(
            connection, link.c.id.in_(select(short_code.c.link_id).where(short_code.c.code == code))
        ):
            return found[0]
        connection.execute(insert(guess).values(id=new_id(), address=address, time=now()))
        connection.execute(update(short_code).values(misses=short_code.c.misses + 1))
        return None
