"""Links, which carry the rights, and when each device that holds one was last heard from."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Annotated, Any, NamedTuple
from urllib.parse import quote

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, func, insert, select, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import MalformedError, NotFoundError
from scorekeeper.store.backups import revocations
from scorekeeper.store.db.database import new_id, now, quick_read, reading, writing
from scorekeeper.store.schema.access import contact, link, short_code
from scorekeeper.store.schema.games import game

ROLES = ("director", "scorer", "table", "judge", "viewer")  # From the most rights to the fewest.
_Role = Annotated[fields.String, fields.one_of(ROLES)]

_IN_TOUCH = timedelta(minutes=3)  # A device's contact is stored only once a minute.

_LIVE = select(link).where(link.c.revoked_at.is_(None))
_WITH_KEY = _LIVE.where(link.c.key == bindparam("key"))
_WITH_ID = _LIVE.where(link.c.id == bindparam("id"))  # Quicker than IN, and most devices hold one link.
_WITH_IDS = _LIVE.where(link.c.id.in_(bindparam("ids", expanding=True)))
_IS_SAME_DEVICE = (contact.c.link_id == bindparam("link_id")) & (contact.c.device == bindparam("device"))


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


class Contact(NamedTuple):
    """When a device used a link, and from which network address."""

    link_id: str
    device: str
    address: str
    heard_at: str


def path_with_key(key: str) -> str:
    """Return the link that opens the home page with this key, without the server's address."""
    return f"/?key={quote(key, safe='')}"


def _link_from(row: Row[Any]) -> Link:
    return Link(row.id, row.key, row.role, row.game_id, row.label, row.event_id, row.match_id)


def live_links(connection: Connection, *conditions: ColumnElement[bool]) -> list[Link]:
    """Return the links that are not revoked and meet the conditions, oldest first."""
    return [_link_from(row) for row in connection.execute(_LIVE.where(*conditions).order_by(link.c.created_at))]


def link_with_key(key: str) -> Link | None:
    rows = quick_read(_WITH_KEY, key=key)
    return _link_from(rows[0]) if rows else None


def links_with_ids(ids: Sequence[str]) -> list[Link]:
    """Return the live links among these, in the order given."""
    rows = quick_read(_WITH_ID, id=ids[0]) if len(ids) == 1 else quick_read(_WITH_IDS, ids=ids)
    return sorted(map(_link_from, rows), key=lambda each: ids.index(each.id))


def add_link(
    connection: Connection,
    role: str,
    game_id: str | None = None,
    label: str = "",
    *,
    event_id: str | None = None,
    match_id: int | None = None,
) -> Link:
    """Store a link with a new key, unchecked, in the caller's transaction."""
    made = Link(new_id(), secrets.token_urlsafe(18), role, game_id, label, event_id, match_id)
    connection.execute(insert(link).values(**asdict(made), created_at=now()))
    return made


def create_link(role: str, game_id: str | None = None, label: str = "") -> Link:
    codec.from_json(_Role, role, "role")
    if (role == "table") != (game_id is not None):
        raise MalformedError("A table's link needs its game, and no other link takes one.", field="game")
    with writing() as connection:
        if game_id is not None and not connection.scalar(select(game.c.id).where(game.c.id == game_id)):
            raise NotFoundError("There is no such game.")
        return add_link(connection, role, game_id, codec.from_json(fields.ShortText, label, "label").strip())


def revoke_link(link_id: str) -> None:
    """End a link and its short codes. Revoking it again changes nothing."""
    revoked_at = func.coalesce(link.c.revoked_at, now())
    with writing() as connection:
        if not connection.execute(update(link).where(link.c.id == link_id).values(revoked_at=revoked_at)).rowcount:
            raise NotFoundError("There is no such link.")
        connection.execute(delete(short_code).where(short_code.c.link_id == link_id))
    revocations.note_revoked_link(link_id)


def store_contacts(contacts: Sequence[Contact]) -> None:
    """Store each in place of its device's last contact by that link, unless a restore has since removed the link."""
    with writing() as connection:
        known = set(connection.scalars(select(link.c.id).where(link.c.id.in_({each.link_id for each in contacts}))))
        if rows := [each._asdict() for each in contacts if each.link_id in known]:
            connection.execute(delete(contact).where(_IS_SAME_DEVICE), rows)
            connection.execute(insert(contact), rows)


def devices_in_touch() -> int:
    """Return how many devices have used a live link in the last few minutes."""
    recent = contact.c.heard_at.between(now(-_IN_TOUCH), now(_IN_TOUCH))  # The clock may have been put back.
    devices = select(contact.c.device).distinct().join(link).where(recent, link.c.revoked_at.is_(None))
    return len(quick_read(devices))


def links_in_use(event_id: str | None = None) -> list[tuple[Link, list[Row[Any]]]]:
    """Return the live links of an event, or of none, each with its devices' rows of `contact`, the latest first."""
    # A table's link is left out once its game is signed.
    signed = select(game.c.id).where(game.c.id == link.c.game_id, game.c.signed).exists()
    with reading() as connection:
        devices = defaultdict(list)
        for row in connection.execute(select(contact).order_by(contact.c.heard_at.desc())):
            devices[row.link_id].append(row)
        return [(each, devices[each.id]) for each in live_links(connection, ~signed, link.c.event_id == event_id)]


def is_event_game(game_id: str) -> bool:
    return bool(quick_read(select(game.c.id).where(game.c.id == game_id, game.c.event_id.is_not(None))))


def link_labels(ids: Collection[str]) -> dict[str, str]:
    """Return what the director called each of these links, revoked or not."""
    return {row.id: row.label for row in quick_read(select(link).where(link.c.id.in_(ids)))}
