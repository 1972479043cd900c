"""Handicaps in words: who starts with how many points, why, and the result without them."""

from collections.abc import Sequence

from scorekeeper.core.phrases import counted, joined
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup
from scorekeeper.wording.game.results import headline

BEFORE_NAMES = "Whoever has the lower club rating starts with some points."


def points_given(setup: Setup) -> str:
    """Return `Handicap: 6 points for Ann.`, or nothing if the game is level."""
    if not setup.has_handicaps:
        return ""
    first, *others = (seat for seat in setup.seats if seat.handicap)
    given = [f"{counted(first.handicap, 'point')} for {first.name}"]
    given += [f"{seat.handicap} for {seat.name}" for seat in others]
    return f"{'Handicaps' if others else 'Handicap'}: {joined(given)}."


def result_without(game: Game) -> str:
    """Return `Without the handicap, Ben wins 403-400 (+3).`, or nothing if the game is level."""
    if not game.setup.has_handicaps:
        return ""
    level = game.without_handicaps
    opening = "Without the handicaps" if sum(map(bool, game.setup.handicaps)) > 1 else "Without the handicap"
    scores = [f"{game.setup.name(seat)} {score}" for seat, score in enumerate(level.scores)]
    if not game.outcome:
        return f"{opening}: {', '.join(scores)}."
    if not level.outcome:
        return f"{opening}, nobody had reached their target: {', '.join(scores)}."
    others = [score for seat, score in enumerate(scores) if seat not in level.winners]
    the_rest = f" ({', '.join(others)})" if others and len(scores) > 2 else ""
    return f"{opening}, {headline(level)}{the_rest}."


def reasons(setup: Setup, ratings: Sequence[int], gap_for_a_point: int) -> str:
    """Return what each seat of a new game starts with and why, given the seats' ratings."""
    if setup.has_teams:
        return "A game with a team has no handicaps."
    rated = [f"{seat.name} ({rating})" for seat, rating in zip(setup.seats, ratings, strict=True)]
    if not setup.has_handicaps:
        return f"{joined(rated)} are rated so closely that they start level."
    starts = [
        f"{name} starts with {counted(seat.handicap, 'point')}"
        for name, seat in zip(rated, setup.seats, strict=True)
        if seat.handicap
    ]
    gap = "each rating point" if gap_for_a_point == 1 else f"every {gap_for_a_point} rating points"
    limit = ", up to half of the target" if setup.rules.finish_line else ""
    return f"{joined(starts)}: one for {gap} below {rated[ratings.index(max(ratings))]}{limit}."
