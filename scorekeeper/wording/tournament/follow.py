"""What a player's own page tells them: where they play now or why they do not, and how they stand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.core.names import name_key
from scorekeeper.tournament.event import Division, Entrant, Event
from scorekeeper.tournament.reports.scorecards import ScorecardLine, Scorecards, division_scorecards
from scorekeeper.tournament.reports.standings import Standing
from scorekeeper.tournament.reports.teams import TeamStanding
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.tournament.explained import ExplainedStandings, explained_standings
from scorekeeper.wording.tournament.knockout import stage_name
from scorekeeper.wording.tournament.labels import NO_GAME_NAMES, PLAY_OFF
from scorekeeper.wording.tournament.pairings import PairingNote, pairing_notes
from scorekeeper.wording.tournament.prizes import Award, division_awards
from scorekeeper.wording.tournament.results import outcome, scores, signed_score

_COUNTS_AS = {"bye": "a win", "walkover": "a win", "forfeit": "a loss"}


@dataclass(frozen=True)
class PlayerNews:
    """One thing for a player to know, such as `Round 4`, `Table 12`, an opponent and `You start.`"""

    occasion: str
    headline: str
    sentences: tuple[str, ...] = ()
    opponent: Entrant | None = None
    to_play: bool = False


@dataclass(frozen=True)
class FollowedDivision:
    """All that the pages of a division's players are made from, so that it is worked out once for them all."""

    event: Event
    division: Division
    cards: Scorecards
    standings: ExplainedStandings
    awards: Sequence[Award]
    notes: Mapping[int, Sequence[PairingNote]]  # By round, for the latest and any that is still being played.

    @cached_property
    def rows(self) -> Mapping[int, Standing]:
        """Each player's standing, by their id."""
        return {row.entrant.id: row for row in self.standings.rows}

    def team_of(self, entrant: Entrant) -> TeamStanding | None:
        key = name_key(entrant.team)
        return next((team for team in self.standings.teams if name_key(team.name) == key), None)

    def awards_of(self, entrant: Entrant) -> list[Award]:
        """Return a player's own prizes, and those of their team."""
        team = self.team_of(entrant)
        own = [award for award in self.awards if award.entrant and award.entrant.id == entrant.id]
        return own + [award for award in self.awards if team and not award.entrant and award.winner == team.name]


def followed_division(event: Event, division: Division) -> FollowedDivision:
    current = [each for each in division.published if each.missing or each.number == len(division.published)]
    return FollowedDivision(
        event=event,
        division=division,
        cards=division_scorecards(event, division.id),
        standings=explained_standings(event, division),
        awards=division_awards(event, division.id),
        notes={each.number: pairing_notes(event, division, each) for each in current},
    )


def player_news(followed: FollowedDivision, entrant: Entrant) -> list[PlayerNews]:
    """Return every game that a player has still to play, in order. With none, return what happened last."""
    event, division, card = followed.event, followed.division, followed.cards[entrant.id]
    playoffs = [match for match in division.playoffs if entrant.id in match.entrants]
    to_play = [
        _game_to_play(event, entrant, line.match, _occasion(division, entrant, line), _notes(followed, entrant, line))
        for line in card
        if line.match and not line.match.result
    ]
    to_play += [_game_to_play(event, entrant, match, PLAY_OFF) for match in playoffs if not match.result]
    latest = card[-1] if card and card[-1].round == len(division.published) else None
    if to_play and (latest is None or latest.match or division.finished):
        return to_play
    return [*to_play, _without_a_game(followed, entrant, latest, playoffs)]


def _occasion(division: Division, entrant: Entrant, line: ScorecardLine) -> str:
    """Return `Round 4`, or in a knockout `Round 4, the final`."""
    stage = division.published[line.round - 1].stage
    if stage is None or entrant.id not in stage.players:
        return f"Round {line.round}"
    name = "for third place" if entrant.id in (stage.for_third or ()) else stage_name(len(stage.ties))
    return f"Round {line.round}, {name}" + (f", game {stage.game} of {stage.games}" if stage.games > 1 else "")


def _game_to_play(event: Event, entrant: Entrant, match: Match, occasion: str, notes: Sequence[str] = ()) -> PlayerNews:
    if match.starter is None:
        start = "Draw tiles to see who starts."
    else:
        start = "You start." if match.starter == entrant.id else "Your opponent starts."
    headline = f"Table {match.table}" if match.table else "No set table"
    return PlayerNews(occasion, headline, (start, *notes), event.entrant(match.opponent(entrant.id)), to_play=True)


def _without_a_game(
    followed: FollowedDivision, entrant: Entrant, latest: ScorecardLine | None, playoffs: Sequence[Match]
) -> PlayerNews:
    event, division = followed.event, followed.division
    if entrant.status == "withdrawn":
        return PlayerNews("", "You have withdrawn", ("Your games so far stand. To come back, see the director.",))
    if entrant.status == "entered":
        return PlayerNews("", "You are not checked in", ("See the director, or you will not be paired.",))
    if latest is None:
        advice = "See the director." if division.published else "Your table will be here as soon as it is known."
        return PlayerNews(f"Round {len(division.published) or 1}", "Not paired yet", (advice,))
    if playoffs and playoffs[-1].result and division.finished:
        return _playoff_result(event, entrant, playoffs[-1])
    sentences = [
        _what_it_counts_for(latest),
        *_notes(followed, entrant, latest),
        _what_is_next(division, latest),
    ]
    opponent = event.entrant(latest.opponent) if latest.opponent else None
    headline = outcome(latest) or NO_GAME_NAMES["bye"]  # An imported bye may be waiting for its score.
    return PlayerNews(_occasion(division, entrant, latest), headline, tuple(filter(None, sentences)), opponent)


def _playoff_result(event: Event, entrant: Entrant, match: Match) -> PlayerNews:
    assert match.result is not None
    if match.result.scores is None:
        headline = NO_GAME_NAMES["forfeit" if entrant.id in match.result.forfeited else "walkover"]
    else:
        side = match.entrants.index(entrant.id)
        verdict = {entrant.id: "Won", None: "Tied"}.get(match.winner, "Lost")
        headline = f"{verdict} {scores(match.result.scores[side], match.result.scores[1 - side])}"
    return PlayerNews(PLAY_OFF, headline, ("It changes no rank.",), event.entrant(match.opponent(entrant.id)))


def _notes(followed: FollowedDivision, entrant: Entrant, line: ScorecardLine) -> list[str]:
    """Return why the player has this opponent or the bye, if that is unusual. A game that is over needs no reason."""
    if line.match and line.match.result:
        return ["The result is disputed, and counts meanwhile."] if line.match.dispute else []
    return [note.message for note in followed.notes[line.round] if entrant.id in note.entrants]


def _what_it_counts_for(line: ScorecardLine) -> str:
    if line.kind not in _COUNTS_AS:
        return ""
    return f"It counts as {_COUNTS_AS[line.kind]}, with a spread of {signed_score(line.game_spread)}."


def _what_is_next(division: Division, line: ScorecardLine) -> str:
    if line.kind == "out":
        return "You have no game in this round."
    if line.round < len(division.plan):
        return f"Round {line.round + 1} will be here as soon as it is paired."
    return "That was the last round."
