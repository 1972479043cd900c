"""The log's sentence for rounds without a game that were counted all at once."""

from collections import Counter

from scorekeeper.core.phrases import counted, joined
from scorekeeper.tournament.commands.missed_rounds import CountMissedRounds


def missed_rounds_sentence(command: CountMissedRounds) -> str:
    kinds = Counter(each.kind for each in command.missed for _ in each.rounds)
    return f"Counted rounds without a game as {joined(counted(times, kind) for kind, times in kinds.items())}."
