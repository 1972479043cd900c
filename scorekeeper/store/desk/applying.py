"""The result that a recount is attached to: how it stands, and correcting it when the director says so.

Each kind of result is corrected in its usual way, so its own log or history keeps the old figures.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.club.results import ClubResult
from scorekeeper.club.slips import ClubSlip
from scorekeeper.core.errors import ConflictError, ForbiddenError, RuleError
from scorekeeper.game.actions import Entry, Reopen, Sign
from scorekeeper.game.checks.legality import EVERY_WORD
from scorekeeper.game.desk.recorded import completion, has_same_plays
from scorekeeper.game.game import Game
from scorekeeper.store.access.links import Link
from scorekeeper.store.club import players, typed_results
from scorekeeper.store.db.database import writing
from scorekeeper.store.desk.attaching import OTHER_PLAYERS, seats_in
from scorekeeper.store.desk.recounts import StoredRecount
from scorekeeper.store.desk.saving import saved_record
from scorekeeper.store.games import entries, loading
from scorekeeper.store.tournament.changes import change_event
from scorekeeper.store.tournament.events import get_event
from scorekeeper.tournament.commands import results
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.phrases import match_name, result_line
from scorekeeper.wording.club.results import handicaps_included
from scorekeeper.wording.desk import REASON_FOR_THE_LOG, score_line


@dataclass(frozen=True)
class OnRecord:
    """How the result that a recount is attached to stands now."""

    title: str  # What it is, to begin a sentence.
    result: str  # Its scores in words, or nothing if it has none yet.
    agrees: bool = False  # It has the recount's scores and winner.
    lacks_plays: bool = False  # It is a game that has yet to be given the recount's plays.
    obstacle: str = ""  # Why the recount cannot correct it, if so.

    @property
    def is_settled(self) -> bool:
        return self.agrees and not self.lacks_plays


def on_record(stored: StoredRecount, game: Game) -> OnRecord | None:
    """Compare a recount's game with the result that the recount is attached to, if there is one."""
    subject = stored.subject
    if subject.event_id:
        return _match_on_record(stored, game, get_event(subject.event_id).event)
    if subject.points_game_id:
        played = loading.get_game(subject.points_game_id).game
        result = score_line([seat.name for seat in played.setup.seats], played.scores) if played.outcome else ""
        agrees = (played.scores, played.winners) == (game.scores, game.winners)
        return OnRecord("The game that was scored by points", result, agrees, not has_same_plays(played, game))
    if subject.result_id:
        return _result_on_record(subject.result_id, game)
    return None


def apply_recount(stored: StoredRecount, seen: str, game_seq: int | None, by: Link) -> None:
    """Put a saved recount in place of its result. A second time changes nothing.

    That is for the director, though a scorer may give an unsigned game its plays if the result stays the same.
    `seen` and `game_seq` are the result in words and the recount's own, as the sender's page had them.
    """
    if not stored.is_saved:
        raise RuleError("not-finished", "Save the recount first.")
    game = saved_record(stored).game
    standing = on_record(stored, game)
    if standing is None or standing.obstacle:
        raise RuleError("no-result", standing.obstacle if standing else "Attach the recount to a result first.")
    if standing.is_settled:
        return
    if by.role != "director" and not standing.agrees:
        raise ForbiddenError("Only the director can change a result.")
    if (standing.result, stored.game_seq) != (seen, game_seq):
        raise ConflictError("stale", "The result or the recount has changed meanwhile. Check both, then try again.")
    subject = stored.subject
    if subject.points_game_id and standing.lacks_plays:
        _complete_game(subject.points_game_id, game, by)
    if subject.event_id:
        _correct_match(stored, game, subject.event_id, by)
    elif subject.result_id:
        _correct_result(subject.result_id, game, by)


def _recorded_result(stored: StoredRecount, game: Game, event: Event) -> results.RecordGame:
    """Return the recount's result in the match's terms."""
    match = event.fixture(stored.subject.match_id or 0).match
    first = stored.subject.entrants[stored.papers.first]
    return results.record_game_command(match, first, game, game.scores, game.winners)


