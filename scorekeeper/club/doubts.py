"""The questions that a typed result draws, whether it is new, corrected or put back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.club.night import Night, Sitting
from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import LIKELY_SCORES, ClubResult, PlayerScore
from scorekeeper.core.errors import QuestionError
from scorekeeper.core.phrases import counted
from scorekeeper.game.rules import Rules


class ResultDoubt(NamedTuple):
    code: str
    question: str
    same_as: str = ""  # The id of the result that this one seems to repeat, if that is the doubt.


def doubts_about(result: ClubResult, that_day: Iterable[ClubResult], directory: PlayerDirectory) -> list[ResultDoubt]:
    """Return what makes a result look like a second copy of one of the day's others, or like a slip of the finger."""
    scores = result.scores_by_person(directory)
    repeats = [
        ResultDoubt("same-result", "These people already have a result with these scores on that day.", other.id)
        for other in that_day
        if other.state != "taken-back" and other.scores_by_person(directory) == scores
    ]
    return repeats + [ResultDoubt("odd-score", question) for own in result.scores for question in _odd_figures(own)]


def replaced_doubts(result: ClubResult, since: Iterable[ClubResult], directory: PlayerDirectory) -> list[ResultDoubt]:
    """Return a doubt for each result of the same people among those entered `since` this one was taken back."""
    people = result.scores_by_person(directory).keys()
    question = "Since this was taken back, these people have another result on that day: {}. Did they play both?"
    return [
        ResultDoubt("same-result", question.format(" to ".join(str(each.score) for each in other.by_place)), other.id)
        for other in since
        if other.state != "taken-back" and other.scores_by_person(directory).keys() == people
    ]


def table_with_tablet(night: Night | None, names: Iterable[str]) -> Sitting | None:
    """Return the table at which just these people are still scoring a game on a tablet."""
    if night is None:
        return None
    people = {night.directory.find(name) for name in names}
    return next((table for table in night.playing if table.game_id and set(table.people) == people), None)


def tablet_doubts(night: Night | None, names: Iterable[str]) -> list[ResultDoubt]:
    """Return the doubt about scores that name no table, though they may be those of a game that a tablet has too."""
    if table := table_with_tablet(night, names):
        fact = f"These people have a game on a tablet at table {table.number}."
        return [ResultDoubt("same-result", f"{fact} Are these its final scores, or those of another game?")]
    return []


def _odd_figures(own: PlayerScore) -> Iterator[str]:
    if own.own_score not in LIKELY_SCORES:
        with_handicap = f", with a handicap of {own.handicap:,}" if own.handicap else ""
        yield f"Did {own.name} really score {own.score:,}{with_handicap}?"
        return
    if own.details.best_word_points > own.own_score:
        yield f"Did {own.name} really score {own.details.best_word_points:,} in one play, but {own.score} in the game?"
    if own.bingos and own.bingos * Rules().bingo_bonus > own.own_score:
        yield f"Did {own.name} really play {counted(own.bingos, 'bingo')}, but score {own.score}?"


def ask_about(doubts: Sequence[ResultDoubt]) -> None:
    """Raise all the questions as one, since one answer settles them all."""
    if doubts:
        raise QuestionError(doubts[0].code, " ".join(dict.fromkeys(doubt.question for doubt in doubts)))
