"""`scorekeeper standings`: the standings of a TOU or tsh file."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import click

from scorekeeper.cli.common import one_line_errors, read_file
from scorekeeper.core.phrases import half_points
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.formats.tou.reading import is_tou, read_tou
from scorekeeper.formats.tsh.reading import read_tsh
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.reports.ratings import estimated_ratings
from scorekeeper.tournament.reports.standings import division_standings as tournament_standings

# A tsh file does not name its division.
_UNNAMED = "-"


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
    divisions = {each.name: _players(event, each.id, not no_byes, bool(ratings)) for each in event.divisions}
    if as_json:
        listed = [{"name": name, "players": players} for name, players in divisions.items()]
        click.echo(json.dumps({"divisions": listed, "warnings": imported.warnings}))
        return
    click.echo("\n\n".join("\n".join(_lines(name, players, bool(ratings))) for name, players in divisions.items()))
    for warning in imported.warnings:
        click.echo(warning, err=True)


def _players(event: Event, division: int, byes: bool, rated: bool) -> list[dict[str, Any]]:
    new = estimated_ratings(event, division) if rated else {}
    return [
        {"name": row.entrant.name, "rank": row.rank, "wins": row.wins, "losses": row.losses, "spread": row.spread}
        | {"number": row.number, "withdrawn": row.entrant.status == "withdrawn"}
        | ({"old_rating": row.entrant.rating or None, "new_rating": new[row.entrant.id]} if rated else {})
        for row in tournament_standings(event, division, byes=byes)
    ]


def _lines(division: str, players: Sequence[dict[str, Any]], rated: bool) -> Iterator[str]:
    if division != _UNNAMED:
        yield f"Division {division}"
    names = [player["name"] + " (withdrawn)" * player["withdrawn"] for player in players]
    width = max(map(len, ["Name", *names]))
    yield f"Rank  {'Name':{width}}  Won-lost  Spread" + "  Rating (estimate)" * rated
    for player, name in zip(players, names, strict=True):
        record = f"{half_points(player['wins'])}-{half_points(player['losses'])}"
        line = f"{player['rank']:4}  {name:{width}}  {record:>8}  {player['spread']:+6}"
        if rated:
            line += f"  {player['old_rating']} to {player['new_rating']}" if player["old_rating"] else "  unrated"
        yield line
