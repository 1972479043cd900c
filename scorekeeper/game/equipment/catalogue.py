"""The tile sets and boards that a new game can choose. Each game keeps its own copy."""

import re

from scorekeeper.game.equipment.board import BoardLayout
from scorekeeper.game.equipment.tiles import Letter, TileSet


def _tile_set(name: str, blanks: int, table: str) -> TileSet:
    """Build a set from entries such as `A 9/1`, nine A tiles worth 1. Word graph files number tiles in this order."""
    entries = re.findall(r"(\S+) (\d+)/(\d+)", table)
    return TileSet(name, tuple(Letter(letter, int(copies), int(value)) for letter, copies, value in entries), blanks)


_TILE_SETS = (
    _tile_set("english", 2, """
        A 9/1  B 2/3  C 2/3  D 4/2  E 12/1  F 2/4  G 3/2  H 2/4  I 9/1  J 1/8  K 1/5  L 4/1  M 2/3
        N 6/1  O 8/1  P 2/3  Q 1/10  R 6/1  S 4/1  T 6/1  U 4/1  V 2/4  W 2/4  X 1/8  Y 2/4  Z 1/10
    """),
    _tile_set("french", 2, """
        A 9/1  B 2/3  C 2/3  D 3/2  E 15/1  F 2/4  G 2/2  H 2/4  I 8/1  J 1/8  K 1/10  L 5/1  M 3/2
        N 6/1  O 6/1  P 2/3  Q 1/8  R 6/1  S 6/1  T 6/1  U 6/1  V 2/4  W 1/10  X 1/10  Y 1/10  Z 1/10
    """),
    _tile_set("german", 2, """
        A 5/1  Ä 1/6  B 2/3  C 2/4  D 4/1  E 15/1  F 2/4  G 3/2  H 4/2  I 6/1  J 1/6  K 2/4  L 3/2
        M 4/3  N 9/1  O 3/2  Ö 1/8  P 1/4  Q 1/10  R 6/1  S 7/1  T 6/1  U 6/1  Ü 1/6  V 1/6  W 1/3
        X 1/8  Y 1/10  Z 1/3
    """),
    _tile_set("spanish", 2, """
        A 12/1  B 2/3  C 4/3  CH 1/5  D 5/2  E 12/1  F 1/4  G 2/2  H 2/4  I 6/1  J 1/8  L 4/1  LL 1/8
        M 2/3  N 5/1  Ñ 1/8  O 9/1  P 2/3  Q 1/5  R 5/1  RR 1/8  S 6/1  T 4/1  U 5/1  V 1/4  X 1/8
        Y 1/4  Z 1/10
    """),
    _tile_set("catalan", 2, """
        A 12/1  B 2/3  C 3/2  Ç 1/10  D 3/2  E 13/1  F 1/4  G 2/3  H 1/8  I 8/1  J 1/8  L 4/1  L·L 1/10
        M 3/2  N 6/1  NY 1/10  O 5/1  P 2/3  QU 1/8  R 8/1  S 8/1  T 5/1  U 4/1  V 1/4  X 1/10  Z 1/8
    """),
    _tile_set("dutch", 2, """
        A 6/1  B 2/3  C 2/5  D 5/2  E 18/1  F 2/4  G 3/3  H 2/4  I 4/1  J 2/4  K 3/3  L 3/3  M 3/3
        N 10/1  O 6/1  P 2/3  Q 1/10  R 5/2  S 5/2  T 5/2  U 3/4  V 2/4  W 2/5  X 1/8  Y 1/8  Z 2/4
    """),
    _tile_set("italian", 2, """
        A 14/1  B 3/5  C 6/2  D 3/5  E 11/1  F 3/5  G 2/8  H 2/8  I 12/1  L 5/3  M 5/3  N 5/3  O 15/1
        P 3/5  Q 1/10  R 6/2  S 6/2  T 6/2  U 5/3  V 3/5  Z 2/8
    """),
    _tile_set("polish", 2, """
        A 9/1  Ą 1/5  B 2/3  C 3/2  Ć 1/6  D 3/2  E 7/1  Ę 1/5  F 1/5  G 2/3  H 2/3  I 8/1  J 2/3
        K 3/2  L 3/2  Ł 2/3  M 3/2  N 5/1  Ń 1/7  O 6/1  Ó 1/5  P 3/2  R 4/1  S 4/1  Ś 1/5  T 3/2
        U 2/3  W 4/1  Y 4/2  Z 5/1  Ź 1/9  Ż 1/5
    """),
    _tile_set("norwegian", 2, """
        A 7/1  B 3/4  C 1/10  D 5/1  E 9/1  F 4/2  G 4/2  H 3/3  I 5/1  J 2/4  K 4/2  L 5/1  M 3/2
        N 6/1  O 4/2  P 2/4  Q 0/0  R 6/1  S 6/1  T 6/1  U 3/4  V 3/4  W 1/8  X 0/0  Y 1/6  Ü 0/0
        Z 0/0  Æ 1/6  Ä 0/0  Ø 2/5  Ö 0/0  Å 2/4
    """),
    _tile_set("swedish", 2, """
        A 8/1  B 2/4  C 1/8  D 5/1  E 7/1  F 2/3  G 3/2  H 2/2  I 5/1  J 1/7  K 3/2  L 5/1  M 3/2
        N 6/1  O 5/2  P 2/4  Q 0/0  R 8/1  S 8/1  T 8/1  U 3/4  V 2/3  W 0/0  X 1/8  Y 1/7  Ü 0/0
        Z 1/10  Å 2/4  Ä 2/3  Æ 0/0  Ö 2/4
    """),
    _tile_set("portuguese", 3, """
        A 14/1  B 3/3  C 4/2  Ç 2/3  D 5/2  E 11/1  F 2/4  G 2/4  H 2/4  I 10/1  J 2/5  L 5/2  M 6/1
        N 4/3  O 10/1  P 4/2  Q 1/6  R 6/1  S 8/1  T 5/1  U 7/1  V 2/4  X 1/8  Z 1/8
    """),
    _tile_set("english-super", 4, """
        A 16/1  B 4/3  C 6/3  D 8/2  E 24/1  F 4/4  G 5/2  H 5/4  I 13/1  J 2/8  K 2/5  L 7/1  M 6/3
        N 13/1  O 15/1  P 4/3  Q 2/10  R 13/1  S 10/1  T 15/1  U 7/1  V 3/4  W 4/4  X 2/8  Y 4/4  Z 2/10
    """),
)  # fmt: skip

