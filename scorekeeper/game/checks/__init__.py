"""What refuses an action: the rules of a turn, where tiles may lie, the tile counts, a full game, and unknown seats."""

# Of several faults, the one that comes first here is reported.
CODES = (
    "bad-setup", "signed", "not-signed", "not-finished", "game-over", "wrong-seat", "board-unknown",
    "off-board", "gap", "square-taken", "no-new-tile", "too-short", "misses-centre", "not-connected",
    "too-many-tiles", "unknown-tile", "no-power-tile", "invalid-word", "cannot-exchange",
    "nothing-to-challenge", "own-play", "ruling-needed", "nothing-to-undo", "nothing-to-redo",
    "breaks-later-turn", "not-over", "tile-count",
)  # fmt: skip
