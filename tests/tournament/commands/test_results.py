"""Slips, recorded games, corrections and disputes."""

import pytest

from scorekeeper.tournament.commands.attendance import ArriveLate
from scorekeeper.tournament.commands.results import (
    ClearResult,
    CorrectResult,
    Dispute,
    EnterResult,
    LinkGame,
    RecordGame,
    SendSlip,
    Settle,
)
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.tables import fixture_at_table, unfinished_fixtures
from scorekeeper.wording.tournament.guidance import next_step_notice


@pytest.mark.parametrize(("scores", "asks"), [((99, 400), True), ((400, 801), True), ((100, 800), False)])
def test_a_score_under_100_or_over_800_draws_a_question(desk, scores, asks):
    if asks:
        assert desk.refused(EnterResult(desk.match("Ada").id, scores)).code == "odd-score"
    desk.do(EnterResult(desk.match("Ada").id, scores, confirmed=asks))
    assert desk.match("Ada").result.scores == scores


def test_a_second_slip_draws_a_question_and_needs_a_reason(desk):
    match = fixture_at_table(desk.event, 1).match.id
    desk.do(EnterResult(match, (400, 300)))
    assert [each.match.table for each in unfinished_fixtures(desk.event)] == [2]
    question = desk.refused(EnterResult(match, (300, 400)))
    assert question.confirmable
    assert question.message == (
        "Table 1 in round 1 already has a result: Ada 400, Cy 300. Put Ada 300, Cy 400 in its place?"
    )
    assert desk.refused(EnterResult(match, (300, 400), confirmed=True)).code == "reason-needed"
    desk.do(EnterResult(match, (300, 400), confirmed=True, reason="typed in the wrong order"))
    assert desk.log[-1] == (
        "Table 1 in round 1: typed Ada 300, Cy 400 (was Ada 400, Cy 300). Reason: typed in the wrong order."
    )


def test_a_signed_slip_outranks_a_recorded_game_whichever_comes_first(desk):
    one, two = (match.id for match in desk.round.matches)
    desk.do(RecordGame(one, (400, 300)))
    assert desk.refused(SendSlip(one, (410, 300))).code == "second-result"
    desk.do(SendSlip(one, (410, 300), confirmed=True))
    desk.do(EnterResult(two, (420, 300)))
    desk.do(RecordGame(two, (400, 300)))
    assert [(each.result.source, each.result.scores[0]) for each in desk.round.matches] == [
        ("sent", 410),
        ("typed", 420),
    ]
    assert desk.warnings() == ["slip-differs"] * 2
    desk.do(ClearResult(two, "Wrong table"))
    assert desk.match("Ben").result.source == "game"


def test_a_slip_that_agrees_with_the_game_asks_nothing_and_a_reopened_game_has_no_result(desk):
    one, two = (match.id for match in desk.round.matches)
    for match in (one, two):
        desk.do(RecordGame(match, (400, 90)))
    desk.do(EnterResult(one, (400, 90)))
    for match in (one, two):
        desk.do(LinkGame(match, f"game-{match}"))
    assert [each.match.id for each in unfinished_fixtures(desk.event)] == [two]


def test_a_table_cannot_replace_a_slip_but_only_dispute_it(desk):
    match = desk.match("Ada").id
    desk.do(EnterResult(match, (400, 300)))
    desk.do(SendSlip(match, (300, 400), confirmed=True))
    assert (desk.record("Ada"), desk.warnings()) == ((1, 0, 100), ["disputed"])
    desk.do(Settle(match))
    assert desk.warnings() == []


def test_a_correction_never_pairs_a_round_again_but_says_that_it_used_old_standings(desk):
    desk.finish()
    desk.do(Dispute(desk.match("Ada").id, "Recount"))
    desk.pair()
    pairs = desk.pairs()
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    assert desk.warnings() == ["disputed"]
    assert desk.refused(CorrectResult(desk.match("Ada", 1).id, (300, 400))).code == "reason-needed"
    desk.do(CorrectResult(desk.match("Ada", 1).id, (300, 400), reason="Recount"))
    assert (desk.pairs(), desk.warnings(), next_step_notice(desk.event).code) == (
        pairs,
        ["old-standings"],
        "pair-again",
    )
    desk.do(EnterResult(desk.match("Ada").id, (400, 300)))
    assert (desk.warnings(), next_step_notice(desk.event).code) == ([], "enter-results")
