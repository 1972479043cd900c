"""Tables that give a player two scores: the gross one, before the handicap, and the net one, which decides the game."""

from scorekeeper.formats.results.cells import number_in
from scorekeeper.formats.results.headings import as_plain_score, score_stage
from scorekeeper.formats.results.meanings import SEATS
from scorekeeper.formats.results.sampling import MOST_HANDICAP, SampledColumn


def net_and_gross(columns: list[SampledColumn]) -> tuple[list[SampledColumn], list[SampledColumn]]:
    """Return the columns that are headed as net and as gross scores, if there are as many of each, or else none."""

    def headed(stage: str) -> list[SampledColumn]:
        found = [column for column in columns if column.is_like_scores and score_stage(column.title) == stage]
        return [column._replace(heading=as_plain_score(column.title)) for column in found]

    plain = [column for column in columns if column.is_like_scores and column.kind == "score"]
    gross = headed("gross")
    has_handicaps = gross or any(column.kind == "handicap" for column in columns)
    before = gross or plain
    for net in (headed("net"), headed("total") if has_handicaps else [], plain if gross else []):
        # A total that is far above the score is a running one, or the whole game's.
        if net and len(net) == len(before) and net[0].middle - before[0].middle <= MOST_HANDICAP:
            return net, before
    return [], []


def with_totals(meanings: dict[int, str], columns: list[SampledColumn]) -> dict[int, str]:
    """Return the meanings with a player's score moved to any spare column that holds their score plus handicap."""
    held = {meanings[column.at]: column for column in columns if column.at in meanings}
    meanings = dict(meanings)
    for seat in SEATS:
        score, handicap = held.get(f"score{seat}"), held.get(f"handicap{seat}")
        if score and handicap and f"gross{seat}" not in held:
            spare = (column for column in columns if column.at not in meanings)
            if total := next((column for column in spare if _is_sum(column, score, handicap)), None):
                meanings |= {total.at: f"score{seat}", score.at: f"gross{seat}"}
        if handicap and f"gross{seat}" in meanings.values():
            del meanings[handicap.at]  # The two scores show what was really added.
    return meanings


def _is_sum(total: SampledColumn, score: SampledColumn, handicap: SampledColumn) -> bool:
    rows = zip(*(map(number_in, column.values) for column in (total, score, handicap)), strict=True)
    agree = [whole == own + added for whole, own, added in rows if own and added]
    return 2 * sum(agree) > len(agree)
