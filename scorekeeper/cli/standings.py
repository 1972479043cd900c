"""`scorekeeper standings`: the standings of a TOU or tsh file."""

import json
from collections.abc import Iterator, Sequence

import click

from scorekeeper.cli.common import one_line_errors, read_file
from scorekeeper.core import fields, phrases
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.formats.tou.reading import is_tou, read_tou
from scorekeeper.formats.tsh.reading import read_tsh
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.standings import division_standings

_UNNAMED = "-"  # A tsh file does not name its division.


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON.")
@click.option("--no-byes", is_flag=True, help="Count only games really played.")
@click.option("--ratings", type=click.Choice(["naspa"], case_sensitive=False), help="Add an estimate of new ratings.")
def standings(file: str, as_json: bool, no_byes: bool, ratings: str | None) -> None:
    """Print the standings of a TOU or tsh file."""
    with one_line_errors(file):
        data = read_file(file, MAX_BYTES)
        imported = read_tou(data) if is_tou(file, data) else read_tsh(data, _UNNAMED)
    event = imported.event
    rated = ratings is not None
    divisions = {each.name: _players(event, each.id, byes=not no_byes, rated=rated) for each in event.divisions}
    if as_json:
        listed = [{"name": name, "players": players} for name, players in divisions.items()]
        click.echo(json.dumps({"divisions": listed, "warnings": imported.warnings}))
        return
    tables = ["\n".join(_table_lines(name, players, rated=rated)) for name, players in divisions.items()]
    click.echo("\n\n".join(tables))
    for warning in imported.warnings:
        click.echo(warning, err=True)


def _players(event: Event, division: int, *, byes: bool, rated: bool) -> list[fields.Json]:
    """Return a division's standings as `--json` prints them."""
    new_ratings = estimated_ratings(event, division) if rated else {}
    players = []
    for row in division_standings(event, division, byes=byes):
        player = {"name": row.entrant.name, "rank": row.rank, "wins": row.wins, "losses": row.losses}
        player.update(spread=row.spread, number=row.number, withdrawn=row.entrant.status == "withdrawn")
        if rated:
            player.update(old_rating=row.entrant.rating or None, new_rating=new_ratings[row.entrant.id])
        players.append(player)
    return players


def _table_lines(division: str, players: Sequence[fields.Json], *, rated: bool) -> Iterator[str]:
    if division != _UNNAMED:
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
