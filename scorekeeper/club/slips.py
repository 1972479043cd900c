"""A result that is typed as final scores: the slip, and the versions that the result has had since."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from scorekeeper.club.people import PlayerDirectory
from scorekeeper.club.results import ClubResult, PlayerScore, ResultState, ScoreDetails, details_of, finishing_places
from scorekeeper.core.errors import MalformedError, RuleError

EARLIEST_DAY = "1900-01-01"


def check_day_played(date: str, today: str) -> None:
    if date < EARLIEST_DAY:
        raise MalformedError("That date is too long ago. Check its year.", field="date")
    if date > today:
        raise RuleError("future-date", "That date is in the future. Give the day of the game.", field="date")


@dataclass(frozen=True)
class ClubSlip:
    """A game by its final scores, as someone typed it. The form or the API has checked the shape of each value."""

    date: str
    names: tuple[str, ...]
    scores: tuple[int, ...]
    state: ResultState = "counts"
    details: tuple[ScoreDetails, ...] = ()  # One for each player, or none at all. `scores` include the handicaps.

    @property
    def name_fields(self) -> list[str]:
        """The field that an error about each name points to."""
        return [f"players.{seat}" for seat in range(len(self.names))]

    def check(self, today: str) -> None:
        for name, field in zip(self.names, self.name_fields, strict=True):
            if not name.strip():
                raise RuleError("bad-setup", "Each score needs a name.", field=field)
        if not 2 <= len(self.names) <= 4:
            raise RuleError("bad-setup", "A result has two to four players.", field="players")
        check_day_played(self.date, today)

    def player_scores(self, profiles: Sequence[str]) -> tuple[PlayerScore, ...]:
        details = self.details or [ScoreDetails()] * len(self.names)
        seats = zip(profiles, self.names, self.scores, finishing_places(self.scores), details, strict=True)
        return tuple(
            PlayerScore(profile, name.strip(), score, place, own.plays, own.handicap, own.bingos)
            for profile, name, score, place, own in seats
        )

    def corrected_scores(self, profiles: Sequence[str], before: Sequence[PlayerScore]) -> tuple[PlayerScore, ...]:
        """Do as `player_scores` does, but keep what a slip cannot say, where the correction does not touch it.

        An imported result may know that its leader resigned, or that a best word was a bingo.
        """
        scores = self.player_scores(profiles)
        if self.scores != tuple(old.score for old in before):
            return scores
        return tuple(
            new._replace(place=old.place, plays=old.plays if new.details.plays == old.details.plays else new.plays)
            for new, old in zip(scores, before, strict=True)
        )

    def find_same(self, that_day: Iterable[ClubResult], directory: PlayerDirectory) -> ClubResult | None:
        """Return the first of the day's results with the slip's people and scores, unless it is taken back."""
        typed = {(directory.find(name), score) for name, score in zip(self.names, self.scores, strict=True)}
        for result in that_day:
            if result.state != "taken-back" and typed == {(directory[own.player], own.score) for own in result.scores}:
                return result
        return None


class ResultVersion(NamedTuple):
    """A typed result as someone left it, stored as an array in this order."""

    time: str
    role: str
    link_id: str | None
    state: ResultState
    date: str
    names: list[str]
    scores: list[int]
    details: tuple[ScoreDetails, ...] = ()  # One for each player, or none at all.

    def came_from(self, slip: ClubSlip) -> bool:
        typed = slip.player_scores(slip.names)
        same_players = self.names == [each.name for each in typed] and self.details == details_of(typed)
        return same_players and self.scores == list(slip.scores) and self.date == slip.date and self.state == slip.state


class ResultHistory(NamedTuple):
    result: ClubResult
    versions: list[ResultVersion]  # From the first to the one in force. The result of a recorded game has none.
    imported_from: str | None = None  # The name of the file that brought it, if one did.

    def may_change(self, role: str, today: str) -> bool:
        """Say whether a role may change it. The director always may, and a scorer on the day that it was typed."""
        if not self.versions:
            return False
        if self.imported_from is not None:
            return role == "director"
        typed_on = datetime.fromisoformat(self.versions[0].time).astimezone().date().isoformat()
        return role == "director" or (role == "scorer" and typed_on == today)

    @property
    def state_to_put_back(self) -> ResultState:
        return next((each.state for each in reversed(self.versions) if each.state != "taken-back"), "counts")
