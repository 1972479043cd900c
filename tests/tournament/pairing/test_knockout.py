import pytest

from scorekeeper.core.errors import RuleError
from scorekeeper.tournament.commands.attendance import Withdraw
from scorekeeper.tournament.commands.pairings import FixPair, Publish, Swap, TakeBack
from scorekeeper.tournament.commands.results import CorrectResult, EnterResult, Forfeit
from scorekeeper.tournament.commands.roster import RemoveEntrant
from scorekeeper.tournament.commands.rulings import GivePenalty
from scorekeeper.tournament.commands.setup import AddRound
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import next_step_notice
from scorekeeper.wording.tournament.knockout import bracket_lines, finish_words
from tests.tournament.desk import Desk


def win(desk, name, margin=50):
    match = desk.match(name)
    scores = 350 + margin, 350
    desk.do(EnterResult(match.id, scores if match.entrants[0] == desk[name] else scores[::-1]))


def tables(desk):
    return [" ".join(map(desk.event.name, sorted(match.entrants))) for match in desk.round.matches]


def test_seeds_meet_1_8_4_5_2_7_3_6_and_a_winner_takes_the_losers_place():
    desk = Desk(8, 3, "knockout")
    desk.pair()
    assert tables(desk) == ["Ada Ivy", "Dee Fay", "Ben Hal", "Cy Gus"]
    win(desk, "Ivy")
    desk.finish()
    desk.play()
    assert tables(desk) == ["Dee Ivy", "Ben Cy"]
    assert [each.kind for each in desk.round.sit_outs] == ["out"] * 4
    assert (desk.record("Ada"), desk.warnings()) == ((0, 1, -50), [])


def test_the_top_seeds_have_the_byes():
    desk = Desk(5, 3, "knockout")
    desk.draft()
    assert (tables(desk), desk.byes(), desk.warnings()) == (["Dee Fay"], ["Ada", "Ben", "Cy"], [])


def test_a_final_decides_the_top_places_whatever_the_records_and_the_others_play_on():
    desk = Desk(6, [*[RoundPlan("round-robin")] * 5, RoundPlan("knockout", None, cut=2, others="koth")])
    desk.play(5)
    desk.pair()
    assert tables(desk) == ["Ada Ben", "Cy Dee", "Fay Gus"]
    win(desk, "Ben", 1)
    desk.finish()
    rows = desk.table()
    assert [(name, row.decided_by) for name, row in rows.items()][:2] == [("Ben", "knockout"), ("Ada", "knockout")]
    assert rows["Ada"].spread > rows["Ben"].spread
    assert [finish_words(rows[name].finish) for name in ("Ben", "Ada")] == ["Won the final", "Lost the final"]
    assert list(desk.table(after=5))[:2] == ["Ada", "Ben"]

    desk.do(AddRound(desk.id))
    desk.play(repeats=9)
    assert (desk.round.system, next(iter(desk.table()))) == ("swiss", "Ben")


def test_after_other_rounds_as_many_qualify_as_its_rounds_allow():
    desk = Desk(10, [RoundPlan(), RoundPlan("knockout"), RoundPlan("knockout")])
    desk.paper("Kim 500 Ada 300", "Jo 490 Ben 300", "Ivy 480 Cy 300", "Hal 470 Dee 300", "Gus 460 Fay 300")
    desk.draft()
    assert tables(desk) == ["Hal Kim", "Ivy Jo"]


@pytest.mark.parametrize(
    ("margins", "sentence"),
    [
        ((-1, -1, 200), "Ben beat Ada 2–1."),
        ((30, -40, 0), "Ben beat Ada on spread, +10 to −10, level at 1½–1½."),
        ((30, -30, 0), "Ada beat Ben as the higher seed, level at 1½–1½ and on spread."),
    ],
)
def test_a_tie_goes_by_wins_then_spread_then_seed(margins, sentence):
    desk = Desk(2, [RoundPlan("knockout", games=3)] * 3)
    for margin in margins:
        desk.pair()
        win(desk, "Ada", margin)
    assert bracket_lines(desk.event, desk.id) == [("Final, over 3 games", [sentence])]
    assert (next(iter(desk.table())), desk.warnings()) == (sentence.split()[0], [])


def test_a_penalty_counts_in_a_ties_spread():
    desk = Desk(2, [RoundPlan("knockout", games=2)] * 2)
    for margin in (30, -20):
        desk.pair()
        win(desk, "Ada", margin)
    desk.do(GivePenalty(entrant=desk["Ada"], round=2, spread=-50, reason="Late"))
    assert next(iter(desk.table())) == "Ben"


