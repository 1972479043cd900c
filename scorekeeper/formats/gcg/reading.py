"""Reading a GCG file: choosing the tiles and the board that it was played with, and checking its written totals."""

import re
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.core.fields import MAX_NAME
from scorekeeper.core.phrases import signed
from scorekeeper.formats.gcg.notation import BOARD_LAYOUTS, HOUSE_MARK, lexicon_tiles
from scorekeeper.formats.gcg.parsing import GcgFile, parse_gcg
from scorekeeper.formats.gcg.replay import GcgReplay
from scorekeeper.formats.recounts import RecountedGame
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.game.game import GameDetails, GameRecord
from scorekeeper.game.recount import leaders
from scorekeeper.game.rules import PLAY_OPTIONS, Rules

# A file does not say which rules were in force, so these end no game and cost no turn by themselves.
LENIENT = Rules(max_seats=2, challenge="single", stall="none", tiebreak="none", ending="doubled")


def read_gcg(text: str, tiles: str | None = None) -> RecountedGame:
    """Return the game in a GCG file, with its recount. `tiles` names the tile set, whatever the file says."""
    gcg = parse_gcg(text)
    replay = _replay_on_best_board(gcg, TILE_SETS[tiles] if tiles else _named_tiles(gcg))
    scores = tuple(replay.game.scores[seat] for seat in replay.seats)
    written = _written_scores(gcg, replay.names)
    warnings = sorted(gcg.warnings + replay.warnings, key=lambda warning: warning[0])
    return RecountedGame(
        record=GameRecord(replay.game, GameDetails(event=gcg.pragmas.get("title", "")[:MAX_NAME].strip() or None)),
        names=replay.names,
        plays=sum(event.kind == "play" for event in gcg.events),
        scores=scores,
        written_scores=written,
        misscored=tuple(replay.misscored),
        winner_changes=leaders(scores) != leaders(written),
        warnings=tuple(f"Line {line}: {sentence}" if line else sentence for line, sentence in warnings),
    )


def _named_tiles(gcg: GcgFile) -> TileSet | None:
    """Return the tile set that the file names, if any. A name that is not known draws a warning."""
    for pragma in ("tile-distribution", "tile-set"):
        if text := gcg.pragmas.get(pragma):
            if tile_set := TILE_SETS.get(re.sub("[ _]", "-", text.lower())):
                return tile_set
            gcg.warnings.append((gcg.pragma_lines[pragma], f"The tile set '{text[:40]}' is not known."))
    return None


def _named_rules(gcg: GcgFile) -> Rules:
    """Return the lenient rules, with any house options that Scorekeeper wrote into the description."""
    written = gcg.pragmas.get("description", "").partition(HOUSE_MARK)[2]
    options = re.findall(rf"\b({'|'.join(PLAY_OPTIONS)})=([0-9]{{1,9}})\b", written)
    try:
        return LENIENT.with_options({name: int(text) for name, text in options})
    except RuleError as error:
        raise FileError(error.message, gcg.pragma_lines["description"]) from None


def _replay_on_best_board(gcg: GcgFile, tiles: TileSet | None) -> GcgReplay:
    """Replay on the board that the file names, else on the standard one, else on the Super board if that fits."""
    rules = _named_rules(gcg)
    on_super_board = replace(rules, board=BOARDS["super"])
    board = gcg.pragmas.get("board-layout", "")
    if "super" in (board or gcg.pragmas.get("game-type", "")).lower():
        return _replay_with_best_tiles(gcg, on_super_board, tiles)
    if board.lower() in ("standard", BOARD_LAYOUTS["standard"].lower(), "standard15"):
        return _replay_with_best_tiles(gcg, rules, tiles)
    if board:
        gcg.warnings.append((gcg.pragma_lines["board-layout"], f"The board '{board[:40]}' is not known."))
    try:
        return _replay_with_best_tiles(gcg, rules, tiles)
    except FileError:
        with suppress(FileError):
            replay = _replay_with_best_tiles(gcg, on_super_board, tiles)
            if replay.agreed > max(1, replay.checked / 2):
                replay.warnings.append((0, "The plays do not fit the standard board, so the Super board was taken."))
                return replay
        raise


def _replay_with_best_tiles(gcg: GcgFile, rules: Rules, tiles: TileSet | None) -> GcgReplay:
    """Replay with the tiles named, else with those of the file's word list, else with those that suit its scores."""
    if tiles:
        return GcgReplay(gcg, replace(rules, tiles=tiles))
    if hinted := lexicon_tiles(gcg.pragmas.get("lexicon", "")):
        with suppress(FileError):
            replay = GcgReplay(gcg, _with_tiles(rules, hinted))
            if hinted != "english":
                said = f"The {replay.tiles.title} tile set was taken, to go with this word list."
                replay.warnings.append((gcg.pragma_lines["lexicon"], said))
            return replay
    replay = _try_every_tile_set(gcg, rules)
    if replay.agreed < replay.checked or not replay.tiles.name.startswith("english"):
        agreed = f"{replay.agreed} of the {replay.checked} recorded scores agree with it"
        replay.warnings.append((0, f"The {replay.tiles.title} tile set was taken: {agreed}, and no set does better."))
    return replay


def _try_every_tile_set(gcg: GcgFile, rules: Rules) -> GcgReplay:
    """Return the first replay in which most scores agree. If all fail, raise the refusal that got furthest."""
    replays = []
    refusals = []
    for name in TILE_SETS:
        try:
            replay = GcgReplay(gcg, _with_tiles(rules, name))
        except FileError as error:
            refusals.append(error)
            continue
        if replay.agreed == replay.checked:
            return replay
        replays.append(replay)
    if not replays:
        raise max(refusals, key=lambda error: error.line or 0)
    return max(replays, key=lambda replay: replay.agreed)


def _with_tiles(rules: Rules, name: str) -> Rules:
    """Return the rules with the tile set of this name. English on the Super board means the Super set."""
    return replace(rules, tiles=TILE_SETS.get(f"{name}-{rules.board.name}", TILE_SETS[name]))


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
            gcg.warnings.append((event.line, f"The play is taken back in full, not by {signed(score)} as written."))
            score = -last_play
        elif event.kind in ("pass", "exchange") and score:
            gcg.warnings.append((event.line, f"A turn without a play scores 0, not {signed(score)} as written."))
        sums[player] += score
        if event.total is not None:
            if event.total - sums[player] not in (0, drift[player]):
                fault = f"{names[player]}'s total is written as {event.total}, but the scores add up to {sums[player]}."
                gcg.warnings.append((event.line, f"{fault} The scores are trusted."))
            drift[player] = event.total - sums[player]
    return tuple(sums)
