import doctest
import json

import pytest

from scorekeeper import tournament
from scorekeeper.core.errors import ConflictError, MalformedError, RuleError
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw
from scorekeeper.tournament.commands.dispatch import COMMANDS, apply_command, command_from_json
from scorekeeper.tournament.commands.pairings import FixPair, Publish, Release, SetSitOut, Swap, TakeBack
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
from scorekeeper.tournament.commands.roster import (
    AddEntrants,
    EditEntrant,
    MoveEntrant,
    RemoveEntrant,
    RosterEntry,
    SortRoster,
    with_players,
)
from scorekeeper.tournament.commands.setup import (
    AddDivision,
    AddRound,
    ChangeDivision,
    ChangeSettings,
    DropRound,
    RemoveDivision,
    new_event,
)
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.event_json import event_from_json, event_to_json
from scorekeeper.tournament.pairing.next_round import pair_next_round
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import fixture_at_table, unfinished_fixtures
from scorekeeper.wording.tournament import log
from scorekeeper.wording.tournament.guidance import next_step_notice
from tests.tournament.desk import Desk, eventful


def refused(desk, command):
    with pytest.raises((RuleError, ConflictError)) as refusal:
        desk.do(command)
    return refusal.value


@pytest.fixture
def desk():
    """Round 1 is published: Ada and Cy at table 1, Ben and Dee at table 2."""
    desk = Desk(4)
    desk.pair()
    return desk


def test_the_packages_example_runs():
    assert doctest.testmod(tournament) == (0, 15)


def test_every_command_has_a_sentence_for_the_log():
    assert set(COMMANDS.values()) == log._WORDS.keys()


def test_the_next_step_leads_from_nothing_to_the_final_report():
    event = new_event({"name": "Spring Open"})
    division, steps = event.next_id, []
    for command in (
        AddEntrants((RosterEntry("Ada"), RosterEntry("Ben"))),
        AddRound(division),
        ChangeSettings({"word_list": "club"}),
        CheckIn(),
        lambda event: pair_next_round(event, division),
        Publish(division, 1),
        lambda event: EnterResult(fixture_at_table(event, 1).match.id, (400, 300)),
    ):
        steps.append(next_step_notice(event).code)
        event = apply_command(event, command(event) if callable(command) else command)
    assert steps == ["add-players", "plan-rounds", "choose-word-list", "check-in", "pair", "publish", "enter-results"]
    assert next_step_notice(event).code == "finished"
    assert (
        next_step_notice(apply_command(event, Dispute(fixture_at_table(event, 1).match.id, "Recount"))).code
        == "settle-dispute"
    )


def test_no_round_is_published_until_a_word_list_is_chosen():
    desk = Desk(2, word_list=None)
    desk.draft()
    assert refused(desk, Publish(desk.id, 1)).code == "no-word-list"


def test_someone_not_checked_in_is_not_paired_and_misses_the_round():
    desk = Desk(5)
    desk.do(CheckIn(desk.ids("Ben"), present=False))
    assert desk.warnings() == ["not-checked-in"]
    desk.play()
    desk.do(CheckIn(desk.ids("Ben")))
    desk.do(SetSitOut(desk.id, 1, desk["Ben"], "absence"))
    assert (desk.record("Ben"), desk.log[-1]) == ((0, 0, 0), "Round 1: Ben has an excused absence (was a forfeit).")
    assert refused(desk, CheckIn(desk.ids("Ada"), present=False)).code == "round-published"


def test_a_return_keeps_the_record_and_is_paired_again():
    desk = Desk(6)
    desk.play()
    desk.do(Withdraw(desk["Ada"], "absence"))
    desk.play()
    desk.do(Return(desk["Ada"]))
    desk.pair()
    assert (desk.record("Ada"), len(desk.pairs())) == ((1, 0, 50), 3)


def test_someone_who_leaves_before_a_round_begins_does_not_keep_its_bye():
    desk = Desk(3)
    desk.pair()
    desk.do(Withdraw(desk["Cy"]))
    assert desk.record("Cy") == (0, 1, -50)


def test_an_entry_list_is_taken_whole_or_not_at_all(desk):
    assert refused(desk, AddEntrants((RosterEntry("Eli"), RosterEntry(" a DA ", division="B")))).code == "name-taken"
    desk.do(AddEntrants((RosterEntry("Eli", division="b"), RosterEntry("Pat", division="B"))))
    assert [(each.name, len(each.entrants), len(each.plan)) for each in desk.event.divisions] == [
        ("A", 4, 5),
        ("b", 2, 5),
    ]
    assert refused(desk, AddEntrants((RosterEntry("Sam"),))).code == "division-needed"


