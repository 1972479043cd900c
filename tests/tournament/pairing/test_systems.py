from collections import Counter
from itertools import combinations

import pytest

from scorekeeper.core.errors import QuestionError, RuleError
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.matches import SetStarter
from scorekeeper.tournament.commands.pairings import FixPair, SetSitOut
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant, RosterEntry
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.pairing import swiss
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.pairing.pool import NoPairingError, Pool
from scorekeeper.tournament.pairing.round_robin import rounds_needed
from scorekeeper.tournament.pairing.systems import SYSTEMS
from scorekeeper.tournament.rounds import History
from scorekeeper.tournament.settings import Gibson, Prize, RoundPlan
from scorekeeper.wording.tournament.guidance import warning_notices
from tests.tournament.desk import Desk


def test_swiss_round_one_is_the_top_half_against_the_bottom_half():
    desk = Desk(7)
    desk.draft()
    assert (desk.pairs(), desk.byes()) == ({"Ada Dee", "Ben Fay", "Cy Gus"}, ["Hal"])


def test_swiss_pairs_within_groups_and_an_odd_group_borrows_the_next_player():
    desk = Desk(6)
    desk.paper("Ada 460 Gus 400", "Cy 420 Dee 400", "Fay 400 Ben 440")
    desk.do(SetStarter(desk.match("Ada").id))
    desk.do(SetStarter(desk.match("Ben").id))
    desk.do(SetStarter(desk.match("Cy").id))
    desk.draft()
    assert desk.pairs() == {"Ada Cy", "Ben Dee", "Fay Gus"}


def test_swiss_prefers_one_due_first_against_one_due_second_to_half_the_group_apart():
    desk = Desk(8)
    desk.paper("Ada 490 Fay 400", "Gus 400 Ben 480", "Cy 470 Hal 400", "Ivy 400 Dee 460")
    desk.draft()
    assert desk.pairs() & {"Ada Cy", "Ben Dee"} == set()
    assert {desk.event.name(match.starter) for match in desk.round.matches} == {"Ben", "Dee", "Fay", "Hal"}


def test_swiss_borrows_a_lower_player_to_even_out_the_starts():
    players, history = (1, 2, 3, 4), History([])
    history.firsts.update([1, 2])
    history.seconds.update([3, 4])
    assert swiss.swiss_pairs(Pool(players, {1: 2, 2: 1, 3: 1, 4: 1}, history), players) == [(1, 3), (2, 4)]


def test_swiss_prefers_fewest_repeats_and_then_not_the_last_opponent():
    desk = Desk(4, repeats=3)
    desk.paper("Ada 400 Cy 400", "Ben 400 Dee 400")
    desk.paper("Ada 400 Ben 400", "Cy 400 Dee 400")
    desk.draft()
    assert desk.pairs() == {"Ada Dee", "Ben Cy"}
    desk.paper("Dee 400 Ada 400", "Ben 400 Cy 400")
    desk.draft()
    assert "Ada Dee" not in desk.pairs()


def test_a_large_swiss_widens_its_reach_until_everyone_is_paired():
    players, history = tuple(range(1, 241)), History([])
    history.met[1].update(range(2, 240))
    pairs = swiss.swiss_pairs(Pool(players, dict.fromkeys(players, 0), history), players)
    assert (pairs[0], len(pairs)) == ((1, 240), 120)


def test_a_large_swiss_keeps_the_groups_and_the_starts_of_the_full_graph(monkeypatch):
    desk = Desk(210, draw_starts=True)
    desk.play(3)
    wins, history = {row.entrant.id: row.wins for row in desk.table().values()}, History(desk.division.rounds)

    def faults():
        pairs = [each.entrants for each in pair_next_round(desk.event, desk.id).pairs]
        return sum((wins[a] - wins[b]) ** 2 for a, b in pairs), sum(history.due(a) == history.due(b) for a, b in pairs)

    near = faults()
    monkeypatch.setattr(swiss, "ALL_PAIRS_UP_TO", 210)
    assert near == faults()


def test_king_of_the_hill_takes_the_next_one_down_who_leaves_the_rest_pairable():
    desk = Desk(6, system="koth")
    desk.paper("Ada 400 Ben 400", "Cy 400 Dee 400", "Fay 400 Gus 400")
    desk.paper("Ada 400 Fay 400", "Ben 400 Dee 400", "Cy 400 Gus 400")
    desk.draft()
    assert desk.pairs() == {"Ada Cy", "Ben Fay", "Dee Gus"}
    desk.draft(repeats=1)
    assert desk.pairs() == {"Ada Ben", "Cy Dee", "Fay Gus"}


