"""Who wins which prize."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.fields import PrizeKind
from scorekeeper.tournament.phrases import listed
from scorekeeper.tournament.reports.prizes import contest_of, count_bingos, division_high_words, is_eligible
from scorekeeper.tournament.reports.ratings import excess_wins
from scorekeeper.tournament.reports.scorecards import ScorecardLine, division_scorecards, games_played
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.settings import Prize
from scorekeeper.wording.tournament.labels import PRIZE_NAMES

# How well someone did, higher being better, and the same in words.
Feat = tuple[float, str]


@dataclass(frozen=True)
class Award:
    """What one player wins. Players who are level share the prizes of the places that they fill; `value` is a share."""

    entrant: Entrant
    title: str
    value: float
    detail: str
    shared: bool
    prizes: tuple[Prize, ...]


def division_awards(event: Event, division: int) -> list[Award]:
    """The winners on the results so far, in the order of the division's prizes."""
    group = event.division(division)
    series: dict[tuple[object, ...], list[Prize]] = defaultdict(list)
    for prize in group.prizes:
        series[contest_of(prize)].append(prize)
    cards = {entrant: games_played(card) for entrant, card in division_scorecards(event, division).items()}
    feats = {kind: _feats(event, group, cards, kind) for kind in {prize.kind for prize in group.prizes}}
    fields = {
        key: {
            each.id: feats[first.kind][each.id]
            for each in group.entrants
            if each.id in feats[first.kind] and is_eligible(first, each)
        }
        for key, (first, *_) in series.items()
    }
    while True:
        won = [(key, award) for key in series for award in _shared_out(event, series[key], fields[key])]
        lesser = _lesser_awards(won) if event.settings.one_prize_each else []
        if not lesser:
            return [award for _, award in won]
        for key, award in lesser:
            del fields[key][award.entrant.id]


def prize_title(prize: Prize) -> str:
    suffix = "th" if prize.place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(prize.place % 10, "th")
    nth = f"{prize.place}{suffix}"
    if prize.kind in ("place", "class"):
        title = f"{nth} place"
    else:
        title = PRIZE_NAMES[prize.kind] + (f", {nth}" if prize.place > 1 else "")
    title += f" in class {prize.prize_class}" if prize.prize_class else ""
    return prize.name or title + (f" under {prize.below}" if prize.below else "")


def _lesser_awards(won: Sequence[tuple[tuple[object, ...], Award]]) -> list[tuple[tuple[object, ...], Award]]:
    """All but the best award of one player who has several: of such players, the one with the most valuable."""
    held = defaultdict(list)
    for key, award in sorted(won, key=lambda each: -each[1].value):
        held[award.entrant.id].append((key, award))
    return next((several[1:] for several in held.values() if len(several) > 1), [])


def _shared_out(event: Event, prizes: Sequence[Prize], field: Mapping[int, Feat]) -> list[Award]:
    won: list[Award] = []
    ahead = 0
    for _, tied in groupby(sorted(field, key=lambda each: -field[each][0]), key=lambda each: field[each][0]):
        level = list(tied)
        pool = tuple(prize for prize in prizes if ahead < prize.place <= ahead + len(level))
        ahead += len(level)
        if pool:
            title, share = listed(map(prize_title, pool)), sum(prize.value for prize in pool) / len(level)
            won += [Award(event.entrant(each), title, share, field[each][1], len(level) > 1, pool) for each in level]
    return won


def _feats(
    event: Event, division: Division, cards: Mapping[int, list[ScorecardLine]], kind: PrizeKind
) -> dict[int, Feat]:
    """The best that each player did in one kind of contest. Nobody is in one without having played."""
    rating = {entrant.id: entrant.rating for entrant in division.entrants if entrant.rating}
    if kind in ("place", "class"):
        return {
            row.entrant.id: (-row.rank, f"{half_points(row.wins)}-{half_points(row.losses)} {row.spread:+}")
            for row in division_standings(event, division.id)
            if row.games
        }
    if kind == "above-expectation":
        rated = [each for each in rating if any(line.opponent in rating for line in cards[each])]
        above = {each: round(excess_wins(each, cards[each], rating), 9) for each in rated}
        return {each: (wins, f"{wins:+.2f} wins") for each, wins in above.items()}
    if kind == "high-word":
        return {
            high.entrant: (high.points, f"{high.word} for {high.points}")
            for high in reversed(division_high_words(division))
        }
    if kind == "bingos":
        return {each: (count, counted(count, "bingo")) for each in cards if (count := count_bingos(each, cards[each]))}
    feats: dict[int, Feat] = {}
    for entrant, card in cards.items():
        values = [(value, line) for line in card if (value := _game_value(kind, entrant, line, rating)) is not None]
        if values:
            value, line = max(values, key=lambda each: each[0])
            gap = f", rated {value} higher," if kind == "upset" else ""
            against = event.name(line.opponent or entrant)
            feats[entrant] = value, f"{line.score}-{line.against} against {against}{gap} in round {line.round}"
    return feats


def _game_value(kind: PrizeKind, entrant: int, line: ScorecardLine, rating: Mapping[int, int]) -> int | None:
    if kind == "high-game" or (kind == "high-loss" and not line.record.won):
        return line.score
    if kind == "low-win" and not line.record.lost:
        return -line.score
    if kind == "upset" and not line.record.lost and line.opponent and {entrant, line.opponent} <= rating.keys():
        return max(0, rating[line.opponent] - rating[entrant]) or None
    return None