def test_only_someone_who_has_had_no_match_is_moved_or_removed(desk):
    desk.do(AddDivision("B"))
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    other = desk.event.divisions[1].id
    desk.do(MoveEntrant(desk["Eli"], other))
    assert (desk.round.sit_outs, refused(desk, RemoveDivision(other)).code) == ((), "division-in-use")
    assert refused(desk, RemoveEntrant(desk["Ada"])).code == "has-played"
    desk.do(RemoveEntrant(desk["Eli"]))
    desk.do(RemoveDivision(other))
    assert len(desk.event.divisions) == 1


def test_a_roster_is_numbered_by_rating_and_linked_to_players():
    desk = Desk(3)
    desk.do(EditEntrant(desk["Cy"], {"rating": 2000}))
    assert desk.log[-1] == "Changed the entry of Cy: rating from 1894 to 2000."
    desk.do(SortRoster(desk.id))
    linked = with_players(desk.event, lambda entrant: entrant.name.lower())
    assert [entrant.player for entrant in linked.entrants] == ["cy", "ada", "ben"]


def test_rounds_are_added_and_dropped_but_a_published_one_stays(desk):
    desk.do(AddRound(desk.id, RoundPlan("koth", None)))
    desk.do(DropRound(desk.id, 2))
    assert [plan.system for plan in desk.division.plan] == ["swiss"] * 4 + ["koth"]
    assert refused(desk, DropRound(desk.id, 1)).code == "round-published"
    assert refused(desk, ChangeDivision(desk.id, plan=())).code == "round-published"


def test_new_tiebreaks_or_caps_draw_a_question_once_play_has_begun(desk):
    desk.finish()
    assert refused(desk, ChangeSettings({"tiebreaks": ["buchholz"]})).confirmable
    assert refused(desk, ChangeDivision(desk.id, plan=(RoundPlan(cap=10),))).confirmable
    desk.do(ChangeDivision(desk.id, plan=(RoundPlan(cap=10),), confirmed=True))
    assert desk.record("Ada") == (1, 0, 10)


def test_a_swap_keeps_the_tables_and_a_fixed_pair_rehouses_the_rest():
    desk = Desk(5)
    desk.draft()
    desk.do(Swap(desk.id, 1, desk.ids("Cy Fay")))
    assert (desk.pairs(), desk.byes(), desk.match("Fay").table) == ({"Ada Fay", "Ben Dee"}, ["Cy"], 1)
    desk.do(FixPair(desk.id, 1, desk.ids("Ada Ben")))
    assert desk.pairs() == {"Ada Ben", "Dee Fay"}
    desk.do(Release(desk.id, 1, desk["Ada"]))
    desk.draft()
    assert desk.pairs() == {"Ada Cy", "Ben Dee"}


def test_a_round_is_taken_back_only_until_it_begins(desk):
    matches = desk.round.matches
    desk.do(TakeBack(desk.id, 1))
    assert refused(desk, EnterResult(matches[0].id, (400, 300))).code == "not-published"
    desk.publish()
    assert desk.round.matches == matches
    desk.do(LinkGame(matches[0].id, "game-1"))
    assert refused(desk, TakeBack(desk.id, 1)).code == "round-begun"
    assert refused(desk, Swap(desk.id, 1, desk.ids("Ada Ben"))).code == "match-begun"
    assert refused(desk, LinkGame(matches[0].id, "game-2")).code == "game-linked"


def test_a_round_from_paper_must_place_everyone_once():
    desk = Desk(4, rounds=0)
    with pytest.raises(RuleError, match="no place for Cy and Dee"):
        desk.paper("Ada 400 Ben 300")
    with pytest.raises(MalformedError, match="Ada is named twice"):
        desk.paper("Ada 400 Ben 300", "Cy 400 Ada 300")
    desk.paper("Ada 400 Ben 300", "Cy 400 Dee 300")
    assert desk.division.finished


@pytest.mark.parametrize(("scores", "asks"), [((99, 400), True), ((400, 801), True), ((100, 800), False)])
def test_a_score_under_100_or_over_800_draws_a_question(desk, scores, asks):
    if asks:
        assert refused(desk, EnterResult(desk.match("Ada").id, scores)).code == "odd-score"
    desk.do(EnterResult(desk.match("Ada").id, scores, confirmed=asks))
    assert desk.match("Ada").result.scores == scores


