"""The reports of past nights."""

from dataclasses import replace

from sqlalchemy import func, select

from scorekeeper.club.ladder import ALL_TIME, Ladder, Season, season_on
from scorekeeper.club.night import SilentTablet
from scorekeeper.club.report import NightReport
from scorekeeper.core.codec import from_stored_json
from scorekeeper.core.errors import NotFoundError
from scorekeeper.store.club import night_rows, nights, players, seasons
from scorekeeper.store.club.counted_games import record_book
from scorekeeper.store.club.hiding import shown_results
from scorekeeper.store.club.ladders import read_ladder
from scorekeeper.store.club.ratings.reading import read_rated_day, read_ratings, reading_ratings
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.club import club_night, club_result, player_game


def report_of(date: str) -> NightReport:
    """Return a day's play, with the ladder as it stood at the end of that day."""
    season = season_on(date, seasons.all_seasons()) or ALL_TIME
    with reading_ratings() as connection:
        night = night_rows.read_night(connection, date)
        results = nights.results_on(connection, date)
        if night is None and not results:
            raise NotFoundError("The club has no night and no result on that day.")
        directory = night.directory if night else players.read_directory(connection)
        games = [game for result in results if result.state == "counts" for game in result.player_games]
        of_this_day = player_game.c.result_id.in_([result.id for result in results])
        days = sorted({date, *(result.date for result in results)})  # A night's last games may begin after midnight.
        silent_at_close = select(club_night.c.silent).where(club_night.c.date == date)
        silent = connection.scalar(silent_at_close) if night and night.closed else []
        ladder_rows = read_ladder(connection, directory, replace(season, last_day=date))
        return NightReport(
            date,
            night,
            directory,
            results,
            standings=read_ladder(connection, directory, Season(first_day=days[0], last_day=days[-1]), of_this_day),
            highlights=record_book(connection, directory).game_records(games, places=1),
            silent=from_stored_json(list[SilentTablet], silent, "silent"),
            ladder=Ladder(season, ladder_rows, read_ratings(connection, date)),
            rated=read_rated_day(connection, date),
        )


def past_days(most: int, before: str | None = None) -> dict[str, int]:
    """Return the number of games on each of the latest days with a night or a result, latest first."""
    before = before or "9999-12-31"
    opened = select(club_night.c.date).where(club_night.c.date < before).order_by(club_night.c.date.desc())
    played = select(club_result.c.date, func.count().filter(club_result.c.state != "taken-back"))
    results = played.where(club_result.c.date < before).group_by(club_result.c.date).order_by(club_result.c.date.desc())
    with reading() as connection:
        games = dict.fromkeys(connection.scalars(opened.limit(most)), 0)
        games.update(connection.execute(results.where(shown_results(connection)).limit(most)).all())
    return dict(sorted(games.items(), reverse=True)[:most])
