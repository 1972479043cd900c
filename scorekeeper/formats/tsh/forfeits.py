"""Who forfeited to whom, which team standings need. tsh has only a bye for each player, so this is in a comment:

    #scorekeeper forfeits{'A'} = [3, 7, 12, 5, 1, 4]

Each three figures are a round, and the numbers of its two players in the division's file.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.formats.tsh.config import TshConfig, option_line
from scorekeeper.tournament.commands.base import with_round, without_players
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.rounds import Match, MatchResult, Round, SitOut

_OPTION = "forfeits"


def forfeit_lines(division: Division, short_name: str) -> Iterator[str]:
    figures: list[int] = []
    for round_ in division.published:
        for match in round_.matches:
            if match.forfeited:
                figures += [round_.number, *(division.numbers[each] for each in match.entrants)]
    if figures and any(entrant.team for entrant in division.entrants):
        yield option_line(_OPTION, figures, short_name.upper(), ours=True)


def with_forfeits(event: Event, division: Division, config: TshConfig, short_name: str) -> Event:
    """Return the event with its forfeits as matches again. One that has been changed in tsh stays as tsh has it."""
    option = config.options.get((_OPTION, short_name.upper()))
    figures = iter(option.values or () if option else ())
    ids = {str(number): entrant for entrant, number in division.numbers.items()}
    for number, one, other in zip(figures, figures, figures, strict=False):
        round_ = next((each for each in event.division(division.id).published if str(each.number) == number), None)
        if round_ and one != other and one in ids and other in ids:
            with suppress(RuleError):  # The two are not in one tie of a knockout.
                event = _with_forfeit(event, division, round_, (ids[one], ids[other]))
    return event


def _with_forfeit(event: Event, division: Division, round_: Round, entrants: tuple[int, int]) -> Event:
    """Make a match of two rounds without a game, if they count for just what a forfeit does."""
    places = [round_.places.get(each) for each in entrants]
    usual = [
        each for each in places if isinstance(each, SitOut) and each.spread == event.settings.spread_for(each.kind)
    ]
    if sorted(each.kind for each in usual) not in (["bye", "forfeit"], ["forfeit", "forfeit"]):
        return event
    result = MatchResult("file", forfeited=tuple(sorted(each.entrant for each in usual if each.kind == "forfeit")))
    rest = without_players(event, round_, *entrants)
    return with_round(event, division, replace(rest, matches=(*rest.matches, Match(0, entrants, slip=result))))
