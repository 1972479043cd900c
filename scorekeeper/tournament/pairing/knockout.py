"""A knockout's round: the ties of its stage. seeding.py says which stage that is."""

from itertools import chain

from scorekeeper.tournament.pairing.pool import Draw, Pool


def knockout(pool: Pool) -> Draw:
    """Return the games of those who are still in. Whoever lacks their opponent has a bye. The rest are `out`."""
    ties = pool.stage.all_ties if pool.stage else ()
    here = [[player for player in tie if player in pool.players] for tie in ties]
    still_in = set(chain(*here))
    return Draw(
        pairs=[(tie[0], tie[1]) for tie in here if len(tie) == 2],
        byes=[tie[0] for tie in here if len(tie) == 1],
        out=[player for player in pool.players if player not in still_in],
    )