def _match_on_record(stored: StoredRecount, game: Game, event: Event) -> OnRecord:
    subject = stored.subject
    fixture = next((each for each in event.fixtures() if each.match.id == subject.match_id), None)
    if fixture is None or not fixture.in_play or set(fixture.match.entrants) != set(subject.entrants):
        return OnRecord(event.settings.name, "", obstacle="That pairing has since been taken back or changed.")
    match = fixture.match
    right = _recorded_result(stored, game, event)
    agrees = bool(match.result and match.result.scores == right.scores and match.winner == right.winner)
    own_game = subject.points_game_id if subject.points_game_id == match.game else None
    lacks_plays = bool(own_game and not has_same_plays(loading.get_game(own_game).game, game))
    result = result_line(event, match, match.result) if match.result else ""
    return OnRecord(f"{event.settings.name}, {match_name(fixture)}", result, agrees, lacks_plays)


def _result_on_record(result_id: str, game: Game) -> OnRecord:
    result = typed_results.get_history(result_id).result
    title = "The club's result"
    scores = [each.score for each in result.scores]
    line = score_line([each.name for each in result.scores], scores) + handicaps_included(result)
    seats = seats_in(result, game.setup, players.get_directory())
    if seats is None:
        return OnRecord(title, line, obstacle=OTHER_PLAYERS)
    if result.state == "taken-back":
        return OnRecord(title, line, obstacle="That result has been taken back.")
    right = _recounted_slip(result, game, seats)
    agrees = right.scores == tuple(scores) and right.details == tuple(own.details for own in result.scores)
    return OnRecord(title, line, agrees)


def _recounted_slip(result: ClubResult, game: Game, seats: Sequence[int]) -> ClubSlip:
    """Return the result as the recount would have it, in its own order and with its bingos and best words.

    It keeps its handicaps too, unless the recount has some of its own.
    """
    details = [own.details for own in result.scores]
    if game.setup.has_handicaps:
        details = [own._replace(handicap=game.setup.handicaps[seat]) for own, seat in zip(details, seats, strict=True)]
    own_scores = [game.scores[seat] - game.setup.handicaps[seat] for seat in seats]
    scores = tuple(score + own.handicap for score, own in zip(own_scores, details, strict=True))
    return ClubSlip(result.date, tuple(game.setup.name(seat) for seat in seats), scores, result.state, tuple(details))


def _complete_game(game_id: str, game: Game, by: Link) -> None:
    """Correct a game that was scored by points. Its club result or its match follows, as after any correction."""
    with writing() as connection:
        played = loading.read_game(connection, game_id).game
        if has_same_plays(played, game):
            return
        steps: list[Entry]
        if played.signed:
            reopening = Reopen(REASON_FOR_THE_LOG)
            steps = [reopening, completion(played.enter(reopening), game), Sign()]
        else:
            steps = [completion(played, game)]
        entries.append_in(connection, game_id, steps, by, EVERY_WORD)


def _correct_match(stored: StoredRecount, game: Game, event_id: str, by: Link) -> None:
    event = get_event(event_id).event
    if _match_on_record(stored, game, event).agrees:
        return
    right = _recorded_result(stored, game, event)
    command = results.CorrectResult if event.fixture(right.match).match.result else results.EnterResult
    figures = right.match, right.scores, right.starter, right.high_words, right.bingos
    change = command(*figures, reason=REASON_FOR_THE_LOG, confirmed=True, winner=right.winner, revision=event.revision)
    change_event(event_id, change, by, f"recount:{stored.id}:{event.revision}")


def _correct_result(result_id: str, game: Game, by: Link) -> None:
    result = typed_results.get_history(result_id).result
    seats = seats_in(result, game.setup, players.get_directory()) or ()
    typed_results.change_result(result_id, by, result.state, _recounted_slip(result, game, seats))
