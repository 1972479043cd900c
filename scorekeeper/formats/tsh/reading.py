"""Reading a tsh file as a division of an event."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.errors import FileError, MalformedError, RuleError
from scorekeeper.core.names import name_key
from scorekeeper.formats.text_files import checked_name, numbered_lines
from scorekeeper.formats.tsh.lines import TshPlayer, player_line
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.fields import MAX_ENTRANTS
from scorekeeper.tournament.importing import ImportedEvent, with_imported_division
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut
from scorekeeper.tournament.settings import Settings


def read_tsh(data: bytes, division: str = "A", into: Event | None = None) -> ImportedEvent:
    """Return a new event with the file as its one division, or the event `into` with it added.

    A last round that is only partly paired becomes a draft, whose pairs are fixed.
    """
    lines = [(line, text) for line, text in numbered_lines(data) if not text.lstrip().startswith("#")]
    if not lines or len(lines) + len(into.entrants if into else ()) > MAX_ENTRANTS:
        raise FileError(f"An event has from 1 to {MAX_ENTRANTS:,} players.")
    players = [player_line(line, number, text) for number, (line, text) in enumerate(lines, 1)]
    warnings: list[str] = []
    count = max(len(player.opponents) for player in players)
    rounds = _with_draft(players, [_round(players, index, warnings) for index in range(count)], warnings)
    warnings += _player_warnings(players, sum(each.published for each in rounds))
    forfeit = next((player.off for player in players if player.off and player.off < 0), Settings.forfeit_spread)
    event = into or Event(Settings("Imported event", forfeit_spread=forfeit))
    try:
        event = with_imported_division(
            event, checked_name(division, None, "division"), [each.entrant for each in players], rounds
        )
    except (MalformedError, RuleError) as error:
        raise FileError(error.message) from None
    return ImportedEvent(event, tuple(warnings))


def _at(values: Sequence[int], index: int) -> int | None:
    return values[index] if index < len(values) else None


def _round(players: Sequence[TshPlayer], index: int, warnings: list[str]) -> Round:
    matches, sit_outs = [], []
    for player in players:
        number, opponent = player.entrant.id, _at(player.opponents, index)
        if opponent == 0:
            sit_outs.append(_sit_out(player, index))
        elif opponent is not None:
            meets = f"In round {index + 1} {player.entrant.name} meets"
            if opponent == number or not 0 < opponent <= len(players):
                raise FileError(f"{meets} player {opponent}, who is not another player in the file.", player.line)
            other = players[opponent - 1]
            if _at(other.opponents, index) != number:
                raise FileError(f"{meets} {other.entrant.name}, but line {other.line} says otherwise.", player.line)
            if number < opponent:
                matches.append(_match(player, other, index, warnings))
    return Round(index + 1, True, tuple(matches), tuple(sit_outs))


def _sit_out(player: TshPlayer, index: int) -> SitOut:
    spread = _at(player.scores, index)
    if spread is None:
        return SitOut(player.entrant.id, "bye" if player.off is None else player.entrant.missed, pending=True)
    if spread == 0:
        return SitOut(player.entrant.id, "absence", spread)
    return SitOut(player.entrant.id, "bye" if spread > 0 else "forfeit", spread)


def _match(one: TshPlayer, other: TshPlayer, index: int, warnings: list[str]) -> Match:
    where = f"Line {one.line}: in round {index + 1}, of {one.entrant.name} and {other.entrant.name},"
    starts = _at(one.starts, index), _at(other.starts, index)
    one_starts = starts[0] == 1 or starts[1] == 2
    other_starts = starts[0] == 2 or starts[1] == 1
    if one_starts and other_starts:
        warnings.append(f"{where} both are said to go {'first' if starts[0] == 1 else 'second'}, so neither counts.")
    elif other_starts:
        one, other = other, one
    score, against = _at(one.scores, index), _at(other.scores, index)
    if (score is None) != (against is None):
        warnings.append(f"{where} only one has a score. The game has no result until both are entered.")
    return Match(
        0,
        (one.entrant.id, other.entrant.id),
        table=_at(one.boards, index) or _at(other.boards, index) or 0,
        starter=one.entrant.id if one_starts != other_starts else None,
        slip=None if score is None or against is None else MatchResult("file", (score, against)),
    )


def _with_draft(players: Sequence[TshPlayer], rounds: list[Round], warnings: list[str]) -> list[Round]:
    """Turn the first unplayed round that leaves out an active player into a draft, and drop those after it."""
    active = {player.entrant.id for player in players if player.off is None}
    played = max((each.number for each in rounds if each.begun), default=0)
    # Someone who was already missing from a played round does not make a later one a draft.
    expected = active.intersection(rounds[played - 1].places) if played else active
    draft = next((each for each in rounds[played:] if not expected.issubset(each.places)), None)
    if draft is None:
        return rounds
    later = ", and what follows it is not read" if draft.number < len(rounds) else ""
    warnings.append(f"Round {draft.number} is only partly paired. It is a draft that counts for nothing yet{later}.")
    matches = tuple(replace(each, fixed=True) for each in draft.matches if active.issuperset(each.entrants))
    sit_outs = tuple(replace(each, fixed=True, pending=False) for each in draft.sit_outs if each.entrant in active)
    return [*rounds[: draft.number - 1], Round(draft.number, False, matches, sit_outs)]


def _player_warnings(players: Sequence[TshPlayer], rounds: int) -> list[str]:
    warnings = []
    seen = set()
    for player in players:
        who = f"Line {player.line}: {player.entrant.name}"
        if name_key(player.entrant.name) in seen:
            warnings.append(f"{who} has the name of an earlier player.")
        seen.add(name_key(player.entrant.name))
        if len(player.opponents) < rounds:
            warnings.append(f"{who} has nothing from round {len(player.opponents) + 1} on. Those rounds do not count.")
        if 0 in player.opponents[len(player.scores) : rounds]:
            warnings.append(f"{who} has a bye without a score. It counts once a result of its round is entered.")
        if player.off and player.off > 0:
            warnings.append(f"{who} has withdrawn at {player.off:+} a round. Rounds still to come will be absences.")
    return warnings
