"""What keeps a large event quick: answers that are worked out once, and pairing that goes in parts and pauses."""

from dataclasses import replace
from random import Random

from scorekeeper.tournament.commands.pairings import PaperPair, TypeRound
from scorekeeper.tournament.commands.results import Dispute, EnterResult
from scorekeeper.tournament.commands.rulings import GivePenalty
from scorekeeper.tournament.commands.setup import ChangeSettings
from scorekeeper.tournament.event import for_viewers
from scorekeeper.tournament.pairing import swiss
from scorekeeper.tournament.pairing.next_round import pair_next_round
from scorekeeper.tournament.reports.scorecards import division_scorecards
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.wording.tournament.places import place_reasons
from tests.tournament.desk import Desk


def test_a_slip_leaves_the_lines_of_earlier_rounds_as_they_were_worked_out():
    desk = Desk(6)
    desk.play(2)
    desk.pair()
    before = division_scorecards(desk.event, desk.id)[desk["Ada"]]
    desk.do(EnterResult(desk.match("Ada").id, (400, 300)))
    after = division_scorecards(for_viewers(desk.event), desk.id)[desk["Ada"]]
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, True, False]


def test_what_was_worked_out_never_outlasts_a_change():
    desk = Desk(3)
    desk.paper("Ada 400 Ben 350", byes="Cy")
    earlier = desk.event
    assert (desk.record("Ada"), desk.record("Cy")) == ((1, 0, 50), (1, 0, 50))
    desk.do(ChangeSettings({"bye_spread": 75}, confirmed=True))
    desk.do(GivePenalty(desk["Ada"], 1, -20, "Phone"))
    assert (desk.record("Ada"), desk.record("Cy")) == ((1, 0, 30), (1, 0, 75))
    assert [row.spread for row in division_standings(replace(earlier), desk.id)] == [50, 50, -50]
    desk.do(Dispute(desk.match("Ada").id, "A secret"))
    assert "secret" not in repr(division_standings(for_viewers(desk.event), desk.id))


def test_a_caller_may_change_its_own_list_of_standings():
    desk = Desk(4)
    division_standings(desk.event, desk.id).clear()
    assert len(division_standings(desk.event, desk.id, after=99)) == 4


def test_many_who_are_level_are_counted():
    desk = Desk(12)
    desk.pair()
    desk.do(EnterResult(desk.match("Ada").id, (400, 300)))
    reasons = place_reasons(division_standings(desk.event, desk.id), desk.event.settings.order)
    assert reasons[desk["Ben"]] == "Level with Cy, Dee, Fay and 6 more on wins, losses and spread"


def test_a_very_large_field_is_matched_in_parts_with_opponents_as_near_in_wins(monkeypatch):
    desk, chance = Desk([f"Player {number}" for number in range(600)]), Random(1)
    ids = [entrant.id for entrant in desk.event.entrants]
    for number in (1, 2, 3):
        chance.shuffle(ids)
        pairs = tuple(PaperPair(pair, scores=(400, 350)) for pair in zip(ids[::2], ids[1::2], strict=True))
        desk.do(TypeRound(desk.id, number, pairs))
    wins = {row.entrant.id: row.wins for row in desk.table().values()}
    sizes, pauses, match = [], [], swiss.best_matching
    monkeypatch.setattr(swiss, "best_matching", lambda nodes, edges: sizes.append(nodes) or match(nodes, edges))

    def gaps(**how):
        draft = pair_next_round(desk.event, desk.id, **how)
        return sorted(abs(wins[pair.entrants[0]] - wins[pair.entrants[1]]) for pair in draft.pairs)

    in_parts = gaps(pause=lambda: pauses.append(None))
    assert (sum(sizes), max(sizes) <= 400, len(pauses) >= 600) == (600, True, True)
    monkeypatch.setattr(swiss, "ONE_MATCHING_UP_TO", 600)
    assert gaps() == in_parts
