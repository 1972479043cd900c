"""Commands about one match: its result, a dispute, its table, and play-offs."""

from dataclasses import replace

from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.tournament import commands as c
from scorekeeper.tournament.editing import check_seen, new_id, with_division, with_match
from scorekeeper.tournament.errors import QuestionError
from scorekeeper.tournament.event import Event, Fixture, Match, Result
from scorekeeper.tournament.history import History
from scorekeeper.tournament.seating import check_players, check_starter
from scorekeeper.tournament.table_numbers import tables_elsewhere
from scorekeeper.tournament.values import Source
from scorekeeper.tournament.wording import match_name, result_line, score_line, sentence

USUAL_SCORES = range(100, 801)


def odd_scores(event: Event, entrants: tuple[int, int], scores: tuple[int, int]) -> list[str]:
    return [
        f"{score} is a very {'low' if score < USUAL_SCORES.start else 'high'} score for {event.name(entrant)}."
        for entrant, score in zip(entrants, scores, strict=True)
        if score not in USUAL_SCORES
    ]


def _seen(event: Event, command: c.MatchCommand) -> Fixture:
    fixture = event.fixture(command.match)
    check_seen(command, fixture.match.revision, match_name(fixture))
    return fixture


def _in_play(fixture: Fixture) -> Fixture:
    if fixture.round and not fixture.round.published:
        raise RuleError("not-published", f"Round {fixture.round.number} is still a draft. Publish it first.")
    return fixture


def _with_result(fixture: Fixture) -> Fixture:
    if not fixture.match.result:
        raise RuleError("no-result", sentence(f"{match_name(fixture)} has no result yet"))
    return fixture


def _check_reason(reason: str, field: str = "reason") -> None:
    if not reason.strip():
        raise RuleError("reason-needed", "Give a reason. It goes in the log, beside the result as it was.", field=field)


def _result(match: Match, command: c.Scores, source: Source) -> Result:
    check_starter(match.entrants, command.starter)
    players = [high.entrant for high in command.high_words]
    if len(set(players).intersection(match.entrants)) < len(players):
        raise MalformedError("'high_words' must have at most one word for each of the two players.", field="high_words")
    words = tuple(replace(high, word=high.word.upper()) for high in command.high_words)
    return Result(source, command.scores, (), words, command.bingos, _winner(match, command))


def _winner(match: Match, command: c.Scores) -> int | None:
    """A slip that only repeats the scores in force leaves their winner as it is."""
    if command.winner not in (None, *match.entrants):
        raise MalformedError("'winner' must be one of the two players.", field="winner")
    if command.winner is None and isinstance(command, c.EnterResult | c.SendSlip):
        return match.result.winner if match.result and match.result.scores == command.scores else None
    return None if command.winner == match.leader(command.scores) else command.winner


def _ask_about(event: Event, fixture: Fixture, command: c.EnterResult | c.SendSlip, slip: Result) -> None:
    """One question for all that is unusual. A slip that agrees with the recorded game is no second result."""
    match = fixture.match
    agrees = slip.agrees_with(match.recorded)
    doubts = [] if agrees else odd_scores(event, match.entrants, command.scores)
    second = match.slip or (None if agrees else match.recorded)
    if second and command.confirmed:
        check_seen(command, match.revision, match_name(fixture))
    elif second:
        held = f"{match_name(fixture)} already has a {'result' if match.slip else 'recorded game'}"
        if isinstance(command, c.SendSlip) and match.slip:
            ask = "Send this one to the director all the same?"
        else:
            ask = f"Put {score_line(event, match, command.scores, slip.winner)} in its place?"
        words = [sentence(f"{held}: {result_line(event, match, second)}"), *doubts, ask]
        raise QuestionError("second-result", " ".join(words), field="scores")
    elif doubts and not command.confirmed:
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field="scores")


def _signed(event: Event, fixture: Fixture, command: c.Scores, slip: Result) -> Event:
    match = fixture.match
    if match.slip:
        slip = replace(
            slip, high_words=slip.high_words or match.slip.high_words, bingos=slip.bingos or match.slip.bingos
        )
    return with_match(event, fixture, slip=slip, starter=command.starter or match.starter, dispute=None)


def enter_result(event: Event, command: c.EnterResult) -> Event:
    fixture = _in_play(event.fixture(command.match))
    slip = _result(fixture.match, command, "typed")
    _ask_about(event, fixture, command, slip)
    if fixture.match.slip and not slip.agrees_with(fixture.match.slip):
        _check_reason(command.reason)
    return _signed(event, fixture, command, slip)


