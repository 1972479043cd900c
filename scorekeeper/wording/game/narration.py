"""A game's lines, its journal, its corrections and its clock in words."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.phrases import counted, joined, signed, the_list
from scorekeeper.game import actions
from scorekeeper.game.checks import room
from scorekeeper.game.checks.tile_counts import doubt_sentence
from scorekeeper.game.engine.lines import (
    ChallengeLine,
    LostTurn,
    PlayLine,
    ScoreLine,
    with_totals,
)
from scorekeeper.game.engine.scoring import ScoredPlay
from scorekeeper.game.equipment.tiles import plain_word
from scorekeeper.game.game import Game
from scorekeeper.game.setup import Setup

_FEW_ENTRIES_LEFT = 50
_HYPHEN_FOR_MINUS = re.compile(r"(?<![^ (])-(?=[0-9])")
_FIXED_LABELS = {
    actions.Pass: "Passed",
    actions.Challenge: "Challenge",
    actions.Resign: "Resigned",
    actions.TilesLeft: "Tiles recounted",
    actions.Finish: "Game finished",
    actions.Undo: "Undo",
    actions.Redo: "Redo",
    actions.Sign: "Sign",
    actions.Reopen: "Reopen",
}
_ADJUSTMENTS = {None: "Adjustment", "challenge": "Challenge bonus", "time": "Time penalty", "rack": "Unplayed tiles"}


class CorrectionNote(NamedTuple):
    seq: int  # The number of the entry that corrected or reopened.
    sentence: str


class ListedLine(NamedTuple):
    """One line of a game as the list of turns shows it."""

    position: int | None  # That of its action among those in force. A lost turn has none.
    who: str
    what: str
    points: str  # Empty if the line is no turn and scores nothing.
    total: str
    remarks: str
    withdrawn: bool = False
    scored: ScoredPlay | None = None
    words: tuple[str, ...] = ()  # Those of a play that is still on the board.


def with_minus(figure: int | str) -> str:
    """Return a figure or a result with true minus signs, for the screen. Sheets keep hyphens, which a search finds."""
    text = str(figure)
    return _HYPHEN_FOR_MINUS.sub("−", text) if "-" in text else text


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def time_left(seconds: float) -> str:
    """Return a clock's face: `24:07`, or `−1:30` once over."""
    whole = math.ceil(seconds)
    return ("−" if whole < 0 else "") + minutes_and_seconds(abs(whole))


def room_note(game: Game) -> str:
    """Return what the scorekeeper must know about a game that is full or nearly so. Otherwise return nothing."""
    left = room.entries_left(game.journal)
    if game.outcome or left > _FEW_ENTRIES_LEFT:
        return ""
    if not left:
        return room.FULL
    return f"This game is nearly full: it has room for {counted(left, 'more turn')}. After that it can still be ended."


def listed_lines(game: Game) -> list[ListedLine]:
    """Return a game's lines in words, with the latest first."""
    totalled = with_totals(game.lines, game.setup.handicaps)
    return [_listed(game.setup, line, with_minus(total)) for line, total in totalled][::-1]


def _listed(setup: Setup, line: ScoreLine, total: str) -> ListedLine:
    who = "" if line.seat is None else setup.name(line.seat)
    said = " ".join(remarks(setup, line))
    if isinstance(line, PlayLine):
        words = () if line.withdrawn else line.words
        points = with_minus(line.claimed)
        return ListedLine(line.index, who, label(line), points, total, said, line.withdrawn, line.scored, words)
    position = None if isinstance(line.action, LostTurn) else line.index
    points = with_minus(signed(line.points)) if line.uses_turn or line.points else ""
    return ListedLine(position, who, label(line), points, total, said)


def label(line: ScoreLine) -> str:
    """Return what a line is, in a few words and without its seat: `8F HORN`, `Exchanged 3`."""
    if isinstance(line, PlayLine) and line.scored:
        return f"{line.scored.main.at} {line.scored.main.text}"
    if isinstance(line, ChallengeLine) and line.action.verdict:
        return "Challenge: play stands" if line.stands else "Challenge: play withdrawn"
    return "Lost turn" if isinstance(line.action, LostTurn) else action_label(line.action)


def action_label(action: actions.Action) -> str:
    """Return an action as it was typed, in a few words."""
    match action:
        case actions.Play():
            return f"{action.at.upper()} {action.word}"
        case actions.Points():
            return plain_word(action.word or "") or "Play"
        case actions.Exchange():
            return f"Exchanged {action.count}"
        case actions.Overtime():
            return f"Overtime {minutes_and_seconds(action.seconds)}"
        case actions.Star():
            return "Star: extra turn" if action.extra_turn else "Star"
        case actions.Adjust():
            return _ADJUSTMENTS[action.kind]
    return _FIXED_LABELS[type(action)]


def action_in_full(action: actions.Action) -> str:
    """Return an action's label with its points, its racks or its verdict."""
    brief = action_label(action)
    if isinstance(action, actions.Points | actions.Adjust):
        return f"{brief} {action.points}"
    if isinstance(action, actions.Play) and action.announced is not None:
        return f"{brief} called {action.announced}"
    if isinstance(action, actions.Finish) and action.racks:
        racks = " / ".join(rack or "none" for rack in action.racks)
        return f"{brief} with {counted(len(action.racks), 'rack')}: {racks}"
    if isinstance(action, actions.Challenge) and action.verdict:
        return f"{brief} (play stands)" if action.verdict == "valid" else f"{brief} (play withdrawn)"
    return brief


