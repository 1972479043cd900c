"""A knockout in a tsh configuration. tsh has none, so each round's stage is on a line that it takes for a comment:

    #scorekeeper knockout_round_9{'A'} = "game 1 of 2 seeds 5 1 2 7 ties 1 7 third 5 2"

Players are given by their numbers in the division's file, two to a tie, and 0 is a bye.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from scorekeeper.formats.tsh.config import TshConfig, option_line
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.fields import MAX_ROUNDS
from scorekeeper.tournament.rounds import EMPTY, Round, Stage

_OPTION = "knockout_round_{}"
_PLAYER = " [0-9]{1,4}"
_STAGE = re.compile(
    rf"game ([0-9]{{1,3}}) of ([0-9]{{1,3}}) seeds((?:{_PLAYER})+) ties((?:{_PLAYER * 2})+)(?: third({_PLAYER * 2}))?"
)


def knockout_lines(division: Division, short_name: str) -> Iterator[str]:
    def numbers(entrants: Iterable[int]) -> str:
        return " ".join(str(division.numbers.get(entrant, 0)) for entrant in entrants)

    for round_ in division.published:
        if stage := round_.stage:
            text = f"game {stage.game} of {stage.games} seeds {numbers(stage.seeds)} ties {numbers(chain(*stage.ties))}"
            text += f" third {numbers(stage.for_third)}" if stage.for_third else ""
            yield option_line(_OPTION.format(round_.number), text, short_name.upper(), ours=True)


def rounds_with_stages(
    division: Division, config: TshConfig, short_name: str, warnings: list[str]
) -> tuple[Round, ...]:
    """Return a division's rounds with their stages. If one does not fit, as after a change in tsh, none is kept."""
    rounds = list(division.rounds)
    for index, round_ in enumerate(division.published):
        if option := config.options.get((_OPTION.format(round_.number), short_name.upper())):
            stage = _read_stage(" ".join(option.values or ()), division)
            if stage is None or not _fits(stage, round_):
                cause = f"Line {option.line}: the knockout does not fit round {round_.number}"
                warnings.append(f"{cause}, so its games count as ordinary ones.")
                return division.rounds
            rounds[index] = replace(round_, stage=stage)
    return tuple(rounds)


def _read_stage(text: str, division: Division) -> Stage | None:
    found = _STAGE.fullmatch(text)
    if not found:
        return None
    ids = [EMPTY, *(entrant.id for entrant in division.entrants)]
    numbers = [list(map(int, part.split())) for part in found.groups("")[2:]]
    if max(chain(*numbers)) >= len(ids):
        return None
    seeds, tied, third = ([ids[number] for number in part] for part in numbers)
    ties = tuple(zip(tied[::2], tied[1::2], strict=True))
    for_third = (third[0], third[1]) if third else None
    return Stage(tuple(filter(None, seeds)), ties, int(found[1]), int(found[2]), for_third)


def _fits(stage: Stage, round_: Round) -> bool:
    """Return whether a knockout can reach this stage, and none of its players meets one from another tie."""
    ties = list(map(set, stage.all_ties))
    games = (set(match.entrants) for match in round_.matches if stage.players.issuperset(match.entrants))
    return stage.games <= MAX_ROUNDS and stage.can_be_in_round(round_.number) and all(each in ties for each in games)