def test_random_pairing_follows_its_seed():
    desk = Desk(12, system="random")
    drafts = [pair_next_round(desk.event, desk.id, PairingRequest(seed=seed)) for seed in (1, 1, 2)]
    assert drafts[0] == drafts[1] != drafts[2]


@pytest.mark.parametrize("players", range(2, 12))
def test_a_round_robin_meets_everyone_once_a_cycle_and_reverses_the_starts(players):
    cycle = rounds_needed(players)
    desk = Desk(players, 2 * cycle, "round-robin")
    desk.play(2 * cycle)
    first, both = History(desk.division.rounds[:cycle]), desk.division.rounds
    ids = [entrant.id for entrant in desk.event.entrants]
    assert {first.met[one][other] for one, other in combinations(ids, 2)} == {1}
    assert {first.byes[each] for each in ids} == {players % 2}
    assert {abs(first.firsts[each] - first.seconds[each]) for each in ids} == {1 - players % 2}
    starts = Counter((match.starter, match.opponent(match.starter)) for each in both for match in each.matches)
    assert (len(starts), set(starts.values())) == (players * (players - 1), {1})


def test_a_round_robin_keeps_its_schedule_after_a_withdrawal():
    whole, short = Desk(6, 5, "round-robin"), Desk(6, 5, "round-robin")
    whole.play()
    short.play()
    short.do(Withdraw(short["Cy"]))
    for _ in range(4):
        whole.play()
        short.play()
        assert short.pairs() == {pair for pair in whole.pairs() if "Cy" not in pair}
        assert short.byes() == [whole.event.name(whole.match("Cy").opponent(whole["Cy"]))]


@pytest.mark.parametrize(("players", "bye"), [(6, ""), (7, "Hal")])
def test_a_round_robin_goes_on_from_a_first_round_paired_on_paper(players, bye):
    desk = Desk(players, rounds_needed(players), "round-robin")
    desk.paper("Ada 400 Cy 300", "Gus 400 Ben 300", "Dee 400 Fay 300", byes=bye)
    desk.play(rounds_needed(players) - 1)
    history = History(desk.division.rounds)
    assert [sorted(met.values()) for met in history.met.values()] == [[1] * (players - 1)] * players
    assert max(abs(history.firsts[each] - history.seconds[each]) for each in history.met) <= 1


def test_a_latecomer_takes_a_round_robins_empty_seat_and_a_full_one_says_what_to_do():
    desk = Desk(5, 5, "round-robin")
    desk.play()
    desk.do(ArriveLate(desk.id, PlayerDetails("Eli")))
    desk.play()
    assert (len(desk.pairs()), desk.byes()) == (3, [])
    desk.do(ArriveLate(desk.id, PlayerDetails("Pat")))
    with pytest.raises(NoPairingError, match="another system"):
        desk.draft()


def test_manual_pairs_stay_and_any_system_pairs_the_rest():
    desk = Desk(6, system="manual")
    desk.do(FixPair(desk.id, 1, desk.ids("Ada Gus")))
    desk.draft()
    with pytest.raises(RuleError, match="no place for Ben, Cy, Dee and Fay"):
        desk.publish()
    desk.play(system="koth")
    assert desk.pairs() == {"Ada Gus", "Ben Cy", "Dee Fay"}
    desk.do(FixPair(desk.id, 2, desk.ids("Ada Gus")))
    assert [each.message for each in warning_notices(desk.event)] == ["In round 2, Ada and Gus have met once before."]


def test_when_no_pairing_is_legal_it_says_why_and_offers_one_more_repeat():
    desk = Desk(4)
    desk.play(3)
    with pytest.raises(NoPairingError, match=r"Round 4 cannot be paired without a repeat: Ada, .* nobody") as refusal:
        desk.draft()
    desk.draft(repeats=refusal.value.repeats)
    assert (refusal.value.repeats, len(desk.pairs())) == (1, 2)


def test_the_bye_passes_up_when_the_rest_cannot_be_paired():
    desk = Desk(3)
    desk.paper("Ada 400 Ben 400", absences="Cy")
    desk.draft()
    assert (desk.byes(), desk.pairs()) == (["Ben"], {"Ada Cy"})


def test_fewer_firsts_start_then_more_seconds_then_a_draw():
    desk = Desk(4)
    desk.paper("Ada 400 Ben 300", absences="Cy Dee")
    history = History(desk.division.rounds)
    starters = [history.starter(*desk.ids(pair)) for pair in ("Ada Cy", "Cy Ben", "Cy Dee")]
    assert starters == [desk["Cy"], desk["Ben"], None]
    drawn = Desk(12, draw_starts=True)
    drawn.draft()
    assert [match.starter for match in drawn.round.matches] == [match.entrants[0] for match in drawn.round.matches]


