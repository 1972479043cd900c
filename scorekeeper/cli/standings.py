"""`scorekeeper standings`: the standings of a TOU or tsh file."""

import json
from collections.abc import Iterator, Sequence

import click

from scorekeeper.cli.common import one_line_errors
from scorekeeper.cli.event_files import UNNAMED_DIVISION, read_event_paths
from scorekeeper.core import fields, phrases
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import RatingSystem
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.standings import division_standings

_SYSTEMS = click.Choice(["naspa", "absp"], case_sensitive=False)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
@click.option("--no-byes", is_flag=True, help="Count only games really played.")
@click.option("--ratings", type=_SYSTEMS, help="Add an estimate of new ratings.")
def standings(files: tuple[str, ...], as_json: bool, no_byes: bool, ratings: RatingSystem | None) -> None:
    """Print the standings of a TOU file, or of tsh's files: .t files, a config.tsh or an archive."""
    with one_line_errors():
        imported = read_event_paths(files)
    event = imported.event
    rated = ratings is not None
    divisions = {each.name: _players(event, each.id, ratings, byes=not no_byes) for each in event.divisions}
    if as_json:
        listed = [{"name": name, "players": players} for name, players in divisions.items()]
        click.echo(json.dumps({"divisions": listed, "warnings": imported.warnings}))
        return
    tables = ["\n".join(_table_lines(name, players, rated=rated)) for name, players in divisions.items()]
    click.echo("\n\n".join(tables))
    for warning in imported.warnings:
        click.echo(warning, err=True)


def _players(event: Event, division: int, ratings: RatingSystem | None, *, byes: bool) -> list[fields.Json]:
    """Return a division's standings as `--json` prints them."""
    new_ratings = estimated_ratings(event, division, system=ratings) if ratings else {}
    players = []
    for row in division_standings(event, division, byes=byes):
        player = {"name": row.entrant.name, "rank": row.rank, "wins": row.wins, "losses": row.losses}
        player.update(spread=row.spread, number=row.number, withdrawn=row.entrant.status == "withdrawn")
        if ratings:
            player.update(old_rating=row.entrant.rating or None, new_rating=new_ratings[row.entrant.id])
        players.append(player)
    return players


def _table_lines(division: str, players: Sequence[fields.Json], *, rated: bool) -> Iterator[str]:
    if division != UNNAMED_DIVISION:
        yield f"Division {division}"
    names = [f"{player['name']} (withdrawn)" if player["withdrawn"] else player["name"] for player in players]
    width = max(map(len, ["Name", *names]))
    yield f"Rank  {'Name':{width}}  Won-lost  Spread" + ("  Rating (estimate)" if rated else "")
    for player, name in zip(players, names, strict=True):
        won_lost = f"{phrases.half_points(player['wins'])}-{phrases.half_points(player['losses'])}"
        line = f"{player['rank']:4}  {name:{width}}  {won_lost:>8}  {player['spread']:+6}"
        if rated:
            line += f"  {player['old_rating']} to {player['new_rating']}" if player["old_rating"] else "  unrated"
        yield line
