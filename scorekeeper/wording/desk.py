"""A recount in words, for the desk's pages and its report."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scorekeeper.core.phrases import counted, joined
from scorekeeper.game.desk.ending import SeatEnding, racks_match_board
from scorekeeper.game.desk.final_board import tiles_off_the_board
from scorekeeper.game.desk.findings import Findings, Mistake, PaperResult, SheetDifference
from scorekeeper.game.desk.recorded import CountedTurn
from scorekeeper.game.desk.solving import PlayChoice, WasItChallenged, WhichPlay
from scorekeeper.game.engine.scoring import ScoredPlay
from scorekeeper.game.equipment.board import Board, square_name
from scorekeeper.game.equipment.tiles import BLANK, TileSet, plain_word, spell
from scorekeeper.game.rebuild import UnexplainedError
from scorekeeper.game.setup import Setup
from scorekeeper.wording.game.narration import label

SHEET_TITLES = ("First sheet", "Second sheet")
NO_MISTAKES = "Every play was counted rightly, and every total added rightly."
NO_DIFFERENCES = "The two sheets agree."
REASON_FOR_THE_LOG = "Recounted from the sheets and the final board"

_MISTAKES = {
    "miscount": "Miscounted",
    "addition": "Wrong addition",
    "either": "Miscounted or wrongly added",
    "ending": "Wrong ending",
}


class FindingRow(NamedTuple):
    """A line of the table of mistakes, or of differences: whose turn it is, what it is about, and two figures."""

    player: str
    turn: str
    what: str
    detail: str
    one: str
    other: str


def turn_name(seated: Setup, index: int) -> str:
    """Return `Ann's turn 7`. Turns are numbered as on paper, down each player's own column."""
    line, seat = divmod(index, len(seated.seats))
    return f"{seated.name(seat)}'s turn {line + 1}"


def play_name(scored: ScoredPlay | None) -> str:
    return f"{scored.main.text} at {scored.main.at}" if scored else "No tiles"


def choice_detail(choice: PlayChoice, written: int) -> str:
    """Return what tells one choice from another: the tiles laid, the other words, and its worth if that is odd."""
    scored = choice.scored
    if scored is None:
        return "A pass, an exchange, or a play that was withdrawn."
    laid = spell(each.tile.letter for each in scored.main.tiles if each.new)
    others = f", which also made {joined(word.text for word in scored.words[1:])}" if scored.words[1:] else ""
    return f"Laid {laid}{others}." + (f" Worth {scored.score}." if scored.score != written else "")


def turn_label(turn: CountedTurn) -> str:
    """Return `8F HORN`. A sheet seldom tells a pass from an exchange or a withdrawn play, so neither does this."""
    return label(turn.play) if turn.play else "No play"


def question_title(seated: Setup, question: WhichPlay | WasItChallenged) -> str:
    name = seated.name(question.turn % len(seated.seats))
    if isinstance(question, WhichPlay):
        return f"Which did {name} play for {question.written}?"
    if question.points < 0:
        return f"Did {name} pay {-question.points} for a challenge?"
    return f"Did {name} get {question.points} for a challenge?"


def unexplained(seated: Setup, error: UnexplainedError) -> str:
    """Return why the papers fit no game. A turn is named as the sheet has it, and not by its place in the game."""
    return error.message if error.turn is None else turn_name(seated, error.turn) + error.after_turn_name


def verdict(findings: Findings) -> str:
    game = findings.game
    if not findings.winner_changes:
        return "The winner does not change." if findings.scores_change else "The result stands."
    now = f"{game.setup.name(game.winners[0])} wins" if len(game.winners) == 1 else "it is a tie"
    if len({result.winners for result in findings.on_paper}) > 1:
        return f"The sheets disagree about the winner: {now}."
    return f"The winner changes: {now}."


def paper_title(result: PaperResult) -> str:
    return "Written" if result.sheet is None else SHEET_TITLES[result.sheet]


def score_line(names: Iterable[str], scores: Iterable[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))


