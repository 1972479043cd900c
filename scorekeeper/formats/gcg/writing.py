"""Writing a game as GCG for other programs, and saying what it loses on the way."""

import re
from collections.abc import Iterator

from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.formats.gcg import notation, other_programs
from scorekeeper.formats.gcg.reading import LENIENT, read_gcg
from scorekeeper.formats.gcg.transcript import GcgRow, Transcript
from scorekeeper.game.actions import Points, TilesLeft
from scorekeeper.game.engine.lines import ChallengeLine, PlayLine
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.game import Game, GameRecord
from scorekeeper.game.recount import leaders
from scorekeeper.game.rules import PLAY_OPTIONS, Rules
from scorekeeper.wording.game.results import explanation, headline


def write_gcg(record: GameRecord, *, for_quackle: bool = False) -> bytes:
    """Return the game as GCG. The file is read back first, so that one with other scores is never handed out.

    The form `for_quackle` differs on purpose: it has the doubled ending, and no rack penalty.
    """
    game = other_programs.with_doubled_ending(record.game) if for_quackle else record.game
    if obstacle := _obstacle(game):
        raise _not_expressible(obstacle)
    nicknames = _nicknames(game)
    rows = Transcript(game).rows
    expected = list(game.scores)
    if for_quackle:
        for row in rows:
            if row.kind == "penalty":
                expected[row.seat] -= row.points
        rows = other_programs.without_penalties(rows)
    if rows and game.scores != record.game.scores:
        result = f"The ending is doubled here. As it was counted at the table: {headline(record.game)}."
        rows[-1] = rows[-1].with_notes(result)
    if rows and game.outcome and not game.outcome.racks_counted:
        rows[-1] = rows[-1].with_notes(f"{headline(game)}. {' '.join(explanation(game))}")
    text = "".join(f"{line}\n" for line in (*_pragma_lines(record, nicknames), *_event_lines(rows, nicknames)))
    try:
        scores = read_gcg(text).scores
    except FileError as error:
        raise _not_expressible(f"This game would not be read back from GCG. {error.cause}") from None
    if list(scores) != expected:
        raise _not_expressible("This game would have other scores as GCG.")
    return text.encode()


def gcg_losses(record: GameRecord) -> list[str]:
    """Return sentences that say what this game would lose as GCG, or why it cannot be written."""
    game = record.game
    if obstacle := _obstacle(game):
        return [obstacle]
    transcript = Transcript(game)
    house_options = ", ".join(_house_options(game.setup.rules))
    edited = game.journal.entries != game.actions
    unknown_list = game.setup.word_list and not notation.lexicon_tiles(game.setup.word_list)
    challenged = any(isinstance(line, ChallengeLine) and line.stands for line in game.lines)
    plays = [line for line in game.lines if isinstance(line, PlayLine) and not line.withdrawn]
    adjusted = any(extra.points and extra.note is not None for extra in transcript.extras)
    overruled = any(isinstance(line.action, TilesLeft) or (line.doubt and line.seat is not None) for line in game.lines)
    no_ending = game.outcome and not transcript.rack_rows
    winner_hidden = game.outcome and game.outcome.winners != leaders(game.scores)
    losses = {  # Each sentence, with whether it applies to this game.
        "The rules are not written: a reader cannot tell what a challenge costs or what ends the game.": True,
        "Who entered each turn, and when, is left out.": record.stamps,
        "Corrections, undone entries and signatures are left out; only the turns in force are written.": edited,
        "The word list is not named, since other programs would not know it.": unknown_list,
        "A team becomes one player with a joint name.": any(len(seat.names) > 1 for seat in game.setup.seats),
        f"Other programs will not know of {house_options}, and may refuse or rescore plays.": house_options,
        "A challenge of a good play is only a note, with a bonus or a pass where it cost something.": challenged,
        "A play is written at its worth. Where another score was announced and stands, the difference follows "
        "as an adjustment.": any(line.scored and line.points != line.scored.score for line in plays),
        "Adjustments and other points that GCG has no line for come after the last turn, as challenge bonuses and "
        "time penalties with a note. The final scores are right; running totals may differ from the sheet.": adjusted,
        "GCG has no handicaps, so a handicap is such an adjustment. Read back, the game has the same scores, but no "
        "result without the handicap.": game.setup.has_handicaps,
        "Where no rack was entered, unplayed tiles stand in for it, with a note.": transcript.stand_ins,
        "A rack that could not have been held as entered is left out.": transcript.unfit_racks,
        "Tile counts that were set or overridden are left out, and other programs may refuse what followed.": overruled,
        "Overtime is written as points, not seconds, and only once the game is finished.": any(game.state.overtime),
        "With no unplayed tiles to count, the game will read as unfinished; a note says how it ended.": no_ending,
        "The scores alone do not show who won, and GCG holds only the scores.": winner_hidden,
    }
    return [loss for loss, applies in losses.items() if applies]


