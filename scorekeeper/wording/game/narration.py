"""A game in words: its lines and its result, the same on screen and on paper."""

import math
from collections.abc import Sequence

from scorekeeper.core.phrases import counted, joined, the_list
from scorekeeper.game.actions import (
    Action,
    Adjust,
    Challenge,
    Correct,
    Entry,
    Exchange,
    Finish,
    Overtime,
    Pass,
    Play,
    Points,
    Reopen,
    Resign,
    Star,
    TilesLeft,
)
from scorekeeper.game.engine.lines import ChallengeLine, LostTurn, PlayLine, ScoreLine
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def time_left(seconds: float) -> str:
    """A clock's face: `24:07`, or `−1:30` once over."""
    whole = math.ceil(seconds)
    return ("−" if whole < 0 else "") + minutes_and_seconds(abs(whole))


def label(line: ScoreLine) -> str:
    """What a line is, in a few words and without its seat: `8F HORN`, `Exchanged 3`."""
    if isinstance(line, PlayLine) and line.scored:
        return f"{line.scored.main.at} {line.scored.main.text}"
    if isinstance(line, ChallengeLine) and line.action.verdict:
        return "Challenge: play stands" if line.stands else "Challenge: play withdrawn"
    return "Lost turn" if isinstance(line.action, LostTurn) else action_label(line.action)


def action_label(action: Action) -> str:
    """An action as it was typed, in a few words."""
    match action:
        case Play():
            return f"{action.at.upper()} {action.word}"
        case Points():
            return plain_word(action.word or "") or "Play"
        case Exchange():
            return f"Exchanged {action.count}"
        case Overtime():
            return f"Overtime {minutes_and_seconds(action.seconds)}"
        case Star():
            return "Star: extra turn" if action.extra_turn else "Star"
        case Adjust():
            kinds = {"challenge": "Challenge bonus", "time": "Time penalty", "rack": "Unplayed tiles"}
            return kinds.get(action.kind or "", "Adjustment")
    labels = {Pass: "Passed", Resign: "Resigned", TilesLeft: "Tiles recounted", Finish: "Game finished"}
    return labels.get(type(action), "Challenge")


def remarks(setup: Setup, line: ScoreLine) -> list[str]:
    """What more there is to say about a line, in whole sentences. It never says which challenged word failed."""
    said = []
    if isinstance(line, PlayLine):
        said += _play_remarks(setup, line)
    elif isinstance(line, ChallengeLine):
        said.append(_challenge_remark(setup, line))
    elif isinstance(line.action, TilesLeft):
        racks = ", ".join(f"{setup.name(seat)} {count}" for seat, count in enumerate(line.action.racks))
        said.append(f"Tiles on the table: pouch {line.action.pouch}, {racks}.")
    elif isinstance(line.action, Adjust) and line.action.tiles:
        said.append(" ".join(filter(None, [f"Holding {line.action.tiles}.", line.action.note])))
    elif isinstance(line.action, Adjust | Star | Resign) and line.action.note:
        said.append(line.action.note)
    if line.doubt:
        # A doubt ends with a question for the scorekeeper, who has since answered it.
        fact = line.doubt.rpartition(". ")[0] + "." if line.doubt.endswith("?") else line.doubt
        said.append(f"Confirmed by the scorekeeper. {fact}")
    return said


def _play_remarks(setup: Setup, line: PlayLine) -> list[str]:
    said, play = [], line.action
    if isinstance(play, Play) and line.scored and play.announced not in (None, line.scored.score):
        stands = "The announced" if setup.rules.counts == "announced" else "The computed"
        said.append(f"Announced as {play.announced}, computed as {line.scored.score}. {stands} score stands.")
    if isinstance(play, Points) and play.power_blank:
        said.append("Played with the 3-point blank.")
    if play.ruling == "valid" and setup.rules.challenge == "void":
        said.append("Allowed by the table, whatever the word list says.")
    return said


