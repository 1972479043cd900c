"""Reading a GCG file: choosing the tiles and the board that it was played with, and checking its written totals."""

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


def read_gcg(text: str, tiles: str | None = None) -> RecountedGame:
    """Return the game in a GCG file, with its recount. `tiles` names the tile set, whatever the file says."""
    gcg = parse_gcg(text)
    replay = _replay_on_best_board(gcg, TILE_SETS[tiles] if tiles else named_tiles(gcg))
    scores = tuple(replay.game.scores[seat] for seat in replay.seats)
    written = _written_scores(gcg, replay.names)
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


def _replay_on_best_board(gcg: GcgFile, tiles: TileSet | None) -> GcgReplay:
    """Replay on the board that the file names, else on the standard one, else on the Super board if that fits."""
    rules = named_rules(gcg)
    board = named_board(gcg)
    try:
        return _replay_with_best_tiles(gcg, rules, board or BOARDS["standard"], tiles)
    except FileError:
        if board is None:
            with suppress(FileError):
                replay = _replay_with_best_tiles(gcg, rules, BOARDS["super"], tiles)
                if replay.agreed > max(1, replay.checked / 2):
                    replay.warn("The plays do not fit the standard board, so the Super board was taken.", line=0)
                    return replay
        raise


def _replay_with_best_tiles(gcg: GcgFile, rules: Rules, board: BoardLayout, tiles: TileSet | None) -> GcgReplay:
    """Replay with the tiles named, else with those of the file's word list, else with those that suit its scores."""
    if tiles:
        return GcgReplay(gcg, replace(rules, board=board, tiles=tiles))
    if hinted := lexicon_tiles(gcg.pragma("lexicon")):
        with suppress(FileError):
            replay = GcgReplay(gcg, with_board(rules, board, hinted))
            if hinted != "english":
                said = f"The {replay.tiles.title} tile set was taken, to go with this word list."
                replay.warn(said, line=gcg.pragmas["lexicon"].line)
            return replay
    replay = _best_replay(gcg, (with_board(rules, board, name) for name in TILE_SETS))
    if replay.agreed < replay.checked or not replay.tiles.name.startswith("english"):
        agreement = f"{replay.agreed} of the {replay.checked} recorded scores agree with it"
        replay.warn(f"The {replay.tiles.title} tile set was taken: {agreement}, and no set does better.", line=0)
    return replay


def _best_replay(gcg: GcgFile, candidates: Iterable[Rules]) -> GcgReplay:
    """Return the first replay in which most scores agree. If all fail, raise the refusal that got furthest."""
    best = None
    refusals = []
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
    """Add up the scores as written. A wrong total draws one warning, and not another on every later line."""
    sums = [0, 0]
    drift = [0, 0]  # How far each player's last written total was from the sum.
    last_play = 0
    for event in gcg.events:
        player, score = event.player, event.score
        if event.kind == "play":
            last_play = score
        elif event.kind == "withdrawal" and score != -last_play:
            score = -last_play
            warning = f"The play is taken back in full, not by {signed(event.score)} as written."
            gcg.warnings.append((event.line, warning))
        elif event.kind in ("pass", "exchange") and score:
            gcg.warnings.append((event.line, f"A turn without a play scores 0, not {signed(score)} as written."))
        sums[player] += score
        if event.total is not None:
            if event.total - sums[player] not in (0, drift[player]):
                fault = f"{names[player]}'s total is written as {event.total}, but the scores add up to {sums[player]}."
                gcg.warnings.append((event.line, f"{fault} The scores are trusted."))
            drift[player] = event.total - sums[player]
    return tuple(sums)