def test_a_second_slip_draws_a_question_and_needs_a_reason(desk):
    match = fixture_at_table(desk.event, 1).match.id
    desk.do(EnterResult(match, (400, 300)))
    assert [each.match.table for each in unfinished_fixtures(desk.event)] == [2]
    question = refused(desk, EnterResult(match, (300, 400)))
    assert question.confirmable
    assert question.message == (
        "Table 1 in round 1 already has a result: Ada 400, Cy 300. Put Ada 300, Cy 400 in its place?"
    )
    assert refused(desk, EnterResult(match, (300, 400), confirmed=True)).code == "reason-needed"
    desk.do(EnterResult(match, (300, 400), confirmed=True, reason="typed in the wrong order"))
    assert desk.log[-1] == (
        "Table 1 in round 1: typed Ada 300, Cy 400 (was Ada 400, Cy 300). Reason: typed in the wrong order."
    )


def test_a_signed_slip_outranks_a_recorded_game_whichever_comes_first(desk):
    one, two = (match.id for match in desk.round.matches)
    desk.do(RecordGame(one, (400, 300)))
    assert refused(desk, SendSlip(one, (410, 300))).code == "second-result"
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
    assert refused(desk, CorrectResult(desk.match("Ada", 1).id, (300, 400))).code == "reason-needed"
    desk.do(CorrectResult(desk.match("Ada", 1).id, (300, 400), reason="Recount"))
    assert (desk.pairs(), desk.warnings(), next_step_notice(desk.event).code) == (
        pairs,
        ["old-standings"],
        "pair-again",
    )
    desk.do(EnterResult(desk.match("Ada").id, (400, 300)))
    assert (desk.warnings(), next_step_notice(desk.event).code) == ([], "enter-results")


def test_two_people_conflict_only_when_they_change_the_same_thing(desk):
    one, two = (match.id for match in desk.round.matches)
    seen = desk.event.revision
    desk.do(EnterResult(one, (400, 300), revision=seen))
    desk.do(EnterResult(two, (400, 300), revision=seen))
    seen = desk.event.revision
    commands = [
        CorrectResult(one, (410, 300), reason="Recount", revision=seen),
        CorrectResult(two, (410, 300), reason="Recount", revision=seen),
        EditEntrant(desk["Ada"], {"team": "Red"}, revision=seen),
        EditEntrant(desk["Ben"], {"team": "Red"}, revision=seen),
        ChangeSettings({"name": "Summer Open"}, revision=seen),
        AddRound(desk.id, revision=seen),
        pair_next_round(desk.event, desk.id),
    ]
    for command in commands:
        desk.do(command)
    for command in [*commands, EnterResult(one, (1, 2), confirmed=True, reason="Slip", revision=seen)]:
        assert isinstance(refused(desk, command), ConflictError)


def test_a_slip_for_a_match_that_was_paired_away_is_a_conflict(desk):
    old = desk.match("Ada").id
    desk.do(Swap(desk.id, 1, desk.ids("Ada Ben")))
    assert refused(desk, SendSlip(old, (400, 300))).code == "conflict"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([], "command"),
        ({"type": "dance"}, "type"),
        ({"type": "enter-result", "scores": [1, 2]}, "match"),
        ({"type": "enter-result", "match": 6, "scores": [400]}, "scores"),
        ({"type": "enter-result", "match": 6, "scores": [400, True]}, "scores"),
        ({"type": "enter-result", "match": 6, "scores": [400, 10_001]}, "scores"),
        ({"type": "enter-result", "match": 999, "scores": [400, 300]}, "match"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "starter": 1}, "starter"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "confirmed": True}, "revision"),
        ({"type": "enter-result", "match": 6, "scores": [400, 300], "confirm": True}, "enter-result"),
        ({"type": "publish", "division": 1, "round": 1}, "revision"),
        ({"type": "add-entrants", "entries": [{"name": " "}]}, "name"),
        ({"type": "add-entrants", "entries": [{"name": "A\x00"}]}, "name"),
        ({"type": "add-division", "name": "B", "plan": [{"system": "ladder"}]}, "system"),
        ({"type": "change-settings", "revision": 4, "changes": {"date": "14/3/2026"}}, "date"),
        ({"type": "edit-entrant", "revision": 4, "entrant": 2, "changes": {"status": "withdrawn"}}, "changes"),
    ],
)
def test_a_malformed_command_names_its_field(desk, body, field):
    with pytest.raises(MalformedError) as refusal:
        desk.do(command_from_json(body))
    assert refusal.value.field == field


def test_unknown_rules_are_refused(desk):
    assert refused(desk, ChangeSettings({"options": {"challenge": "none"}})).code == "bad-setup"


def test_an_event_goes_to_json_and_back_and_a_newer_or_damaged_one_is_refused():
    event = eventful().event
    stored = json.loads(json.dumps(event_to_json(event)))
    assert event_from_json(stored) == event
    with pytest.raises(MalformedError, match="newer"):
        event_from_json(stored | {"version": 2})
    with pytest.raises(MalformedError, match="damaged"):
        event_from_json(stored | {"event": {"divisions": [7]}})
