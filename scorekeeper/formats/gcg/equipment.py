"""The pragmas that say what a game was played with: its tiles, its board, its racks and its bingo."""

import re
from dataclasses import replace

from scorekeeper.core.errors import FileError, RuleError
from scorekeeper.formats.gcg.parsing import GcgFile
from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.catalogue import BOARDS, TILE_SETS
from scorekeeper.game.equipment.tiles import TileSet
from scorekeeper.game.rules import Rules

# A record does not say which rules were in force, so these end no game and cost no turn by themselves.
LENIENT = Rules(max_seats=2, challenge="single", stall="none", tiebreak="none", ending="doubled")

_LAYOUTS = {"standard": "CrosswordGame", "super": "SuperCrosswordGame"}
_LEXICONS = {
    "english": "cel collins csw ecwl nswl nwl ospd otcwl owl sowpods twl",
    "catalan": "disc",
    "dutch": "dsw",
    "french": "fra ods",
    "german": "deutsch rd",
    "norwegian": "nsf",
    "polish": "osps",
    "spanish": "file fise",
}
# GCG has no pragma for these, and other readers refuse one that they do not know: they go in the description.
_HOUSE_OPTIONS = ("rack_size", "bingo_tiles", "bingo_bonus")
_HOUSE_MARK = "Scorekeeper options:"


def lexicon_tiles(lexicon: str) -> str | None:
    """Return the name of the tile set that goes with a published word list, such as CSW21."""
    family = re.split("[^a-z]", lexicon.lower())[0]
    return next((tiles for tiles, families in _LEXICONS.items() if family in families.split()), None)


def named_tiles(gcg: GcgFile) -> TileSet | None:
    """Return the tile set that the file names, if any. A name that is not known draws a warning."""
    for name in ("tile-distribution", "tile-set"):
        if text := gcg.pragma(name):
            if tile_set := TILE_SETS.get(re.sub("[ _]", "-", text.lower())):
                return tile_set
            gcg.warnings.append((gcg.pragmas[name].line, f"The tile set '{text[:40]}' is not known."))
    return None


def named_board(gcg: GcgFile) -> BoardLayout | None:
    """Return the board that the file names, if any. A name that is not known draws a warning."""
    text = gcg.pragma("board-layout")
    if "super" in (text or gcg.pragma("game-type")).lower():
        return BOARDS["super"]
    if text.lower() in ("standard", _LAYOUTS["standard"].lower(), "standard15"):
        return BOARDS["standard"]
    if text:
        gcg.warnings.append((gcg.pragmas["board-layout"].line, f"The board '{text[:40]}' is not known."))
    return None


def named_rules(gcg: GcgFile) -> Rules:
    """Return the lenient rules, with any house options that `equipment_pragmas` wrote into the description."""
    written = gcg.pragma("description").partition(_HOUSE_MARK)[2]
    options = re.findall(rf"\b({'|'.join(_HOUSE_OPTIONS)})=([0-9]{{1,9}})\b", written)
    try:
        return LENIENT.with_options({name: int(value) for name, value in options})
    except RuleError as error:
        raise FileError(error.message, gcg.pragmas["description"].line) from None


def with_board(rules: Rules, board: BoardLayout, tiles: str) -> Rules:
    """Return the rules with this board and these tiles. English on the Super board means the Super set."""
    return replace(rules, board=board, tiles=TILE_SETS.get(f"{tiles}-{board.name}", TILE_SETS[tiles]))


def house_options(rules: Rules) -> list[str]:
    """Return, as `name=value`, the options that check or score a play otherwise than GCG assumes."""
    return [f"{name}={value}" for name in _HOUSE_OPTIONS if (value := getattr(rules, name)) != getattr(LENIENT, name)]


def equipment_pragmas(rules: Rules) -> list[str]:
    pragmas = [f"#description {_HOUSE_MARK} {' '.join(options)}"] if (options := house_options(rules)) else []
    if rules.board.name != "standard":
        pragmas.append(f"#board-layout {_LAYOUTS[rules.board.name]}")
    return [*pragmas, f"#tile-distribution {rules.tiles.name.replace('-', '_')}"]
