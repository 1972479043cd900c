"""A division's plan of rounds in a few words."""

from collections.abc import Sequence
from itertools import groupby

from scorekeeper.tournament.phrases import sentence
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.results import rounds_named


def plan_summary(plan: Sequence[RoundPlan]) -> str:
    """Return `Rounds 1 to 3: Quads. Round 4: King of the hill.`, with a sentence for each run of one system."""
    sentences = []
    for label, run in groupby(range(1, len(plan) + 1), key=lambda number: plan[number - 1].pairing.label):
        numbers = list(run)
        sentences.append(sentence(f"{rounds_named(numbers[0], numbers[-1])}: {label}"))
    return " ".join(sentences) or "No round is planned yet."
