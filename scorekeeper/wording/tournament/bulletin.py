"""An event's pairings, standings and prizes as a bulletin, for the website and the group chat."""

from collections.abc import Collection, Iterator

from scorekeeper.core.phrases import counted, joined
from scorekeeper.tournament.event import Division, Entrant, Event, for_viewers
from scorekeeper.tournament.rounds import Match
from scorekeeper.wording.bulletin import (
    Bulletin,
    BulletinCell,
    BulletinColumn,
    BulletinRow,
    BulletinSection,
    bulletin_row,
    table_section,
)
from scorekeeper.wording.dates import day
from scorekeeper.wording.tournament import results
from scorekeeper.wording.tournament.explained import ExplainedStandings, explained_standings
from scorekeeper.wording.tournament.labels import NO_GAME_NAMES, PLAY_OFF
from scorekeeper.wording.tournament.pairings import note_sentences, pairing_notes
from scorekeeper.wording.tournament.prizes import division_awards

BULLETIN_PARTS = ("pairings", "standings", "prizes")

_NOTHING_YET = "Pairings need a published round. Standings and prizes need a result."
_PAIRING_COLUMNS = (
    BulletinColumn("Table", "Table {}: ", figures=True),
    BulletinColumn("Player", "{}"),
    BulletinColumn("Opponent", " v {}"),
    BulletinColumn("Result", ", {}", figures=True),
)
_RANK = BulletinColumn("Rank", "{}. ", figures=True)
_RECORD = (BulletinColumn("Won–lost", ": {}", figures=True), BulletinColumn("Spread", ", {}", figures=True))
_PRIZE_COLUMNS = (
    BulletinColumn("Prize", "{}: "),
    BulletinColumn("Winner", "{}"),
    BulletinColumn("Value", ", {}", figures=True),
)


def event_bulletin(
    event: Event, parts: Collection[str], division_id: int | None = None, number: int | None = None
) -> Bulletin:
    """Return these parts of one division or of all. It never holds a draft.

    With a round's `number`, the pairings are that round's and the standings those after it. Prizes are always as they
    stand now.
    """
    event = for_viewers(event)
    sections: list[BulletinSection] = []
    for division in event.divisions if division_id is None else [event.division(division_id)]:
        prefix = f"Division {division.name}: " if len(event.divisions) > 1 else ""
        if "pairings" in parts:
            sections += _pairings(event, division, prefix, number)
        if "standings" in parts:
            sections += _standings(event, division, prefix, number)
        if "prizes" in parts:
            sections += _prizes(event, division, prefix)
    nothing = BulletinSection("Nothing to show yet", sentences=(_NOTHING_YET,))
    date = event.settings.date
    return Bulletin(event.settings.name, day(date) if date else "", tuple(sections or [nothing]))


def _pairings(event: Event, division: Division, prefix: str, number: int | None) -> Iterator[BulletinSection]:
    number = number or len(division.published)
    if not 0 < number <= len(division.published):
        return
    round_ = division.published[number - 1]
    rows = [_match_row(event, match) for match in sorted(round_.matches, key=lambda match: match.table)]
    sentences = [f"{NO_GAME_NAMES['bye']}: {event.name(bye.entrant)}." for bye in round_.byes]
    sentences += note_sentences(round_, pairing_notes(event, division, round_))
    yield table_section(f"{prefix}Round {number} pairings", _PAIRING_COLUMNS, rows, sentences)
    if division.playoffs and number == len(division.published):
        yield table_section(
            prefix + PLAY_OFF, _PAIRING_COLUMNS, [_match_row(event, each) for each in division.playoffs]
        )


def _match_row(event: Event, match: Match) -> BulletinRow:
    starter = None if match.result else match.starter
    names = [_with_team(event.entrant(each), "starts" if each == starter else "") for each in match.entrants]
    points = match.result.scores if match.result else None
    note = ""
    if match.result and match.result.forfeited:
        note = f"Forfeited by {joined(map(event.name, match.result.forfeited))}"
    elif match.dispute:
        note = "The result is disputed"
    elif points and match.winner and match.winner != match.leader(points):
        note = f"Won by {event.name(match.winner)}"
    return bulletin_row(str(match.table or ""), *names, results.scores(*points) if points else "", note=note)


def _standings(event: Event, division: Division, prefix: str, number: int | None) -> Iterator[BulletinSection]:
    rounds = division.published[:number]
    if rounds and number is None and len(rounds[-1].missing) == len(rounds[-1].matches) > 0:
        rounds = rounds[:-1]  # The latest round has only just been paired.
    if not rounds:
        return
    standings = explained_standings(event, division, len(rounds))
    is_final = division.finished and len(rounds) == len(division.published)
    when = "at the end" if is_final else f"after round {len(rounds)}"
    rows = [
        bulletin_row(
            results.rank(row),
            _with_team(row.entrant),
            *_record(row.wins, row.losses, row.spread),
            note=_standing_note(standings, row.entrant),
        )
        for row in standings.rows
    ]
    still_out = [f"{counted(standings.results_out, 'result')} still out."] if standings.results_out else []
    heading = prefix + ("Final standings" if is_final else f"Standings {when}")
    yield table_section(
        heading, (_RANK, BulletinColumn("Player", "{}"), *_RECORD), rows, [*still_out, *standings.clinched]
    )
    for stage, ties in standings.bracket:
        yield BulletinSection(prefix + stage, sentences=tuple(ties))
    if standings.teams:
        rows = [
            bulletin_row(
                results.rank(team),
                team.name,
                *_record(team.wins, team.losses, team.spread),
                note=standings.team_reasons[team.name],
            )
            for team in standings.teams
        ]
        yield table_section(f"{prefix}Teams {when}", (_RANK, BulletinColumn("Team", "{}"), *_RECORD), rows)


def _standing_note(standings: ExplainedStandings, entrant: Entrant) -> str:
    penalty = standings.penalties.get(entrant.id)
    return _sentences(
        standings.unseen_reasons.get(entrant.id, ""),
        f"Spread includes a penalty of {results.signed_score(penalty)}" if penalty else "",
        "Withdrew" if entrant.status == "withdrawn" else "",
    )


def _prizes(event: Event, division: Division, prefix: str) -> Iterator[BulletinSection]:
    rows = [
        bulletin_row(
            BulletinCell(award.title, "shared" if award.shared else ""),
            award.winner,
            results.money(award.value),
            note=_sentences(award.detail, award.reason),
        )
        for award in division_awards(event, division.id)
    ]
    if rows:
        heading = "Prizes" if division.finished else "Prizes, on the results so far"
        yield table_section(prefix + heading, _PRIZE_COLUMNS, rows)


def _with_team(entrant: Entrant, remark: str = "") -> BulletinCell:
    return BulletinCell(entrant.name, ", ".join(filter(None, [remark, entrant.team])))


def _record(wins: float, losses: float, spread: float) -> tuple[str, str]:
    return results.won_lost(wins, losses), results.signed_score(spread)


def _sentences(*parts: str) -> str:
    return ". ".join(part.removesuffix(".") for part in parts if part)
