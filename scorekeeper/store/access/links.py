"""Links, which carry the rights, and when each was last heard from."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from scorekeeper.core import fields
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.store.db.database import new_id, now, quick_read, reading, writing
from scorekeeper.store.schema.access import contact, link, short_code
from scorekeeper.store.schema.games import game

# From the most rights to the fewest.
ROLES = ("director", "scorer", "table", "judge", "viewer")

_LIVE = select(link).where(link.c.revoked_at.is_(None))
_WITH_KEY = _LIVE.where(link.c.key == bindparam("key"))
_WITH_IDS = _LIVE.where(link.c.id.in_(bindparam("ids", expanding=True)))


@dataclass(frozen=True)
class Link:
    """A key and what it may do. The director's own key has no row, and so no id."""

    id: str | None
    key: str
    role: str
    game_id: str | None = None
    label: str = ""
    event_id: str | None = None
    match_id: int | None = None


def _link(row: Row[Any]) -> Link:
    return Link(row.id, row.key, row.role, row.game_id, row.label, row.event_id, row.match_id)


def live_links(connection: Connection, *conditions: Any) -> list[Link]:
    query = _LIVE.where(*conditions).order_by(link.c.created_at)
    return [_link(row) for row in connection.execute(query)]


def link_with_key(key: str) -> Link | None:
    return next(map(_link, quick_read(_WITH_KEY, key=key)), None)


def links_with_ids(ids: Sequence[str]) -> list[Link]:
    """Those that are not revoked, in the order given."""
    return sorted(map(_link, quick_read(_WITH_IDS, ids=ids)), key=lambda each: ids.index(each.id))


def add_link(
    connection: Connection,
    role: str,
    game_id: str | None = None,
    label: str = "",
    *,
    event_id: str | None = None,
    match_id: int | None = None,
) -> Link:
    made = Link(new_id(), secrets.token_urlsafe(18), role, game_id, label, event_id, match_id)
    connection.execute(insert(link).values(**vars(made), created_at=now()))
    return made


def create_link(role: str, game_id: str | None = None, label: str = "") -> Link:
    fields.choice(ROLES)(role, "role")
    if (role == "table") != (game_id is not None):
        raise MalformedError("A table's link needs its game, and no other link takes one.", field="game")
    with writing() as connection:
        if game_id is not None and not connection.scalar(select(game.c.id).where(game.c.id == game_id)):
            raise NotFoundError("There is no such game.")
        return add_link(connection, role, game_id, fields.short_text(label, "label").strip())


def revoke_link(link_id: str) -> None:
    with writing() as connection:
        if not connection.scalar(select(link.c.id).where(link.c.id == link_id)):
            raise NotFoundError("There is no such link.")
        connection.execute(
            update(link).where(link.c.id == link_id, link.c.revoked_at.is_(None)).values(revoked_at=now())
        )
        connection.execute(delete(short_code).where(short_code.c.link_id == link_id))


def note_contact(link_id: str, device: str, address: str) -> None:
    with writing() as connection:
        connection.execute(delete(contact).where(contact.c.link_id == link_id, contact.c.device == device))
        connection.execute(insert(contact).values(link_id=link_id, device=device, address=address, heard_at=now()))


def links_in_use(event_id: str | None = None) -> list[tuple[Link, list[Row[Any]]]]:
    """Every link that is not revoked, with the devices that hold it, the latest heard first.

    A table's link leaves the list when its game is signed. Those of an event's tables are a list of their own.
    """
    signed = select(game.c.id).where(game.c.id == link.c.game_id, game.c.signed).exists()
    with reading() as connection:
        heard = defaultdict(list)
        for row in connection.execute(select(contact).order_by(contact.c.heard_at.desc())):
            heard[row.link_id].append(row)
        return [(each, heard[each.id]) for each in live_links(connection, ~signed, link.c.event_id == event_id)]


def is_event_game(game_id: str) -> bool:
    with reading() as connection:
        return connection.scalar(select(game.c.event_id).where(game.c.id == game_id)) is not None


def link_labels(ids: Collection[str]) -> dict[str, str]:
    """What the director called these links, revoked or not."""
    with reading() as connection:
        return {row.id: row.label for row in connection.execute(select(link).where(link.c.id.in_(ids)))}
