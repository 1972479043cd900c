"""A GCG file as a game and its recount: choosing the tiles and the board, and checking the written totals."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.errors import FileError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.phrases import signed
from scorekeeper.formats.gcg.equipment import lexicon_tiles, named_board, named_rules, named_tiles, with_board
from scorekeeper.formats.gcg.parsing import GcgFile, parse_gcg
from scorekeeper.formats.gcg.replay import GcgReplay
from scorekeeper.formats.recounts import RecountedGame
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.game.record import GameDetails, GameRecord
from scorekeeper.game.recount import leaders
from scorekeeper.game.rules import Rules


def read_gcg(data: bytes, tiles: str | None = None) -> RecountedGame:
    gcg = parse_gcg(data)
    replay = _on_any_board(gcg, TILE_SETS[tiles] if tiles else named_tiles(gcg))
    scores, written = tuple(replay.game.scores[seat] for seat in replay.seats), _written_scores(gcg, replay.names)
    warnings = sorted(gcg.warnings + replay.warnings, key=lambda warning: warning[0])
    return RecountedGame(
        record=GameRecord(replay.game, GameDetails(event=gcg.pragma("title")[:MAX_NAME].strip() or None)),
        form="gcg",
        names=replay.names,
        plays=sum(event.kind == "play" for event in gcg.events),
        scores=scores,
        written_scores=written,
        misscored=tuple(replay.misscored),
        winner_changes=leaders(scores) != leaders(written),
        warnings=tuple(f"Line {line}: {sentence}" if line else sentence for line, sentence in warnings),
    )


def _on_any_board(gcg: GcgFile, tiles: TileSet | None) -> GcgReplay:
    """The game on the board that it names, else on the standard one, else on the Super board if it clearly fits."""
    rules, board = named_rules(gcg), named_board(gcg)
    try:
        return _with_any_tiles(gcg, rules, board or BOARDS["standard"], tiles)
    except FileError:
        if board is None:
            with suppress(FileError):
                replay = _with_any_tiles(gcg, rules, BOARDS["super"], tiles)
                if replay.agreed > max(1, replay.checked / 2):
                    replay.warnings.append(
                        (0, "The plays do not fit the standard board, so the Super board was taken.")
                    )
                    return replay
        raise


def _with_any_tiles(gcg: GcgFile, rules: Rules, board: BoardLayout, tiles: TileSet | None) -> GcgReplay:
    """The game with the tiles named, else those of its word list, else those that suit its scores best."""
    if tiles:
        return GcgReplay(gcg, replace(rules, board=board, tiles=tiles))
    if hinted := lexicon_tiles(gcg.pragma("lexicon")):
        with suppress(FileError):
            replay = GcgReplay(gcg, with_board(rules, board, hinted))
            if hinted != "english":
                said = f"The {replay.tiles.title} tile set was taken, to go with this word list."
                replay.warnings.append((gcg.pragmas["lexicon"].line, said))
            return replay
    replay = _best(gcg, (with_board(rules, board, name) for name in TILE_SETS))
    if replay.agreed < replay.checked or not replay.tiles.name.startswith("english"):
        agreement = f"{replay.agreed} of the {replay.checked} recorded scores agree with it"
        replay.warnings.append(
            (0, f"The {replay.tiles.title} tile set was taken: {agreement}, and no set does better.")
        )
    return replay


def _best(gcg: GcgFile, candidates: Iterable[Rules]) -> GcgReplay:
    """The first replay in which most scores agree. If there is none, the refusal that came latest in the file."""
    best, refusals = None, []
    for rules in candidates:
        try:
            replay = GcgReplay(gcg, rules)
        except FileError as error:
            refusals.append(error)
            continue
        if replay.agreed == replay.checked:
            return replay
        if best is None or replay.agreed > best.agreed:
            best = replay
    if best is None:
        raise max(refusals, key=lambda error: error.line or 0)
    return best


def _written_scores(gcg: GcgFile, names: tuple[str, ...]) -> tuple[int, ...]:
    """The sums of the scores as written. A total that is off is warned of once, not again on every later line."""
    sums, drift, last_play = [0, 0], [0, 0], 0
    for event in gcg.events:
        player, score = event.player, event.score
        if event.kind == "play":
            last_play = score
        elif event.kind == "withdrawal" and score != -last_play:
            score = -last_play
            gcg.warnings.append(
                (event.line, f"The play is taken back in full, not by {signed(event.score)} as written.")
            )
        elif event.kind in ("pass", "exchange") and score:
            gcg.warnings.append((event.line, f"A turn without a play scores 0, not {signed(score)} as written."))
        sums[player] += score
        if event.total is not None:
            if event.total - sums[player] not in (0, drift[player]):
                fault = f"{names[player]}'s total is written as {event.total}, but the scores add up to {sums[player]}."
                gcg.warnings.append((event.line, f"{fault} The scores are trusted."))
            drift[player] = event.total - sums[player]
    return tuple(sums)
