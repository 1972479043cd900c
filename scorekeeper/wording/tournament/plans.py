"""A division's plan of rounds in a few words."""

from collections.abc import Sequence

from scorekeeper.tournament.phrases import sentence
from scorekeeper.tournament.plans.shape import runs_of
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.results import rounds_named


def plan_summary(plan: Sequence[RoundPlan]) -> str:
    """Return `Rounds 1 to 3: Quads. Round 4: King of the hill.`, with a sentence for each run of one system."""
    sentences = []
    for run in runs_of(plan):
        sentences.append(sentence(f"{rounds_named(run[0], run[-1])}: {plan[run[0] - 1].pairing.label}"))
    return " ".join(sentences) or "No round is planned yet."