def _challenge_remark(setup: Setup, line: ChallengeLine) -> str:
    challenger, player = setup.name(line.action.by), setup.name(line.player)
    words = joined(map(plain_word, line.on_board)) or "the play"
    if line.action.verdict is None:
        return f"{challenger} challenges {words}, which is still to be judged."
    judge = the_list(setup.word_list) if line.by_word_list and setup.word_list else "the table's ruling"
    if line.kept:
        judge += ", kept from before a correction"
    if not line.stands:
        effect = f"{player}'s play is withdrawn."
    elif line.points:
        effect = f"{setup.name(line.seat)} {'gains' if line.points > 0 else 'loses'} {abs(line.points)}."
    elif line.costs_turn:
        effect = f"{challenger} loses a turn."
    else:
        effect = "There is no penalty."
    return f"{challenger} challenged {words}: {'' if line.stands else 'not '}acceptable, by {judge}. {effect}"


def correction_notes(game: Game) -> list[tuple[int, str]]:
    """The corrections still in effect and every reopening, each with the `seq` of its entry."""
    entries, said = game.journal.entries, []
    for edit in game.journal.done:
        correct = entries[edit.seq - 1]
        if isinstance(correct, Correct) and (edit.before or not correct.charges_overtime):
            old, new = _differences(edit.before[: correct.stop - correct.start], correct.replacement)
            change = f"{old} became {new}" if old and new else f"{new} was inserted" if new else f"{old} was removed"
            said.append((edit.seq, f"Corrected: {change}." if old or new else "Corrected: nothing changed."))
    for seq, entry in enumerate(entries, 1):
        if isinstance(entry, Reopen):
            said.append((seq, f"Reopened after signing: {entry.note}" if entry.note else "Reopened after signing."))
    return sorted(said)


def _differences(old: Sequence[Action], new: Sequence[Action]) -> tuple[str, str]:
    """Both sides of a correction in words, without the turns between its changes that it left as they were."""
    before, after = list(map(_with_points, old)), list(map(_with_points, new))
    if len(before) == len(after) > 1:
        differing = [index for index in range(len(before)) if before[index] != after[index]]
        before, after = [before[index] for index in differing], [after[index] for index in differing]
    return joined(before), joined(after)


def entry_label(setup: Setup, entry: Entry) -> str:
    """An entry of the journal as it was sent, for the game's history."""
    if isinstance(entry, Correct) and entry.charges_overtime:
        return "; ".join(entry_label(setup, action) for action in entry.replacement)
    if isinstance(entry, Correct):
        new, span = joined(map(_with_points, entry.replacement)), entry.stop - entry.start
        if not span:
            return f"Correction: {new or 'nothing'} inserted as line {entry.start + 1}"
        lines = f"line {entry.stop}" if span == 1 else f"lines {entry.start + 1} to {entry.stop}"
        return f"Correction: {lines} replaced by {new}" if new else f"Correction: {lines} removed"
    if not isinstance(entry, Action):
        return type(entry).__name__ + (f": {entry.note}" if isinstance(entry, Reopen) and entry.note else "")
    seat = entry.by if isinstance(entry, Challenge) else getattr(entry, "seat", None)
    return ("" if seat is None else f"{setup.name(seat)}: ") + _with_points(entry)[1:-1]


def _with_points(action: Action) -> str:
    said = action_label(action)
    if isinstance(action, Points | Adjust):
        said += f" {action.points}"
    elif isinstance(action, Play) and action.announced is not None:
        said += f" called {action.announced}"
    elif isinstance(action, Finish) and action.racks:
        said += f" with {counted(len(action.racks), 'rack')}: {' / '.join(rack or 'none' for rack in action.racks)}"
    elif verdict := getattr(action, "verdict", None):
        said += " (play stands)" if verdict == "valid" else " (play withdrawn)"
    return f"“{said}”"