def last_round(lead, players=6, **gibson):
    """With one round left Ada has 2 wins, and leads Ben, on 1, by `lead` points. Cy and Dee have 1 too."""
    desk = Desk(players, 3, "koth", None, gibson=gibson)
    resting = " ".join(list(desk.table())[6:])
    desk.paper(f"Ada {300 + lead} Gus 300", "Ben 401 Fay 300", "Cy 400 Dee 390", absences=resting)
    desk.paper("Ada 400 Cy 300", "Ben 299 Dee 300", "Fay 300 Gus 300", absences=resting)
    return desk


def test_a_clinched_leader_meets_the_highest_ranked_who_can_win_no_prize():
    desk = last_round(1000)
    desk.do(EditEntrant(desk["Ben"], {"prize_class": "B"}))
    desk.do(ChangeDivision(desk.id, prizes=(Prize(), Prize("class", prize_class="B"))))
    desk.draft()
    assert "Ada Dee" in desk.pairs()


@pytest.mark.parametrize(
    ("lead", "gibson", "opponent"),
    [(1000, {}, "Fay"), (999, {}, "Ben"), (500, {"spreads": [500, 700]}, "Fay"), (499, {"spreads": [500]}, "Ben")],
)
def test_a_clinched_leader_meets_the_last_placed_not_yet_met_if_all_can_win_a_prize(lead, gibson, opponent):
    desk = last_round(lead, **gibson)
    desk.do(ChangeDivision(desk.id, prizes=(Prize(place=1), Prize(place=2))))
    desk.draft()
    assert f"Ada {opponent}" in desk.pairs()


def test_a_clinched_leader_gets_the_bye():
    desk = last_round(1000, players=7)
    desk.draft()
    assert desk.byes() == ["Ada"]


def test_where_two_qualify_the_clinched_meet_each_other():
    desk = Desk(6, 3, "swiss", 2, gibson={"places": 2})
    desk.paper("Ada 400 Ben 400", "Cy 400 Dee 400", "Fay 400 Gus 400")
    desk.paper(byes="Ada Ben", absences="Cy Dee Fay Gus")
    for name in ("Ada", "Ben"):
        desk.do(SetSitOut(desk.id, 2, desk[name], "bye", 1000))
    desk.draft()
    assert "Ada Ben" in desk.pairs()


def test_gibson_thresholds_by_rounds_left():
    assert [Gibson().threshold(left) for left in (1, 3)] == [1000, 3000]
    assert [Gibson(1, (500, 700), 300).threshold(left) for left in (1, 2, 3, 4)] == [500, 700, 1000, 1300]


def test_pairing_with_results_missing_lists_the_tables_and_the_round_before_last_does_not_ask():
    desk = Desk(8, [RoundPlan(), RoundPlan(), RoundPlan(lag=True)])
    desk.play()
    desk.pair()
    desk.do(EnterResult(desk.round.matches[1].id, (400, 300)))
    met = desk.pairs()
    with pytest.raises(QuestionError, match="tables 1, 3 and 4 in round 2"):
        desk.draft(after=2)
    desk.draft()
    assert (desk.round.basis.after, desk.pairs() & met) == (1, set())


def test_tables_are_numbered_across_divisions_around_a_fixed_one():
    desk = Desk(6)
    desk.do(AddEntrants(tuple(RosterEntry(name, division="B") for name in "WXYZ"), present=True))
    desk.do(EditEntrant(desk["Z"], {"table": 2}))
    desk.do(pair_next_round(desk.event, desk.event.divisions[1].id))
    desk.draft()

    def tables():
        return [[match.table for match in each.draft.matches] for each in desk.event.divisions]

    assert tables() == [[1, 3, 4], [2, 5]]
    assert desk.event.divisions[1].draft.places[desk["Z"]].table == 2
    desk.do(EditEntrant(desk["Z"], {"table": 20}))
    assert tables() == [[1, 2, 3], [4, 20]]


@pytest.mark.parametrize("system", [name for name, system in SYSTEMS.items() if not system.by_hand])
def test_every_system_places_each_player_once_and_repeats_nobody(system):
    desk = Desk(7, [RoundPlan(system, others="swiss")] * 3)
    desk.give_teams("Red Red Red Red Blue Blue Blue")
    desk.play(3)
    assert sorted(desk.round.places) == [entrant.id for entrant in desk.event.entrants]
    assert (len(desk.pairs()), len(desk.byes())) == (3, 1)
    assert max(times for met in History(desk.division.rounds).met.values() for times in met.values()) == 1


def test_a_seed_gives_the_same_random_round_in_every_release():
    desk = Desk(7, system="random")
    desk.draft(seed=42)
    assert (desk.pairs(), desk.byes()) == ({"Cy Fay", "Ada Gus", "Ben Dee"}, ["Hal"])
