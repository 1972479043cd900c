"""What a tournament table does when a player has drawn too many tiles. It changes no score."""

from scorekeeper.game.phrases import counted


def overdraw_steps(extra: int, due: int, *, mixed: bool) -> list[str]:
    """The steps for `extra` tiles too many when `due` were owed. `mixed`: a new tile has joined the rack."""
    shown = extra + (1 if due == 1 and not mixed else 2)
    pool = "all of the player's tiles" if mixed else f"only the {counted(due + extra, 'new tile')}"
    return [
        "Stop the clock.",
        f"Lay {pool} face down.",
        f"The opponent turns up {shown} of them.",
        f"The opponent puts {extra} of those back in the pouch, and the player keeps the rest. No score changes.",
    ]
