"""What a round says about its system and its unusual pairs."""

from scorekeeper.tournament.commands.pairings import FixPair, Pair, StoreDraft, Swap
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import result_echo
from scorekeeper.wording.tournament.pairings import note_sentences, pairing_notes, system_sentence
from tests.tournament.desk import Desk

ALL_LEVEL = "Ada 400 Ben 400", "Cy 400 Dee 400", "Fay 400 Gus 400"


def test_each_round_names_its_system_and_what_it_was_paired_from():
    knockout = RoundPlan("knockout", third_place=True, others="swiss", repeats=None)
    desk = Desk(6, [*[RoundPlan("quads")] * 3, RoundPlan("chew", None), knockout, knockout])
    desk.play(6)
    sentences = [system_sentence(desk.event, desk.division, round_) for round_ in desk.division.rounds]
    assert [each.partition(". ")[0] for each in sentences] == [
        "Quads, round 1 of 3, by rating",
        "Quads, round 2 of 3",
        "Quads, round 3 of 3",
        "Chew, from the standings after round 3",
        "Knockout, the semi-finals, from the standings after round 4",
        "Knockout, the final",
    ]
    assert sentences[-1].endswith("The others: Swiss.")
    final, third = (note.partition(" play ")[2] for note in desk.notes()[:2])
    assert (final, third) == ("the final, at table 1.", "for third place, at table 2.")


def test_two_who_play_as_one_take_a_plural_verb():
    desk = Desk(["Ada & Ben", "Cy & Dee", "Fay & Gus", "Hal"], system="koth")
    desk.play()
    assert result_echo(desk.event, desk.round.matches[0]).endswith(": Ada & Ben win by 50.")
    desk.play()
    desk.draft()
    assert desk.notes()[0].startswith("Ada & Ben (2 wins) meet Hal (0).")


def test_a_round_paired_as_usual_has_no_notes_and_a_change_by_hand_has_one():
    desk = Desk(6)
    desk.draft()
    assert desk.notes() == []
    desk.do(Swap(desk.id, 1, desk.ids("Ada Ben")))
    assert desk.notes() == [f"{pair} meet after a change by the director." for pair in ("Dee and Ben", "Fay and Ada")]


def test_king_of_the_hill_says_why_it_passes_a_neighbour_over():
    desk = Desk(4, system="koth")
    desk.paper(*ALL_LEVEL[:2])
    desk.draft()
    assert desk.notes()[0] == "Ada (½ win) meets Cy (½). Nearer opponents are repeats or needed at other tables."


def test_many_repeats_with_one_reason_share_a_sentence():
    desk = Desk(6, system="koth", repeats=None)
    desk.paper(*ALL_LEVEL)
    desk.draft()
    notes = pairing_notes(desk.event, desk.division, desk.round)
    why = "King of the hill goes by rank, and this round allows repeats."
    assert note_sentences(desk.round, notes) == [f"The players at tables 1, 2 and 3 have met before. {why}"]
    assert note_sentences(desk.round, notes[:1]) == [f"Ben and Ada have met once before. {why}"]


def test_the_program_draws_the_start_for_pairs_made_by_hand_too():
    for draw_starts in (True, False):
        desk = Desk(6, system="manual", draw_starts=draw_starts)
        desk.do(FixPair(desk.id, 1, desk.ids("Ada Gus")))
        desk.do(StoreDraft(desk.id, 1, (Pair(desk.ids("Ben Dee")), Pair(desk.ids("Cy Fay")))))
        assert [match.starter in match.entrants for match in desk.round.matches] == [draw_starts] * 3
        desk.do(Swap(desk.id, 1, desk.ids("Ben Cy")))
        assert [match.starter in match.entrants for match in desk.round.matches] == [draw_starts] * 3