def send_slip(event: Event, command: c.SendSlip) -> Event:
    fixture = _in_play(event.fixture(command.match))
    match, slip = fixture.match, _result(fixture.match, command, "sent")
    _ask_about(event, fixture, command, slip)
    if match.slip is None:
        return with_match(event, fixture, slip=slip, starter=command.starter or match.starter)
    if slip.agrees_with(match.slip):
        return event
    return with_match(
        event, fixture, dispute=f"The table sent another slip: {score_line(event, match, command.scores, slip.winner)}."
    )


def record_game(event: Event, command: c.RecordGame) -> Event:
    fixture = _in_play(event.fixture(command.match))
    recorded = _result(fixture.match, command, "game")
    return with_match(event, fixture, recorded=recorded, starter=command.starter or fixture.match.starter)


def link_game(event: Event, command: c.LinkGame) -> Event:
    fixture = _in_play(event.fixture(command.match))
    if command.game and fixture.match.game not in (None, command.game):
        raise RuleError("game-linked", sentence(f"{match_name(fixture)} is already being scored on a tablet"))
    dispute = fixture.match.dispute if fixture.match.slip else None
    return with_match(event, fixture, game=command.game, recorded=None, dispute=dispute)


def correct_result(event: Event, command: c.CorrectResult) -> Event:
    fixture = _with_result(_seen(event, command))
    slip = _result(fixture.match, command, "typed")
    _check_reason(command.reason)
    if (doubts := odd_scores(event, fixture.match.entrants, command.scores)) and not command.confirmed:
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field="scores")
    return _signed(event, fixture, command, slip)


def forfeit(event: Event, command: c.Forfeit) -> Event:
    fixture = _in_play(_seen(event, command))
    if not command.entrants or not set(command.entrants) <= set(fixture.match.entrants):
        raise MalformedError("'entrants' must be one or both of the two players.", field="entrants")
    if fixture.match.result:
        _check_reason(command.reason)
    return with_match(
        event, fixture, slip=Result("typed", forfeited=tuple(sorted(set(command.entrants)))), dispute=None
    )


def clear_result(event: Event, command: c.ClearResult) -> Event:
    fixture = _with_result(_seen(event, command))
    if not fixture.match.slip:
        raise RuleError("no-result", "This result comes from the recorded game. Correct it, or reopen the game.")
    _check_reason(command.reason)
    return with_match(event, fixture, slip=None, dispute=None)


def dispute(event: Event, command: c.Dispute) -> Event:
    fixture = _with_result(_seen(event, command))
    _check_reason(command.note, "note")
    return with_match(event, fixture, dispute=command.note)


def settle(event: Event, command: c.Settle) -> Event:
    fixture = _seen(event, command)
    if fixture.match.dispute is None:
        raise RuleError("no-change", sentence(f"{match_name(fixture)} is not disputed"))
    return with_match(event, fixture, dispute=None)


def set_starter(event: Event, command: c.SetStarter) -> Event:
    fixture = _seen(event, command)
    check_starter(fixture.match.entrants, command.starter)
    return with_match(event, fixture, starter=command.starter)


def move_match(event: Event, command: c.MoveMatch) -> Event:
    fixture = _seen(event, command)
    division, round_, match = fixture
    if round_:
        beside = {each.table for each in round_.matches if each.id != match.id}
        if command.table in beside | tables_elsewhere(event, division, round_.number):
            raise RuleError("table-taken", f"Table {command.table} is in use. Choose a free one.", field="table")
    return with_match(event, fixture, table=command.table)


def add_playoff(event: Event, command: c.AddPlayoff) -> Event:
    division = event.division_of(command.entrants[0])
    check_players(event, division, command.entrants, active=False)
    check_seen(command, max((each.revision for each in division.playoffs), default=0), "the play-offs")
    event, id_ = new_id(event)
    starter = History(division.published).starter(*command.entrants)
    playoff = Match(id_, command.entrants, starter=starter, revision=event.revision)
    return with_division(event, division, playoffs=(*division.playoffs, playoff))


def remove_playoff(event: Event, command: c.RemovePlayoff) -> Event:
    division, round_, match = _seen(event, command)
    if round_:
        raise MalformedError("That match is not a play-off.", field="match")
    if match.begun:
        raise RuleError("match-begun", "The play-off has a result or a recorded game. Clear that first.")
    return with_division(event, division, playoffs=tuple(each for each in division.playoffs if each is not match))
