"""Who forfeited to whom, which team standings need. tsh has only a bye for each player, so this is in a comment:

    #scorekeeper forfeits{'A'} = [3, 7, 12, 5, 1, 4]

Each three figures are a round, and the numbers of its two players in the division's file.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.errors import RuleError
from scorekeeper.core.priority import let_others_run
from scorekeeper.formats.tsh.config import TshConfig, option_line
from scorekeeper.tournament.commands.base import with_round
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.rounds import Match, MatchResult, Round, Stage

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
    by_round = defaultdict(list)
    for number, one, other in zip(figures, figures, figures, strict=False):
        if one != other and one in ids and other in ids:
            by_round[number].append((ids[one], ids[other]))
    for round_ in division.published:
        let_others_run()
        changed = _with_matches(event, round_, by_round[str(round_.number)])
        if changed is not round_:
            with suppress(RuleError):  # The round's other games do not fit its knockout.
                event = with_round(event, division, changed)
    return event


def _with_matches(event: Event, round_: Round, pairs: Iterable[tuple[int, int]]) -> Round:
    """Make a match of each pair's two rounds without a game, if they count for just what a forfeit does."""
    usual = {each.entrant: each.kind for each in round_.sit_outs if each.spread == event.settings.spread_for(each.kind)}
    matches = []
    for pair in pairs:
        kinds = {each: usual.get(each, "") for each in pair}
        if sorted(kinds.values()) in (["bye", "forfeit"], ["forfeit", "forfeit"]) and _may_meet(round_.stage, pair):
            forfeited = tuple(sorted(each for each in pair if usual.pop(each) == "forfeit"))
            matches.append(Match(0, pair, slip=MatchResult("file", forfeited=forfeited)))
    if not matches:
        return round_
    matched = {entrant for match in matches for entrant in match.entrants}
    sit_outs = tuple(each for each in round_.sit_outs if each.entrant not in matched)
    return replace(round_, matches=(*round_.matches, *matches), sit_outs=sit_outs)


def _may_meet(stage: Stage | None, pair: tuple[int, int]) -> bool:
    """Those who are still in a knockout meet only in their own ties."""
    return stage is None or stage.players.isdisjoint(pair) or stage.by_seed(*pair) in stage.all_ties
