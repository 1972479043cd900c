"""The end of a club night: silent tablets, unfinished games, and the report."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from typing import Literal

from sqlalchemy import func, select, update

from scorekeeper.club.ladder import Season, season_on
from scorekeeper.club.night import Night, NightReport, SilentTablet, Sitting
from scorekeeper.club.records import game_records
from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.game.actions import Finish
from scorekeeper.store.access.links import Link
from scorekeeper.store.club.night_rows import read_night
from scorekeeper.store.club.nights import changing_tonight, drop_table, results_on, tonight
from scorekeeper.store.club.players import read_directory
from scorekeeper.store.club.result_rows import lookup_in, read_ladder
from scorekeeper.store.club.seasons import read_seasons
from scorekeeper.store.db.database import now, reading
from scorekeeper.store.games import entries
from scorekeeper.store.games.loading import get_game
from scorekeeper.store.schema.access import contact, link
from scorekeeper.store.schema.club import club_night, club_result, player_game
from scorekeeper.store.schema.games import entry

# End a game with its scores as they stand, leave it to be finished or handed in later, or do not count it.
Settlement = Literal["end", "later", "drop"]
SETTLEMENTS: tuple[Settlement, ...] = ("end", "later", "drop")

# A device in use is noted once a minute.
SILENCE = timedelta(minutes=3)


def silent_tablets(evening: Night) -> list[SilentTablet]:
    """Devices that may be scoring an unfinished game, were heard from during the night, and have since stopped asking.

    Until a game's first turn arrives, any of them may be the one that has it.
    """
    games = {table.game_id: table.number for table in evening.playing if table.game_id}
    scored = select(entry.c.link_id, entry.c.game_id).where(entry.c.game_id.in_(games)).order_by(entry.c.time)
    opened_at = select(club_night.c.opened_at).where(club_night.c.date == evening.date).scalar_subquery()
    quiet = (
        select(link, contact.c.address, contact.c.heard_at)
        .join_from(link, contact)
        .where(link.c.revoked_at.is_(None), link.c.role.in_(("director", "scorer")) | link.c.game_id.in_(games))
        .where(contact.c.heard_at >= opened_at, contact.c.heard_at < now(-SILENCE))
    )
    with reading() as connection:
        senders = connection.execute(scored).all()
        rows = connection.execute(quiet.order_by(contact.c.heard_at)).all()
    tables, unheard = {link_id: games[game_id] for link_id, game_id in senders}, games.keys() - {g for _, g in senders}
    return [
        SilentTablet(f"{row.label or 'A tablet'} at {row.address}", row.heard_at, table)
        for row in rows
        if (table := games.get(row.game_id or "", tables.get(row.id))) or unheard
    ]


def _end_game(table: Sitting, seen: str | None, by: Link) -> None:
    stored = get_game(str(table.game_id))
    if stored.revision != seen:
        raise RuleError("moved-on", f"Table {table.number} has played on. Look at its scores, and choose again.")
    # The players may have left the clock running, and the time since is nobody's.
    entries.append_entry(stored.id, f"close:{stored.revision}", stored.game.seq, Finish(confirmed=True), by, age=None)


def close_night(settlements: Mapping[str, Settlement], seen: Mapping[str, str], by: Link) -> str:
    """Settle each table that is still playing, close the night, and give its day.

    Both mappings are by table. `seen` has the revision of each game as it was shown: no other is ended.
    """

    def unsettled(evening: Night | None) -> list[Sitting]:
        tables = evening.playing if evening else []
        if missed := next((table for table in tables if table.id not in settlements), None):
            raise RuleError("unsettled", f"Choose what becomes of table {missed.number}.")
        return tables

    before = tonight()
    silent = silent_tablets(before) if before else []
    for table in unsettled(before):
        if table.game_id and settlements[table.id] == "end":
            _end_game(table, seen.get(table.id), by)
    with changing_tonight() as (connection, evening):
        for table in unsettled(evening):
            if settlements[table.id] == "drop":
                drop_table(connection, table)
        connection.execute(
            update(club_night).where(club_night.c.date == evening.date).values(closed_at=now(), silent=silent)
        )
        return evening.date


def report_of(date: str) -> NightReport:
    """A day's play, with the ladder as it stood at the end of that day."""
    with reading() as connection:
        evening, results = read_night(connection, date), results_on(connection, date)
        if evening is None and not results:
            raise NotFoundError("The club has no night and no result on that day.")
        roll = evening.roll if evening else read_directory(connection)
        came = {roll[score.player] for each in results if each.state != "taken-back" for score in each.scores}
        came |= set(evening.presence if evening else ())
        player_games = [own for each in results if each.state == "counts" for own in each.player_games]
        season = season_on(date, read_seasons(connection)) or Season()
        silent = connection.scalar(
            select(club_night.c.silent).where(club_night.c.date == date, club_night.c.closed_at.is_not(None))
        )
        return NightReport(
            date,
            evening,
            roll,
            people=[person for person in roll.everyone if person in came],
            results=results,
            standings=read_ladder(
                connection, roll, Season(), player_game.c.result_id.in_([each.id for each in results])
            ),
            highlights=game_records(player_games, roll, lookup_in(connection), most=1),
            silent=list(map(SilentTablet._make, silent or ())),
            season=season,
            ladder=read_ladder(connection, roll, replace(season, last_day=date)),
        )


def past_days(most: int, before: str = "") -> list[tuple[str, int]]:
    """The latest days with a night or a result, each with its number of games."""
    before = before or "9999-12-31"
    games = select(club_result.c.date, func.count().filter(club_result.c.state != "taken-back")).where(
        club_result.c.date < before
    )
    nights = select(club_night.c.date).where(club_night.c.date < before).order_by(club_night.c.date.desc()).limit(most)
    with reading() as connection:
        days = dict.fromkeys(connection.scalars(nights), 0)
        days.update(
            connection.execute(games.group_by(club_result.c.date).order_by(club_result.c.date.desc()).limit(most)).all()
        )
    return sorted(days.items(), reverse=True)[:most]
