"""Small GCG files, written for these tests. Events start on line 3."""

from scorekeeper.formats.games import read_game
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.game import Play
from scorekeeper.game.game import GameDetails, GameRecord
from tests.helpers.games import record

PLAYERS = "#player1 Ann Ann Example\n#player2 Ben Ben Sample\n"
HORN = ">Ann: AHNOPRT 8F HORN +14 14"
FARM = ">Ben: AEFMMOT H6 FA.M +9 9"
PASTE = ">Ann: AEIPSTU 10F PASTE +25 39"

# Fourteen unchallenged phonies on lines 3 to 16. Ben goes out at 810-675, and Ann is left with E and Q, worth 11.
PLAYED_OUT = """\
>Ann: NDUEAEB 8G NDUEAEB +72 72
>Ben: ?PASIOG K6 tP.ASIOG +70 70
>Ann: BAZX?CA G6 BA.ZXpCA +89 161
>Ben: OENHIIE 12E OE.NHI.IE +80 150
>Ann: ANEMUOR I6 AN.EMU.OR +67 228
>Ben: RWCTHLT L7 R.WCT.HLT +89 239
>Ann: RADIGES J6 RA.DIG.ES +112 340
>Ben: YOPOTIR 6E YO.P...OTIR +89 328
>Ann: IFAATTV H6 .I.FAA.TTV +173 513
>Ben: IIATDLO 15F II.ATD.LO +90 418
>Ann: DFVESNO E5 D.FVESN.O +126 639
>Ben: MJSWLRO O5 M.JSWLRO +113 531
>Ann: NKREELG M4 NK.R.EEL.G +171 810
>Ben: NEIUYEU 5C NE.IUYEU +144 675""".splitlines()
# Three plays that can follow `endgame()`. Ben goes out with the last, and Ann is left with the Q.
NE, EE, OUT = Play("5C", "NE."), Play("D4", "E."), Play("5F", "IUYEU")


def gcg(*lines):
    return (PLAYERS + "".join(f"{line}\n" for line in lines)).encode()


def read(*lines, tiles=None):
    return read_game(gcg(*lines), tiles)


def endgame(*actions, **options):
    """The first 13 plays of PLAYED_OUT, which empty the pouch, and then `actions`. Ben is to move with EEINUUY."""
    return record(*read(*PLAYED_OUT[:13]).record.game.actions, *actions, **options)


def faults(imported):
    """The warnings, but for the one that every unfinished game has."""
    return [warning for warning in imported.warnings if "the game is unfinished" not in warning]


def text(game, **details):
    """The game as it is written."""
    return write_gcg(GameRecord(game, GameDetails(**details))).decode()


def events(game):
    return [line for line in text(game).split("\n") if line.startswith(">")]
