"""A plan's spread caps as a list of their own, which is how tsh and a director give them."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.tournament.settings import RoundPlan


def with_caps(plan: Sequence[RoundPlan], caps: Sequence[int | None]) -> tuple[RoundPlan, ...]:
    """Return a plan with a cap for each round in turn. As in tsh, the last of them holds for all later rounds."""
    return tuple(
        replace(each, cap=caps[min(index, len(caps) - 1)] if caps else None) for index, each in enumerate(plan)
    )


def listed_caps(plan: Sequence[RoundPlan]) -> tuple[int | None, ...]:
    """Return the shortest list from which `with_caps` gives a plan's caps."""
    caps = [each.cap for each in plan]
    while caps and caps[-1] == (caps[-2] if len(caps) > 1 else None):
        caps.pop()
    return tuple(caps)