_BOARDS = (
    BoardLayout("standard", (
        "T..d...T...d..T",
        ".D...t...t...D.",
        "..D...d.d...D..",
        "d..D...d...D..d",
        "....D.....D....",
        ".t...t...t...t.",
        "..d...d.d...d..",
        "T..d...D...d..T",
        "..d...d.d...d..",
        ".t...t...t...t.",
        "....D.....D....",
        "d..D...d...D..d",
        "..D...d.d...D..",
        ".D...t...t...D.",
        "T..d...T...d..T",
    )),
    BoardLayout("super", (
        "Q..d...T..d..T...d..Q",
        ".D..t...D...D...t..D.",
        "..D..q...D.D...q..D..",
        "d..T..d...T...d..T..d",
        ".t..D...t...t...D..t.",
        "..q..D...d.d...D..q..",
        "...d..D...d...D..d...",
        "T......D.....D......T",
        ".D..t...t...t...t..D.",
        "..D..d...d.d...d..D..",
        "d..T..d...D...d..T..d",
        "..D..d...d.d...d..D..",
        ".D..t...t...t...t..D.",
        "T......D.....D......T",
        "...d..D...d...D..d...",
        "..q..D...d.d...D..q..",
        ".t..D...t...t...D..t.",
        "d..T..d...T...d..T..d",
        "..D..q...D.D...q..D..",
        ".D..t...D...D...t..D.",
        "Q..d...T..d..T...d..Q",
    )),
)  # fmt: skip

TILE_SETS = {tile_set.name: tile_set for tile_set in _TILE_SETS}
BOARDS = {layout.name: layout for layout in _BOARDS}
