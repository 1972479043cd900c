"""`scorekeeper pair`: the next round of a tsh file."""

import json
from dataclasses import replace

import click

from scorekeeper.cli.common import one_line_errors
from scorekeeper.cli.event_files import read_event_paths
from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.tournament.commands.base import with_division
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.pairing import systems
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.phrases import listed, table_names
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.pairings import pairing_notes

# A file holds no bracket, no seed for a lottery and no seats of a round robin.
_NOT_FROM_A_FILE = (systems.KNOCKOUT, systems.RANDOM, systems.ROUND_ROBIN, systems.MANUAL)
_SYSTEMS = {name: system for name, system in systems.SYSTEMS.items() if system not in _NOT_FROM_A_FILE}
_SYSTEMS_HELP = " ".join(f"{name}: {system.help}" for name, system in _SYSTEMS.items())
_REPEATS_HELP = "How often two players may meet again. Without it, never."
_SINCE_HELP = "The round in which quads or a team round robin began, or from which the Australian draw counts repeats."
_ROUNDS_HELP = "How many rounds the event has, which Chew needs. Without it, max_rounds from config.tsh."
_ROUNDS_UNKNOWN = "Chew needs to know how many rounds are left, and has assumed many. Give --rounds."
_ROUND = click.IntRange(1, MAX_ROUNDS)


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--system", type=click.Choice(list(_SYSTEMS)), required=True, help=_SYSTEMS_HELP)
@click.option("--repeats", metavar="N", type=click.IntRange(min=0), default=0, help=_REPEATS_HELP)
@click.option("--since", metavar="ROUND", type=_ROUND, default=1, help=_SINCE_HELP)
@click.option("--rounds", metavar="N", type=_ROUND, help=_ROUNDS_HELP)
@click.option("--by-rank", is_flag=True, help="Quads are ranks 1-4, 5-8 and so on.")
@click.option("--keep-apart", is_flag=True, help="Team-mates do not meet.")
@click.option("--division", "division_name", metavar="NAME", help="Which one to pair, if the file has several.")
@click.option("--json", "as_json", is_flag=True, help="Print the pairs as JSON, by the file's player numbers.")
def pair(
    file: str,
    system: str,
    repeats: int,
    since: int,
    rounds: int | None,
    by_rank: bool,
    keep_apart: bool,
    division_name: str | None,
    as_json: bool,
) -> None:
    """Pair the next round of a tsh file. The file is not changed."""
    with one_line_errors(file):
        imported = read_event_paths([file])
        if imported.from_tou:
            raise FileError("This is a TOU file, which has no ratings or byes to pair by. Give a tsh file.")
        division = _division_to_pair(imported.event, division_name)
        warnings = [*imported.warnings, *_missing_results(division)]
        if rounds is None and len(division.plan) <= len(division.rounds) and system == systems.CHEW.name:
            warnings.append(_ROUNDS_UNKNOWN)
            rounds = MAX_ROUNDS
        wanted = RoundPlan(system, min(repeats, MAX_ROUNDS), by_rank=by_rank, since=since)
        event = with_division(imported.event, division, plan=_plan(division, wanted, rounds))
        event = _with_draft(replace(event, settings=replace(event.settings, keep_apart=keep_apart)), division)
    if as_json:
        click.echo(json.dumps(_draft_json(event, event.division(division.id)) | {"warnings": warnings}))
        return
    click.echo("\n".join(_draft_lines(event, event.division(division.id))))
    for warning in warnings:
        click.echo(warning, err=True)


def _division_to_pair(event: Event, name: str | None) -> Division:
    found = [each for each in event.divisions if name is None or name_key(each.name) == name_key(name)]
    if len(found) != 1:
        raise FileError(
            f"Choose a division with --division. The file has {listed(each.name for each in event.divisions)}."
        )
    if len(found[0].active) < 2:
        raise FileError("It takes two players who have not withdrawn to pair a round.")
    return found[0]


def _missing_results(division: Division) -> list[str]:
    unfinished = [each for each in division.published if each.missing]
    return [f"Round {each.number} has no result yet from {table_names(each.missing)}." for each in unfinished]


def _plan(division: Division, wanted: RoundPlan, rounds: int | None) -> tuple[RoundPlan, ...]:
    """Return a plan that is as `wanted` from its round `since` on, and keeps the file's spread caps."""
    number = division.next_round
    if number > (rounds or MAX_ROUNDS):
        raise FileError(f"Round {number} is next, but the event has at most {rounds or MAX_ROUNDS} rounds.")
    if wanted.since > number:
        raise FileError(f"Round {number} is next, so --since cannot be {wanted.since}.")
    length = rounds or max(number, len(division.plan))
    from_file = (*division.plan, *[RoundPlan()] * length)[:length]
    earlier = wanted.since - 1
    return (*from_file[:earlier], *(replace(wanted, cap=each.cap) for each in from_file[earlier:]))


def _with_draft(event: Event, division: Division) -> Event:
    try:
        return apply_command(event, pair_next_round(event, division.id, PairingRequest(confirmed=True)))
    except RuleError as error:
        raise FileError(error.message) from None


def _draft_json(event: Event, division: Division) -> dict[str, object]:
    draft = division.rounds[-1]
    byes = [division.numbers[bye.entrant] for bye in draft.byes]
    return {
        "pairs": [[division.numbers[entrant] for entrant in match.entrants] for match in draft.matches],
        "bye": byes[-1] if byes else None,
        "byes": byes,
        "round": draft.number,
        "notes": [note.message for note in pairing_notes(event, division, draft)],
    }


def _draft_lines(event: Event, division: Division) -> list[str]:
    draft = division.rounds[-1]
    names = {entrant: f"{event.name(entrant)} (#{number})" for entrant, number in division.numbers.items()}
    lines = [f"Round {draft.number}"]
    for match in draft.matches:
        first, second = match.entrants
        meets = "starts against" if match.starter else "draws for the start with"
        lines.append(f"Table {match.table}: {names[first]} {meets} {names[second]}")
    lines += [f"Bye: {names[bye.entrant]}" for bye in draft.byes]
    return lines + [note.message for note in pairing_notes(event, division, draft)]
