"""What is said of the rounds without a game in an imported file."""

from collections import Counter

from scorekeeper.core.phrases import counted, joined
from scorekeeper.tournament.commands.missed_rounds import CountMissedRounds
from scorekeeper.tournament.event import Event


def tou_absence_notes(event: Event) -> list[str]:
    """Return what a director should know of an event from a TOU file, if anyone missed a round of it."""
    missed = sum(len(round_.sit_outs) for division in event.divisions for round_ in division.rounds)
    note = (
        f"A TOU file does not tell a bye from a forfeit, so each ({counted(missed, 'case')}) was read as an absence: "
        "no win, no loss and no spread. Taking the tournament over settles what they were, and who has withdrawn."
    )
    return [note] if missed else []


def missed_rounds_sentence(command: CountMissedRounds) -> str:
    kinds = Counter(each.kind for each in command.missed for _ in each.rounds)
    return f"Counted rounds without a game as {joined(counted(times, kind) for kind, times in kinds.items())}."
