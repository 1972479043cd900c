"""The end of a club night: silent tablets and unfinished games."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import select, update

from scorekeeper.club.night import Night, SilentTablet, Sitting
from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import RuleError
from scorekeeper.game.actions import Finish
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import nights
from scorekeeper.store.db.database import now, reading
from scorekeeper.store.games import entries, loading
from scorekeeper.store.schema.access import contact, link
from scorekeeper.store.schema.club import club_night
from scorekeeper.store.schema.games import entry
from scorekeeper.wording.club.nights import tablet_name

# A device in use is noted once a minute, so one that is not heard from for this long has stopped asking.
SILENCE = timedelta(minutes=3)


def silent_tablets(night: Night) -> list[SilentTablet]:
    """Return the devices that may be scoring an unfinished game, were heard tonight, and have since gone silent."""
    table_by_game = {table.game_id: table.number for table in night.playing if table.game_id}
    turns = select(entry.c.link_id, entry.c.game_id).where(entry.c.game_id.in_(table_by_game)).order_by(entry.c.time)
    opened_at = select(club_night.c.opened_at).where(club_night.c.date == night.date).scalar_subquery()
    may_score = link.c.role.in_(("director", "scorer")) | link.c.game_id.in_(table_by_game)
    gone_quiet = (contact.c.heard_at >= opened_at) & (contact.c.heard_at < now(-SILENCE))
    heard = select(link, contact.c.address, contact.c.heard_at).join_from(link, contact).order_by(contact.c.heard_at)
    with reading() as connection:
        sent = connection.execute(turns).all()
        devices = connection.execute(heard.where(may_score, link.c.revoked_at.is_(None), gone_quiet)).all()
    table_by_link = {turn.link_id: table_by_game[turn.game_id] for turn in sent}
    games_without_turns = table_by_game.keys() - {turn.game_id for turn in sent}
    silent = []
    for device in devices:
        table = table_by_game.get(device.game_id) or table_by_link.get(device.id)
        if table or games_without_turns:  # Until a game's first turn arrives, any device may be the one that has it.
            silent.append(SilentTablet(tablet_name(device.label, device.address), device.heard_at, table))
    return silent


def close_night(settlements: Mapping[str, str], seen: Mapping[str, str], by: Link) -> str:
    """Settle each table that is still playing, close the night, and return its day.

    Both mappings are by table id. `seen` has the id of each game's last entry as the page showed it: a game that has
    played on since is not ended.
    """
    silent = []
    # Ending a game is an entry, with a transaction of its own, so it comes before the one that closes the night.
    if night := nights.tonight():
        night.check_settled(settlements)
        silent = silent_tablets(night)
        for table in night.playing:
            if table.game_id and settlements[table.id] == "end":
                _end_game(table, seen.get(table.id), by)
    with nights.changing_tonight() as (connection, night):
        night.check_settled(settlements)
        for table in night.playing:
            if settlements[table.id] == "drop":
                nights.drop_table(connection, table)
        closed = {"closed_at": now(), "silent": to_json(silent)}
        connection.execute(update(club_night).where(club_night.c.date == night.date).values(closed))
        return night.date


def _end_game(table: Sitting, seen: str | None, by: Link) -> None:
    stored = loading.get_game(str(table.game_id))
    if stored.last_entry_id != seen:
        raise RuleError("moved-on", f"Table {table.number} has played on. Look at its scores, and choose again.")
    # The entry has no age, because the players may have left the clock running, and the time since is nobody's.
    entries.append_entry(stored.id, f"close:{seen}", stored.game.seq, Finish(confirmed=True), by, age=None)
