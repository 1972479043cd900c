"""A knockout in words: its stages, each tie, and how far a player got."""

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import name_and_verb
from scorekeeper.tournament.reports.bracket import KnockoutFinish, Tie, knockout_stages
from scorekeeper.tournament.reports.scorecards import division_scorecards
from scorekeeper.wording.tournament.results import signed_score


def stage_name(ties: int) -> str:
    """Return `the final`, `the semi-finals` or `the last 16`, for a stage of so many ties."""
    return {1: "the final", 2: "the semi-finals", 4: "the quarter-finals"}.get(ties, f"the last {2 * ties}")


def finish_words(finish: KnockoutFinish) -> str:
    """Return `Won the final`, `Lost in the semi-finals` or the like."""
    if finish.for_third:
        return {True: "Won the tie for third", False: "Lost the tie for third", None: "Plays for third"}[finish.won]
    stage = stage_name(finish.ties)
    if finish.won is None:
        return f"In {stage}"
    if finish.passed_over:
        return f"Won in {stage}, by a correction that came too late to go on"
    if finish.ties == 1:
        return f"{'Won' if finish.won else 'Lost'} {stage}"
    return f"Through to {stage_name(finish.ties // 2)}" if finish.won else f"Lost in {stage}"


def bracket_lines(event: Event, division_id: int, after: int | None = None) -> list[tuple[str, list[str]]]:
    """Return each stage of a division's knockout so far: its title, and a sentence for each tie."""
    cards = division_scorecards(event, division_id, after)
    lines = []
    for stage in knockout_stages(event.division(division_id), cards, after):
        length = f", over {counted(stage.games, 'game')}" if stage.games > 1 else ""
        title = stage_name(len(stage.ties)).removeprefix("the ").capitalize()
        lines.append((title + length, [_tie_sentence(event, tie) for tie in stage.ties]))
        if stage.for_third:
            lines.append((f"For third place{length}", [_tie_sentence(event, stage.for_third)]))
    return lines


def _tie_sentence(event: Event, tie: Tie) -> str:
    if tie.decided_by == "bye":
        return f"{name_and_verb(event, tie.entrants[0], 'has')} a bye."
    sides = list(zip(map(event.name, tie.entrants), tie.records, strict=True))
    (name, record), (other_name, other) = reversed(sides) if tie.winner == tie.entrants[1] else sides
    wins = f"{half_points(record.wins)}–{half_points(other.wins)}"
    if tie.winner is None:
        return f"{name} v {other_name}" + (f": {wins} so far." if record.won or other.won else ".")
    beat = f"{name} beat {other_name}"
    if not record.games:
        return f"{beat} without a game{', as the higher seed' if tie.decided_by == 'seed' else ''}."
    if tie.decided_by == "seed":
        return f"{beat} as the higher seed, level at {wins} and on spread."
    if tie.decided_by == "spread":
        return f"{beat} on spread, {signed_score(record.spread)} to {signed_score(other.spread)}, level at {wins}."
    return (
        f"{beat} by {record.spread}." if record.games == record.wins == 1 and record.spread > 0 else f"{beat} {wins}."
    )