def test_beaten_semi_finalists_play_for_third():
    desk = Desk(4, [RoundPlan("knockout", third_place=True), RoundPlan("knockout")])
    desk.play()
    desk.pair()
    win(desk, "Dee", 1)
    desk.finish()
    assert list(desk.table()) == ["Ada", "Ben", "Dee", "Cy"]
    assert bracket_lines(desk.event, desk.id) == [
        ("Semi-finals", ["Ada beat Dee by 50.", "Ben beat Cy by 50."]),
        ("Final", ["Ada beat Ben by 50."]),
        ("For third place", ["Dee beat Cy by 1."]),
    ]


def test_the_next_stage_waits_for_every_winner_and_there_is_none_after_the_final():
    desk = Desk(4, 3, "knockout")
    desk.pair()
    with pytest.raises(RuleError, match=r"needs its winners\. Enter the result of tables 1 and 2 in round 1"):
        desk.draft(confirmed=True)
    desk.finish()
    desk.play()
    assert next_step_notice(desk.event).message.startswith("The knockout of division A is over. Drop the rounds")
    with pytest.raises(RuleError, match=r"The knockout is over\. Drop the rounds"):
        desk.draft()


def test_the_opponent_of_a_winner_who_leaves_goes_through():
    desk = Desk(4, 2, "knockout")
    desk.play()
    desk.do(Withdraw(desk["Ada"]))
    desk.play()
    assert (desk.byes(), list(desk.table())[:2]) == (["Ben"], ["Ben", "Ada"])
    assert bracket_lines(desk.event, desk.id)[-1] == ("Final", ["Ben beat Ada without a game."])


def test_a_corrected_result_sends_the_other_player_on_when_the_round_is_paired_again():
    desk = Desk(4, 2, "knockout")
    desk.play()
    desk.pair()
    first = desk.match("Ada", 1)
    desk.do(CorrectResult(first.id, first.result.scores[::-1], reason="Recount"))
    assert desk.warnings() == ["old-standings"]
    desk.do(TakeBack(desk.id, 2))
    desk.draft()
    assert tables(desk) == ["Ben Dee"]


def test_the_bracket_follows_a_swap_a_fixed_pair_and_a_round_from_paper():
    swapped, fixed, paper = (Desk(4, 2, "knockout") for _ in range(3))
    swapped.draft()
    swapped.do(Swap(swapped.id, 1, swapped.ids("Ben Dee")))
    swapped.publish()
    swapped.finish()
    fixed.do(FixPair(fixed.id, 1, fixed.ids("Ada Ben")))
    fixed.play()
    paper.paper("Ada 400 Ben 300", "Cy 400 Dee 300")
    for desk in (swapped, fixed, paper):
        desk.draft()
        assert tables(desk) == ["Ada Cy"]


def test_a_seed_can_be_removed_only_while_the_bracket_is_a_draft_which_is_then_drawn_again():
    desk = Desk(3, 2, "knockout")
    desk.draft()
    desk.do(RemoveEntrant(desk["Ada"]))
    assert desk.refused(Publish(desk.id, 1)).message.endswith("has been removed. Pair it again.")
    with_a_bye = Desk(3, 2, "knockout")
    with_a_bye.pair()
    assert with_a_bye.refused(RemoveEntrant(with_a_bye["Ada"])).code == "has-played"


def test_someone_who_is_out_cannot_be_seated_in_a_tie():
    desk = Desk(4, 2, "knockout")
    desk.play()
    desk.draft()
    assert desk.refused(Swap(desk.id, 2, desk.ids("Ben Cy"))).code == "not-in-tie"


def test_two_who_have_byes_cannot_meet_since_that_would_empty_a_tie():
    desk = Desk(6, 3, "knockout")
    desk.draft()
    assert desk.refused(FixPair(desk.id, 1, desk.ids("Ada Ben"))).code == "not-in-tie"


def test_a_correction_that_comes_after_the_next_stage_has_begun_draws_a_warning():
    desk = Desk(4, 2, "knockout")
    desk.play(2)
    first = desk.match("Ada", 1)
    desk.do(CorrectResult(first.id, first.result.scores[::-1], reason="Recount"))
    assert (desk.warnings(), list(desk.table())) == (["beaten-went-on"], ["Ada", "Ben", "Dee", "Cy"])
    assert finish_words(desk.table()["Dee"].finish).startswith("Won in the semi-finals, by a correction")


def test_a_tie_that_both_forfeit_goes_to_the_higher_seed_and_says_that_nobody_played():
    desk = Desk(2, 1, "knockout")
    desk.pair()
    desk.do(Forfeit(desk.match("Ada").id, desk.ids("Ada Ben")))
    assert bracket_lines(desk.event, desk.id) == [("Final", ["Ada beat Ben without a game, as the higher seed."])]
