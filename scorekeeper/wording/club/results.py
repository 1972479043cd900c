"""The results of club games in words."""

from scorekeeper.club.results import ClubResult, LadderEffect, LadderObstacle, ScoreDetails
from scorekeeper.club.slips import ResultHistory
from scorekeeper.core.phrases import counted, joined

LADDER_OBSTACLES: dict[LadderObstacle, str] = {
    "tournament": "A tournament game is not on the ladder.",
    "recount": "A game rebuilt at the desk counts only through the result that its recount is attached to.",
    "handed-in": "The scores that its table handed in stand in place of this game.",
    "teams": "A team game is not on the ladder.",
    "oneself": "A game against oneself is not on the ladder.",
}

# Why a past game is not on the ladder, in a few words.
REASONS_OFF_THE_LADDER: dict[LadderEffect, str] = {
    "friendly": "friendly",
    "taken-back": "taken back",
    "tournament": "tournament",
    "recount": "recount without a club result",
    "handed-in": "other scores handed in",
    "teams": "team game",
    "oneself": "against oneself",
    "imported": "from outside the club",
    "set-aside": "set aside",
    "unfinished": "unfinished",
}


def ladder_line(effect: LadderEffect) -> str:
    return "Counts on the ladder" if effect == "counts" else f"Not on the ladder: {REASONS_OFF_THE_LADDER[effect]}"


def overruled_game(handed_in: str) -> str:
    """Return why a recorded game does not count: the scores that its table handed in, or else that it was set aside."""
    if handed_in:
        return f"Handed-in scores stand in place of this game: {handed_in}."
    return "This game does not count. It was set aside at the club night."


def result_summary(result: ClubResult) -> str:
    """Return `Ann 400, Ben 350`."""
    return ", ".join(f"{each.name} {each.score}" for each in result.by_place)


def handicaps_included(result: ClubResult) -> str:
    """Return what follows a result's scores: ` (with a handicap of 40 for Ben)`, or nothing."""
    given = [f"{each.handicap} for {each.name}" for each in result.scores if each.handicap]
    return f" (with a handicap of {joined(given)})" if given else ""


def details_line(details: ScoreDetails) -> str:
    """Return `handicap 40, 2 bingos, best word QUIXOTIC for 131`, with only what is known."""
    best = f"best word {details.best_word}" if details.best_word else "best play"
    parts = [
        details.handicap and f"handicap {details.handicap}",
        details.bingos is not None and counted(details.bingos, "bingo"),
        f"{best} for {details.best_word_points}" if details.best_word_points else details.best_word and best,
    ]
    return ", ".join(str(part) for part in parts if part)


def why_only_the_director(history: ResultHistory) -> str:
    which = "typed on an earlier day" if history.imported_from is None else "imported"
    return f"Only the director can change a result that was {which}."