def mistake_rows(findings: Findings) -> list[FindingRow]:
    """Return each mistake with the written figure and the right one."""
    rows = []
    for mistake, sheets in findings.mistakes.items():
        what = _MISTAKES[mistake.kind]
        if findings.has_both_sheets:
            what += ", both sheets" if len(sheets) > 1 else f", {SHEET_TITLES[sheets[0]].lower()}"
        player = findings.game.setup.name(mistake.seat)
        turn = _line_number(findings, mistake.turn)
        rows.append(
            FindingRow(player, turn, what, _working(findings, mistake), str(mistake.written), str(mistake.right))
        )
    return rows


def difference_rows(findings: Findings) -> list[FindingRow]:
    """Return each difference with what the first sheet has and what the second has."""
    return [_difference_row(findings, difference) for difference in findings.differences]


def _difference_row(findings: Findings, difference: SheetDifference) -> FindingRow:
    index = difference.turn
    setup = findings.game.setup
    what = {"score": "Score", "total": "Running total", "word": "Word"}[difference.part]
    detail = turn_label(findings.turns[index]) if index < len(findings.turns) else ""
    figures = (plain_word(str(each)) for each in (difference.first, difference.second))
    return FindingRow(setup.name(index % len(setup.seats)), _line_number(findings, index), what, detail, *figures)


def _line_number(findings: Findings, index: int | None) -> str:
    return "End" if index is None else str(index // len(findings.game.setup.seats) + 1)


def _working(findings: Findings, mistake: Mistake) -> str:
    """Return the sum that gives the right figure."""
    if mistake.sum_of:
        before, points = mistake.sum_of
        purpose = " for unplayed tiles and time" if mistake.kind == "ending" and points else ""
        return f"The sheet's {before} {'−' if points < 0 else '+'} {abs(points)}{purpose}"
    turn = findings.turns[mistake.turn] if mistake.turn is not None and mistake.turn < len(findings.turns) else None
    if turn is None or turn.play is None or turn.play.scored is None:
        return "This turn left no tile on the board"
    scored = turn.play.scored
    parts = [f"{word.text} {word.score}" for word in scored.words] if scored.words[1:] else [scored.main.arithmetic]
    if scored.bonus:
        parts.append(f"{scored.bonus} for the bingo")
    if turn.extra:
        parts.append(f"{turn.extra} for a challenge")
    return f"{label(turn.play)}: {' + '.join(parts)}"


def guess_note(findings: Findings) -> str:
    """Return a sentence about the turns that nobody remembered, or nothing if there are none."""
    if not findings.guessed:
        return ""
    turns = joined(turn_name(findings.game.setup, index) for index in sorted(findings.guessed))
    return f"Nobody remembered {turns}, so the likeliest play was taken. No final score depends on that."


def surplus_notes(tiles: TileSet, board: Board) -> list[str]:
    """Return a sentence for each tile that the board has more often than the set. Usually one of them is a blank."""
    notes = []
    for face, left in tiles_off_the_board(tiles, board).items():
        if left < 0:
            squares = joined(square_name(square) for square, tile in sorted(board.items()) if tile.face == face)
            copies = counted(tiles.counts[face], "blank" if face == BLANK else f"{face} tile")
            question = "Is one a plain tile?" if face == BLANK else "Is one a blank, or another letter?"
            notes.append(f"The set has {copies}, and the board has {tiles.counts[face] - left}: {squares}. {question}")
    return notes


def racks_note(setup: Setup, board: Board, endings: Sequence[SeatEnding]) -> str:
    """Return a warning if the unplayed tiles are not those that the board leaves, or else nothing."""
    if racks_match_board(setup, board, endings):
        return ""
    left = list(tiles_off_the_board(setup.rules.tiles, board).elements())
    held = [face for ending in endings for face in ending.rack]
    given = f"The unplayed tiles are given as {spell(held)}" if held else "No unplayed tiles are counted"
    if not left:
        return f"{given}, but every tile of the set is on the board."
    named = f" ({spell(left)})" if len(left) <= len(endings) * setup.rules.rack_size else ""
    return f"{given}, but the board lacks {counted(len(left), 'tile')} of the set{named}."
