"""Layouts that are not read, and whose columns would give wrong games if they were guessed at."""

import re
from itertools import combinations

from scorekeeper.formats.results.sampling import SampledColumn

_GAME_NUMBER = re.compile(r"(?<![a-z])(?:game|round|match|gm|rd|g|r)[ _#]*(\d+)", re.IGNORECASE)


def misfit(columns: list[SampledColumn], names: list[SampledColumn]) -> str | None:
    """Return what is wrong with a table's layout and what to do about it, or None if it is none of these."""
    if _numbers_its_scores(columns) or _repeats_a_heading(columns) or _has_two_tables(columns, names):
        return (
            "Each row seems to hold more than one game. Give each game a row of its own, "
            "and put tables under one another, not side by side."
        )
    if [name.side for name in names] == ["opponent"]:
        return "It names the opponents, but not whom they played. Add a column “Player”, with that name on each row."
    return None


def _numbers_its_scores(columns: list[SampledColumn]) -> bool:
    """Say whether scores are under headings such as `Game 1` and `Game 2`."""
    titles = [column.title for column in columns if column.is_like_scores or column.content == "scores"]
    return len({found[1] for title in titles if (found := _GAME_NUMBER.search(title))}) > 1


def _repeats_a_heading(columns: list[SampledColumn]) -> bool:
    """Say whether different cells are under a heading that a game has only once, such as `Date` or `Against`."""
    once = [
        column
        for column in columns
        if column.heading
        and (column.kind == "date" or column.content == "scores" or column.heading.side)
        and (column.is_like_scores or column.content in ("date", "text", "scores"))
    ]
    return any(
        (one.title, one.content) == (other.title, other.content) and one.values != other.values
        for one, other in combinations(once, 2)
    )


def _has_two_tables(columns: list[SampledColumn], names: list[SampledColumn]) -> bool:
    """Say whether an empty column parts two players from two others, and none parts the two of a pair."""
    gaps = [column.at for column in columns if column.is_gap]
    names_before = {sum(name.at < gap for name in names) for gap in gaps}
    return len(names) == 4 and names_before - {0, 4} == {2}