def _not_expressible(reason: str) -> RuleError:
    return RuleError("not-expressible", f"{reason} Save it as a game file instead.")


def _obstacle(game: Game) -> str | None:
    """Return the reason why GCG cannot hold this game, or None if it can."""
    rules = game.setup.rules
    if len(game.setup.seats) > 2:
        return f"GCG holds games of two seats, and this one has {len(game.setup.seats)}."
    if rules.power_tiles:
        return "GCG cannot hold a game with Power Tiles."
    if any(isinstance(action, Points) for action in game.actions):
        return "GCG needs the tiles of every play, and this game has a turn recorded only by its points."
    if (rules.tiles, rules.board) != (TILE_SETS.get(rules.tiles.name), BOARDS.get(rules.board.name)):
        return "GCG can only name a tile set and a board, and this game has tiles or a board of its own."
    return None


def _safe_text(text: str) -> str:
    """Return a user's text on one line. Macondo finds a pragma or an event anywhere in a line, so break those up."""
    return re.sub(r"#(?=[a-z-])|>(?=\S+:(?: |$))", r"\g<0> ", notation.one_line(text))


def _nicknames(game: Game) -> list[str]:
    names = ["_".join(re.findall(r"\w+", notation.one_line(seat.name)))[:30] or "Player" for seat in game.setup.seats]
    return names if names[0].casefold() != names[1].casefold() else [f"{names[0]}_1", f"{names[1]}_2"]


def _pragma_lines(record: GameRecord, nicknames: list[str]) -> Iterator[str]:
    setup, details = record.game.setup, record.details
    yield "#character-encoding UTF-8"
    for seat, nickname in enumerate(nicknames):
        yield f"#player{seat + 1} {nickname} {_safe_text(setup.name(seat)) or nickname}"
    parts = details.event, details.round and f"round {details.round}", details.table and f"table {details.table}"
    if title := _safe_text(", ".join(part for part in (*parts, details.date) if part)):
        yield f"#title {title}"
    if setup.word_list and notation.lexicon_tiles(setup.word_list):
        yield f"#lexicon {_safe_text(setup.word_list)}"
    if options := _house_options(setup.rules):
        yield f"#description {notation.HOUSE_MARK} {' '.join(options)}"
    if setup.rules.board.name != "standard":
        yield f"#board-layout {notation.BOARD_LAYOUTS[setup.rules.board.name]}"
    yield f"#tile-distribution {setup.rules.tiles.name.replace('-', '_')}"


def _house_options(rules: Rules) -> list[str]:
    """Return, as `name=value`, the options that check or score a play otherwise than GCG assumes."""
    return [f"{name}={value:d}" for name in PLAY_OPTIONS if (value := getattr(rules, name)) != getattr(LENIENT, name)]


def _event_lines(rows: list[GcgRow], nicknames: list[str]) -> Iterator[str]:
    totals = [0, 0]
    for row in rows:
        totals[row.seat] += row.points
        # These take points away, even if the points come to 0.
        score = f"-{-row.points}" if row.kind in ("withdrawal", "penalty") else f"{row.points:+}"
        event = f"{row.rack} {row.action}".lstrip()
        yield f">{nicknames[row.seat]}: {event} {score} {totals[row.seat]}"
        yield from (f"#note {_safe_text(note)}" for note in row.notes)
