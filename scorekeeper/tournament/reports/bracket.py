"""A knockout so far: who won each tie and by what, and how far each player got."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from scorekeeper.core.ranking import WinLoss, total_record
from scorekeeper.tournament.event import Division
from scorekeeper.tournament.reports.scorecards import Scorecards
from scorekeeper.tournament.rounds import EMPTY, Round


class Tie(NamedTuple):
    """Two entrants, the higher seed first, with their records in the tie. It has no `winner` until all is played."""

    entrants: tuple[int, int]
    records: tuple[WinLoss, WinLoss]
    winner: int | None = None
    decided_by: Literal["bye", "wins", "spread", "seed"] | None = None

    @property
    def loser(self) -> int | None:
        return next((each for each in self.entrants if self.winner and each not in (self.winner, EMPTY)), None)


class PlayedStage(NamedTuple):
    ties: list[Tie]
    for_third: Tie | None
    games: int
    first_round: int


class KnockoutFinish(NamedTuple):
    """The last tie that a player reached: in a stage of so many `ties`, or the one `for_third`."""

    ties: int
    won: bool | None  # None while it is undecided.
    for_third: bool = False
    passed_over: bool = False  # The tie was won only by a correction, after the next stage had been paired.

    @property
    def place(self) -> int:
        """The best place that this leaves. Those who share it are told apart by their records."""
        if self.for_third:
            return 4 if self.won is False else 3
        return self.ties + 1 if self.won is False or self.passed_over else 1


def knockout_stages(division: Division, cards: Scorecards, after: int | None = None) -> list[PlayedStage]:
    """Return the stages of the latest knockout up to a round. One that was given up part-way has none."""
    rounds = division.published[:after]
    last_round_of_each: list[Round] = []
    for round_ in rounds:
        if round_.stage:
            follows_on = last_round_of_each and last_round_of_each[-1].number == round_.number - 1
            earlier = last_round_of_each if follows_on else []
            last_round_of_each = [*(earlier if round_.stage.game == 1 else earlier[:-1]), round_]
    stages = [_played(round_, cards) for round_ in last_round_of_each]
    if not stages or rounds[-1].stage or (len(stages[-1].ties) == 1 and stages[-1].ties[0].winner):
        return stages
    return []


def knockout_finishes(stages: Sequence[PlayedStage]) -> dict[int, KnockoutFinish]:
    finishes = {}
    for stage in stages:
        for tie in filter(None, [*stage.ties, stage.for_third]):
            for entrant in filter(None, tie.entrants):
                won = entrant == tie.winner if tie.winner else None
                passed_over = bool(won) and stage is not stages[-1]  # A later tie of theirs replaces this finish.
                finishes[entrant] = KnockoutFinish(len(stage.ties), won, tie is stage.for_third, passed_over)
    return finishes


def _played(last: Round, cards: Scorecards) -> PlayedStage:
    """Return a stage as it stands after the latest of its rounds."""
    stage = last.stage
    assert stage
    numbers = range(last.number - stage.game + 1, last.number + 1)

    def tie(entrants: tuple[int, int]) -> Tie:
        higher, lower = entrants
        lines = [[line for line in cards.get(each, ()) if line.round in numbers] for each in entrants]
        one, other = (total_record(line.record for line in own) for own in lines)
        if lower == EMPTY:
            return Tie(entrants, (one, other), higher, "bye")
        if stage.game < stage.games or any(line.kind == "unplayed" for own in lines for line in own):
            return Tie(entrants, (one, other))
        winner = higher if (one.won, one.margin) >= (other.won, other.margin) else lower
        if one.won != other.won:
            return Tie(entrants, (one, other), winner, "wins")
        return Tie(entrants, (one, other), winner, "seed" if one.margin == other.margin else "spread")

    for_third = tie(stage.for_third) if stage.for_third else None
    return PlayedStage(list(map(tie, stage.ties)), for_third, stage.games, first_round=numbers[0])
