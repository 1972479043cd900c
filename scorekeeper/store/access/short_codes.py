"""Six digits that stand for a link, for a tablet that cannot scan. They are good for a few minutes and a few tries."""

import secrets
from datetime import timedelta
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, or_, select, update

from scorekeeper.core.errors import ForbiddenError
from scorekeeper.store.access.links import Link, live_links
from scorekeeper.store.db.database import new_id, now, writing
from scorekeeper.store.schema.access import guess, link, short_code

LIFE = timedelta(minutes=10)
TRIES_PER_ADDRESS = 5
# Wrong tries from anywhere count against every live code, so changing address buys a guesser little.
TRIES_PER_CODE = 20


def code_for(link_id: str) -> Row[Any]:
    """Return a row of `short_code` for the link that has at least half its life left."""
    fresh = select(short_code).where(short_code.c.link_id == link_id, short_code.c.expires_at > now(LIFE / 2))
    with writing() as connection:
        _delete_expired(connection)
        if not connection.execute(fresh).first():
            taken = set(connection.scalars(select(short_code.c.code)))
            drawn = (f"{secrets.randbelow(1_000_000):06}" for _ in count())
            code = next(digits for digits in drawn if digits not in taken)
            connection.execute(insert(short_code).values(code=code, link_id=link_id, expires_at=now(LIFE), misses=0))
        return connection.execute(fresh.limit(1)).one()


def redeem(digits: str, address: str) -> Link | None:
    """Return the link that typed digits stand for, or None. An address with too many wrong tries is refused."""
    with writing() as connection:
        _delete_expired(connection)
        wrong_tries = connection.execute(select(func.count()).where(guess.c.address == address)).scalar_one()
        if wrong_tries >= TRIES_PER_ADDRESS:
            raise ForbiddenError("Too many wrong codes. Scan the director's QR code, or try again in ten minutes.")
        link_id = select(short_code.c.link_id).where(short_code.c.code == digits)
        if found := live_links(connection, link.c.id.in_(link_id)):
            return found[0]
        connection.execute(insert(guess).values(id=new_id(), address=address, time=now()))
        connection.execute(update(short_code).values(misses=short_code.c.misses + 1))
        return None


def _delete_expired(connection: Connection) -> None:
    """Forget codes and wrong tries from over `LIFE` ago, or as far ahead, since the clock may have been put back."""
    spent = or_(~short_code.c.expires_at.between(now(), now(2 * LIFE)), short_code.c.misses >= TRIES_PER_CODE)
    connection.execute(delete(short_code).where(spent))
    connection.execute(delete(guess).where(~guess.c.time.between(now(-LIFE), now(LIFE))))
