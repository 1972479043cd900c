"""The end of a club night: silent tablets, unfinished games, and the report."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import func, select, update

from scorekeeper.club.ladder import ALL_TIME, season_on
from scorekeeper.club.night import Night, NightReport, SilentTablet, Sitting
from scorekeeper.core.codec import from_stored_json, to_json
from scorekeeper.core.errors import NotFoundError, RuleError
from scorekeeper.game.actions import Finish
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import night_rows, nights, players, result_rows, seasons
from scorekeeper.store.db.database import now, reading
from scorekeeper.store.games import entries, loading
from scorekeeper.store.schema.access import contact, link
from scorekeeper.store.schema.club import club_night, club_result, player_game
from scorekeeper.store.schema.games import entry
from scorekeeper.wording.club import tablet_name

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


def report_of(date: str) -> NightReport:
    """Return a day's play, with the ladder as it stood at the end of that day."""
    season = season_on(date, seasons.all_seasons()) or ALL_TIME
    with reading() as connection:
        night = night_rows.read_night(connection, date)
        results = nights.results_on(connection, date)
        if night is None and not results:
            raise NotFoundError("The club has no night and no result on that day.")
        directory = night.directory if night else players.read_directory(connection)
        games = [game for result in results if result.state == "counts" for game in result.player_games]
        of_this_day = player_game.c.result_id.in_([result.id for result in results])
        silent_at_close = select(club_night.c.silent).where(club_night.c.date == date)
        silent = connection.scalar(silent_at_close) if night and night.closed else []
        return NightReport(
            date,
            night,
            directory,
            results,
            standings=result_rows.read_ladder(connection, directory, ALL_TIME, of_this_day),
            highlights=result_rows.record_book(connection, directory).game_records(games, places=1),
            silent=from_stored_json(list[SilentTablet], silent, "silent"),
            season=season,
            ladder=result_rows.read_ladder(connection, directory, replace(season, last_day=date)),
        )


def past_days(most: int, before: str | None = None) -> dict[str, int]:
    """Return the number of games on each of the latest days with a night or a result, latest first."""
    before = before or "9999-12-31"
    opened = select(club_night.c.date).where(club_night.c.date < before).order_by(club_night.c.date.desc())
    played = select(club_result.c.date, func.count().filter(club_result.c.state != "taken-back"))
    results = played.where(club_result.c.date < before).group_by(club_result.c.date).order_by(club_result.c.date.desc())
    with reading() as connection:
        games = dict.fromkeys(connection.scalars(opened.limit(most)), 0)
        games.update(connection.execute(results.limit(most)).all())
    return dict(sorted(games.items(), reverse=True)[:most])
