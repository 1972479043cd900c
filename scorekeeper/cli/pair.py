"""`scorekeeper pair`: the next round of a tsh file."""

import json

import click

from scorekeeper.cli.common import one_line_errors, read_file
from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.formats.text_files import MAX_BYTES
from scorekeeper.formats.tou.reading import looks_like_tou
from scorekeeper.formats.tsh.reading import read_tsh
from scorekeeper.tournament.commands import dispatch, setup
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.pairing.systems import SYSTEMS
from scorekeeper.tournament.phrases import table_names

_SYSTEMS = {name: system for name, system in SYSTEMS.items() if system.by_standings}
_SYSTEMS_HELP = " ".join(f"{name}: {system.help}" for name, system in _SYSTEMS.items())
_REPEATS_HELP = "How often two players may meet again. Without it, never."


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--system", type=click.Choice(list(_SYSTEMS)), required=True, help=_SYSTEMS_HELP)
@click.option("--repeats", metavar="N", type=click.IntRange(min=0), default=0, help=_REPEATS_HELP)
@click.option("--json", "as_json", is_flag=True, help="Print the pairs as JSON, by the file's player numbers.")
def pair(file: str, system: str, repeats: int, as_json: bool) -> None:
    """Pair the next round of a tsh file. The file is not changed."""
    with one_line_errors(file):
        data = read_file(file, MAX_BYTES)
        if looks_like_tou(data):
            raise FileError("This is a TOU file, which has no ratings or byes to pair by. Give a tsh file.")
        imported = read_tsh(data)
        event = _with_draft(imported.event, PairingRequest(system, min(repeats, MAX_ROUNDS), confirmed=True))
    division = event.divisions[0]
    draft = division.rounds[-1]
    numbers = division.numbers
    unfinished = [each for each in division.published if each.missing]
    warnings = list(imported.warnings)
    warnings += [f"Round {each.number} has no result yet from {table_names(each.missing)}." for each in unfinished]
    if as_json:
        pairs = [[numbers[entrant] for entrant in match.entrants] for match in draft.matches]
        bye = numbers[draft.byes[-1].entrant] if draft.byes else None
        click.echo(json.dumps({"pairs": pairs, "bye": bye, "round": draft.number, "warnings": warnings}))
        return
    names = {entrant: f"{event.name(entrant)} (#{number})" for entrant, number in numbers.items()}
    click.echo(f"Round {draft.number}")
    for match in draft.matches:
        first, second = match.entrants
        meets = "starts against" if match.starter else "draws for the start with"
        click.echo(f"Table {match.table}: {names[first]} {meets} {names[second]}")
    for sit_out in draft.byes:
        click.echo(f"Bye: {names[sit_out.entrant]}")
    for warning in warnings:
        click.echo(warning, err=True)


def _with_draft(event: Event, request: PairingRequest) -> Event:
    division = event.divisions[0]
    if len(division.active) < 2:
        raise FileError("It takes two players who have not withdrawn to pair a round.")
    if not division.draft:
        event = dispatch.apply_command(event, setup.AddRound(division.id))
    try:
        return dispatch.apply_command(event, pair_next_round(event, division.id, request))
    except RuleError as error:
        raise FileError(error.message) from None