def entry_label(setup: Setup, entry: actions.Entry) -> str:
    """Return an entry of the journal as it was sent, for the game's history."""
    if isinstance(entry, actions.Correct):
        return _correction_label(setup, entry)
    if isinstance(entry, actions.Reopen) and entry.note:
        return f"Reopen: {entry.note}"
    if not isinstance(entry, actions.Action):
        return _FIXED_LABELS[type(entry)]
    seat = entry.by if isinstance(entry, actions.Challenge) else getattr(entry, "seat", None)
    return action_in_full(entry) if seat is None else f"{setup.name(seat)}: {action_in_full(entry)}"


def _correction_label(setup: Setup, correct: actions.Correct) -> str:
    if correct.charges_overtime:
        return "; ".join(entry_label(setup, action) for action in correct.replacement)
    new = joined(f"“{action_in_full(action)}”" for action in correct.replacement)
    first = correct.start + 1
    if correct.start == correct.stop:
        return f"Correction: {new or 'nothing'} inserted as line {first}"
    lines = f"line {first}" if first == correct.stop else f"lines {first} to {correct.stop}"
    return f"Correction: {lines} replaced by {new}" if new else f"Correction: {lines} removed"


def remarks(setup: Setup, line: ScoreLine) -> list[str]:
    """Return what more there is to say about a line, in whole sentences. None says which challenged word failed."""
    action = line.action
    sentences = []
    if isinstance(line, PlayLine):
        sentences += _play_remarks(setup, line)
    elif isinstance(line, ChallengeLine):
        sentences.append(_challenge_remark(setup, line))
    elif isinstance(action, actions.TilesLeft):
        racks = ", ".join(f"{setup.name(seat)} {count}" for seat, count in enumerate(action.racks))
        sentences.append(f"Tiles on the table: pouch {action.pouch}, {racks}.")
    elif isinstance(action, actions.Adjust) and action.tiles:
        sentences.append(f"Holding {action.tiles}. {action.note}" if action.note else f"Holding {action.tiles}.")
    elif isinstance(action, actions.Adjust | actions.Star | actions.Resign) and action.note:
        sentences.append(action.note)
    if line.doubt:
        sentences.append(f"Confirmed by the scorekeeper. {doubt_sentence(setup, line.doubt)}")
    return sentences


def _play_remarks(setup: Setup, line: PlayLine) -> list[str]:
    play = line.action
    sentences = []
    if isinstance(play, actions.Play) and line.scored and play.announced not in (None, line.scored.score):
        stands = "The announced score stands." if setup.rules.counts == "announced" else "The computed score stands."
        sentences.append(f"Announced as {play.announced}, computed as {line.scored.score}. {stands}")
    if isinstance(play, actions.Points) and play.power_blank:
        sentences.append("Played with the 3-point blank.")
    if play.ruling == "valid" and setup.rules.challenge == "void":
        sentences.append("Allowed by the table, whatever the word list says.")
    return sentences


def _challenge_remark(setup: Setup, line: ChallengeLine) -> str:
    challenger = setup.name(line.action.by)
    words = joined(map(plain_word, line.on_board)) or "the play"
    if line.action.verdict is None:
        return f"{challenger} challenges {words}, which is still to be judged."
    verdict = "acceptable" if line.stands else "not acceptable"
    judge = the_list(setup.word_list) if line.by_word_list and setup.word_list else "the table's ruling"
    if line.kept:
        judge += ", kept from before a correction"
    if not line.stands:
        effect = f"{setup.name(line.player)}'s play is withdrawn."
    elif line.points:
        effect = f"{setup.name(line.seat)} {'gains' if line.points > 0 else 'loses'} {abs(line.points)}."
    elif line.costs_turn:
        effect = f"{challenger} loses a turn."
    else:
        effect = "There is no penalty."
    return f"{challenger} challenged {words}: {verdict}, by {judge}. {effect}"


def correction_notes(game: Game) -> list[CorrectionNote]:
    """Return a note on each correction still in effect and on every reopening, in the order of the journal."""
    notes = []
    for edit in game.journal.done:
        entry = game.journal.entries[edit.seq - 1]
        # The overtime that goes in with a finish is stored as a correction, but corrects nothing.
        if isinstance(entry, actions.Correct) and (edit.before or not entry.charges_overtime):
            replaced = edit.before[: entry.stop - entry.start]
            notes.append(CorrectionNote(edit.seq, _corrected(replaced, entry.replacement)))
    for seq, entry in enumerate(game.journal.entries, 1):
        if isinstance(entry, actions.Reopen):
            sentence = f"Reopened after signing: {entry.note}" if entry.note else "Reopened after signing."
            notes.append(CorrectionNote(seq, sentence))
    return sorted(notes)


def _corrected(old: Sequence[actions.Action], new: Sequence[actions.Action]) -> str:
    before = [f"“{action_in_full(action)}”" for action in old]
    after = [f"“{action_in_full(action)}”" for action in new]
    if len(before) == len(after) > 1:
        # Leave out the turns between the changes, which stayed as they were.
        differing = [index for index in range(len(before)) if before[index] != after[index]]
        before = [before[index] for index in differing]
        after = [after[index] for index in differing]
    if before and after:
        return f"Corrected: {joined(before)} became {joined(after)}."
    if after:
        return f"Corrected: {joined(after)} was inserted."
    return f"Corrected: {joined(before)} was removed." if before else "Corrected: nothing changed."
