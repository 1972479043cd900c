"""The results of club games in words."""

from scorekeeper.club.results import ClubResult, LadderObstacle

LADDER_OBSTACLES: dict[LadderObstacle, str] = {
    "tournament": "A tournament game is not on the ladder.",
    "recount": "A game rebuilt at the desk counts only through the result that its recount is attached to.",
    "handed-in": "The scores that its table handed in stand in place of this game.",
    "teams": "A team game is not on the ladder.",
    "oneself": "A game against oneself is not on the ladder.",
}


def result_summary(result: ClubResult) -> str:
    """Return `Ann 400, Ben 350`."""
    return ", ".join(f"{each.name} {each.score}" for each in result.by_place)
