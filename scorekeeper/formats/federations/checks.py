"""Checking an event before its results go to a federation. Its entrants are checked in `entrant_checks`."""

from collections.abc import Iterator
from typing import get_args

from scorekeeper.core.errors import FileError
from scorekeeper.core.phrases import counted
from scorekeeper.formats.federations.entrant_checks import entrant_findings
from scorekeeper.formats.federations.findings import Finding
from scorekeeper.formats.federations.names import entrants_who_played
from scorekeeper.formats.federations.results import write_results
from scorekeeper.formats.tsh.names import NASPA_NUMBER
from scorekeeper.tournament.event import Division, Event, Fixture
from scorekeeper.tournament.phrases import match_name
from scorekeeper.tournament.rating_lists import Federation, RatingList, uses_collins
from scorekeeper.tournament.settings import Settings

UNWRITABLE = "not-expressible"  # The code of the one finding with which there is no file at all.

_FEWEST_PLAYERS = 4
_LEVELS = get_args(Finding.__annotations__["level"])


def check_event(event: Event, federation: Federation, listed: RatingList | None = None) -> list[Finding]:
    """Return all that stands between an event and its rating, the gravest first."""
    played = entrants_who_played(event)
    findings = [] if federation == "wespa" else list(_settings_findings(event.settings, federation))
    if not played:
        findings.append(Finding("refused", "no-games", "No game has a result yet."))
    try:
        write_results(event, federation, listed)
    except FileError as error:
        if federation == "wespa" and not event.settings.date:
            findings.append(Finding("refused", UNWRITABLE, "WESPA needs the event's date.", field="date"))
        else:
            findings.append(Finding("refused", UNWRITABLE, error.cause))
    for division in event.divisions:
        findings += _division_findings(division, federation, played) if division.entrants else ()
    for fixture in event.fixtures():
        findings += _match_findings(event, fixture, federation) if fixture.round and fixture.in_play else ()
    findings += entrant_findings(event, federation, listed, played)
    return sorted(findings, key=lambda finding: _LEVELS.index(finding.level))


def _settings_findings(settings: Settings, federation: Federation) -> Iterator[Finding]:
    if not settings.tournament_id:
        message = f"{'The ABSP' if federation == 'absp' else 'NASPA'} needs the number that it gave the tournament."
        yield Finding("refused", "no-tournament-id", message, field="tournament_id")
    elif not settings.tournament_id.isdecimal():
        message = f"The tournament's number is {settings.tournament_id}, which is more than figures. Check it."
        yield Finding("note", "odd-tournament-id", message, field="tournament_id")
    if federation != "absp" and not NASPA_NUMBER.fullmatch(settings.director_id):
        message = "NASPA needs the director's member number: two capitals and six figures, such as AA000000."
        yield Finding("refused", "no-director-id", message, field="director_id")
    if federation == "naspa" and uses_collins(settings):
        message = "The word list seems to be Collins, which NASPA rates apart. Choose NASPA, Collins."
        yield Finding("misread", "other-word-list", message)


def _division_findings(division: Division, federation: Federation, played: set[int]) -> Iterator[Finding]:
    name, id_ = f"Division {division.name}", division.id
    players = sum(each.id in played for each in division.entrants) if played else len(division.entrants)
    if federation.startswith("naspa") and players < _FEWEST_PLAYERS:
        message = f"{name} has {counted(players, 'player')}{' with a game' if played else ''}, and NASPA needs four."
        yield Finding("refused", "small-division", message, division=id_)
    if played and (left := len(division.plan) - len(division.published)) > 0:
        message = f"{name} has {counted(left, 'round')} still to play. If play is over, shorten its plan."
        yield Finding("misread", "rounds-left", message, division=id_)
    if division.playoffs:
        message = f"{name}'s play-offs are not in the file. For one to be rated, enter it as a round."
        yield Finding("note", "play-offs", message, division=id_)
    if any(each.stage for each in division.published):
        message = f"{name}'s knockout is ordinary games to the federation, which may list its players in another order."
        yield Finding("note", "knockout", message)
    if federation == "wespa" and any(each.spread for each in division.rulings):
        yield Finding("note", "penalties", f"{name}'s penalties are not in the file. They change no rating.")


def _match_findings(event: Event, fixture: Fixture, federation: Federation) -> Iterator[Finding]:
    match, result = fixture.match, fixture.match.result
    if result and not match.dispute and not result.winner and min(result.scores or [0]) >= 0:
        return
    game = f"{' against '.join(map(event.name, match.entrants))}, at {match_name(fixture)},"
    if not result:
        yield Finding("refused", "result-missing", f"{game} has no result.", match=match.id)
    elif match.dispute:
        yield Finding("refused", "dispute", f"{game} is disputed.", match=match.id)
    if result and result.winner:
        message = f"{game} has a winner whom the scores do not show, and ratings go by the scores."
        yield Finding("misread" if federation == "wespa" else "refused", "other-winner", message, match=match.id)
    if federation == "wespa" and result and min(result.scores or [0]) < 0:
        message = f"{game} has a negative score, which a reader of TOU files may take for one near 1,000."
        yield Finding("misread", "negative-score", f"{message} Tell the ratings officer.", match=match.id)
