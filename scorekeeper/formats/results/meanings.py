"""What a column of results can hold, and what a table's columns must hold between them."""

from collections.abc import Sequence
from typing import NamedTuple

SEATS = range(1, 5)

_EXAMPLE = "“Date, Player, Score, Opponent, Opp score”"
_HANDICAP_WAYS = ("handicap", "added-handicap", "gross")
_OF_A_SEAT = {
    "name": "Player {}",
    "score": "Score {}",
    "surname": "Surname of player {}",
    "place": "Place of player {}",
    "handicap": "In the score: handicap {}",
    "added-handicap": "To add: handicap {}",
    "gross": "Score {} before its handicap",
    "bingos": "Bingos of player {}",
    "word": "Best word of player {}",
    "word-points": "Points for the word of player {}",
}
_OF_THE_ROW = {
    "scores": "Both scores, as 412-377",
    "winner": "Which of the players won",
    "outcome": "Whether player 1 won",
    "spread": "Spread of player 1",
    "winning-score": "The winner's score",
    "losing-score": "The loser's score",
    "round": "Round",
    "game": "Game number",
    "table": "Table number",
    "time": "Time",
    "day": "Day of the month",
    "month": "Month",
    "year": "Year",
    "friendly": "Whether it was friendly",
    "ladder": "Whether it counts",
    "status": "Status",
    "event": "Tournament",
    "note": "Note, such as forfeit",
}

# Each meaning with its title, the commonest first. A seat's meaning ends in the seat's number, as `score2` does.
MEANINGS = (
    {"": "Not used", "date": "Date"}
    | {f"{kind}{seat}": _OF_A_SEAT[kind].format(seat) for seat in SEATS for kind in ("name", "score")}
    | {"name-of-winner": "Winner"}
    | _OF_THE_ROW
    | {f"{kind}{seat}": title.format(seat) for kind, title in _OF_A_SEAT.items() for seat in SEATS}
)


class ColumnLayout(NamedTuple):
    """The column that holds each meaning. With `winner_first`, player 1 is known to be the winner."""

    columns: dict[str, int]
    winner_first: bool

    @classmethod
    def of(cls, meanings: Sequence[str]) -> "ColumnLayout":
        columns = {meaning.replace("name-of-winner", "name1"): at for at, meaning in enumerate(meanings) if meaning}
        return cls(columns, "name-of-winner" in meanings)

    @property
    def seats(self) -> list[int]:
        return [seat for seat in SEATS if f"name{seat}" in self.columns]

    @property
    def has_row_for_each_player(self) -> bool:
        return not self.columns.keys() & {"score2", "scores", "winning-score"}

    @property
    def numbers_its_games(self) -> bool:
        return bool(self.columns.keys() & {"game", "table"})

    @property
    def is_our_export(self) -> bool:
        return self.columns.keys() >= {"name4", "winner", "status", "game"}


def layout_fault(meanings: Sequence[str]) -> str | None:
    """Return why games cannot be read from columns with these meanings, or None if they can."""
    layout = ColumnLayout.of(meanings)
    held = layout.columns.keys()
    if len(held) < sum(map(bool, meanings)):
        twice = next((each for each in meanings if each and meanings.count(each) > 1), "name1")
        return f"Two columns are both “{MEANINGS[twice]}”."
    if "name1" not in held:
        return f"No column holds the players' names. They must be in the rows, under headings such as {_EXAMPLE}."
    for seat in SEATS:
        if len(held & {f"{way}{seat}" for way in _HANDICAP_WAYS}) > 1:
            return f"Two columns both give the handicap of player {seat}. Leave one of them unused."
    if "winning-score" in held:
        complete = {"losing-score", "name2"} <= held and held & {"winner", "outcome"}
        return None if complete else "The winner's score needs the loser's, two players, and who won."
    scored = {1, 2} if "scores" in held else {seat for seat in SEATS if f"score{seat}" in held}
    if not scored:
        return f"No column holds the scores. Each needs a cell of its own, under headings such as {_EXAMPLE}."
    if scored == {1} and layout.seats in ([1], [1, 2]):
        return None
    if unmatched := scored.symmetric_difference(layout.seats):
        return f"Player {min(unmatched)} needs both a column for the name and a column for the score."
    return None
