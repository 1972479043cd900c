import json
import operator
import random
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.core.codec import to_json
from scorekeeper.core.errors import ConflictError, MalformedError, RuleError
from scorekeeper.formats.tou.reading import read_tou
from scorekeeper.formats.tou.writing import write_tou
from scorekeeper.formats.tsh.writing import write_tsh
from scorekeeper.tournament.commands.attendance import ArriveLate, CheckIn, Return, Withdraw, withdrawal_choices
from scorekeeper.tournament.commands.dispatch import apply_command, command_from_json, command_to_json
from scorekeeper.tournament.commands.matches import AddPlayoff, MoveMatch, RemovePlayoff, SetStarter
from scorekeeper.tournament.commands.pairings import (
    DiscardDraft,
    FixPair,
    GiveBye,
    PaperPair,
    Publish,
    Release,
    SetSitOut,
    Swap,
    TakeBack,
    TypeRound,
)
from scorekeeper.tournament.commands.results import (
    ClearResult,
    CorrectResult,
    Dispute,
    EnterResult,
    Forfeit,
    LinkGame,
    RecordGame,
    SendSlip,
    Settle,
)
from scorekeeper.tournament.commands.roster import (
    AddEntrants,
    EditEntrant,
    EditEntrants,
    EntryEdit,
    MoveEntrant,
    RemoveEntrant,
    RosterEntry,
    SortRoster,
)
from scorekeeper.tournament.commands.setup import AddRound, ChangeDivision, ChangeSettings, DropRound
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.pairing.pool import NoPairingError
from scorekeeper.tournament.pairing.systems import SYSTEMS
from scorekeeper.tournament.reports import aftermath
from scorekeeper.tournament.reports.statistics import division_statistics
from scorekeeper.tournament.rounds import Match
from scorekeeper.tournament.serialization import event_from_json, event_to_json_text
from scorekeeper.tournament.settings import Prize, resized_plan
from scorekeeper.tournament.tables import unfinished_fixtures
from scorekeeper.wording.tournament.guidance import next_step_notice, warning_notices
from scorekeeper.wording.tournament.knockout import bracket_lines
from scorekeeper.wording.tournament.log import log_sentence
from scorekeeper.wording.tournament.pairings import clinch_sentences, pairing_notes, system_sentence
from scorekeeper.wording.tournament.prizes import division_awards
from tests.helpers.tsh_files import read_tsh
from tests.tournament.desk import Desk, records

seeds = st.integers(0, 2**32)


def pairings(players, legal):
    """Every way to pair all of the players."""
    if not players:
        yield []
    for other in players[1:]:
        if legal(players[0], other):
            rest = [each for each in players[1:] if each != other]
            yield from ([(players[0], other), *more] for more in pairings(rest, legal))


def come_and_go(desk, chance):
    entrant = chance.choice(desk.division.entrants)
    match chance.randrange(5):
        case 0 if len(desk.division.entrants) < 10:
            desk.do(
                ArriveLate(desk.id, PlayerDetails(f"Late{desk.event.revision}"), chance.choice(["forfeit", "absence"]))
            )
        case 1 if entrant.status == "withdrawn":
            desk.do(Return(entrant.id))
        case 2 if entrant.status == "active" and len(desk.division.active) > 2:
            desk.do(Withdraw(entrant.id, chance.choice(["forfeit", "absence"])))


@pytest.mark.slow
@settings(max_examples=200)
@given(seeds, st.integers(2, 9), st.sampled_from(["swiss", "koth", "random"]), st.integers(0, 1), st.booleans())
def test_pairing_holds_the_hard_rules_and_agrees_with_exhaustive_search(seed, players, system, repeats, gibson):
    chance = random.Random(seed)
    desk = Desk(players, 9, system, repeats, gibson={"per_round": 50} if gibson else None)
    met, byes = Counter(), Counter()
    for number in range(1, 10):
        come_and_go(desk, chance)
        table = {row.entrant.id: row for row in desk.table().values() if row.entrant.status == "active"}
        fixed = tuple(chance.sample(sorted(table), 2)) if chance.random() < 0.2 else ()
        if fixed:
            desk.do(FixPair(desk.id, number, fixed))
        free = [each for each in table if each not in fixed]

        def options(bye, free=free):
            return list(pairings([each for each in free if each != bye], lambda *pair: met[frozenset(pair)] <= repeats))

        in_line = sorted(free, key=lambda each: (byes[each], -free.index(each))) if len(free) % 2 else [None]
        possible = next(([bye] for bye in in_line if options(bye)), None)
        if possible is None:
            with pytest.raises(NoPairingError) as refusal:
                desk.draft()
            desk.draft(repeats=refusal.value.repeats)
        else:
            request = PairingRequest(seed=seed)
            assert pair_next_round(desk.event, desk.id, request) == pair_next_round(desk.event, desk.id, request)
            desk.draft(seed=seed)
            drawn = [match.entrants for match in desk.round.matches if not match.fixed]
            assert all(met[frozenset(two)] <= repeats for two in drawn)
            if not gibson:
                assert [bye.entrant for bye in desk.round.byes] == [each for each in possible if each]
                check_preferences(system, drawn, options(possible[0]), table, met)
        placed = [each for match in desk.round.matches for each in match.entrants]
        assert sorted(placed + [bye.entrant for bye in desk.round.byes]) == sorted(table)
        assert len(desk.round.byes) == len(table) % 2
        assert [set(match.entrants) for match in desk.round.matches if match.fixed] == [set(fixed)] * bool(fixed)
        desk.publish()
        byes.update(bye.entrant for bye in desk.round.byes)
        for match in desk.round.matches:
            if chance.random() < 0.1:
                desk.do(Forfeit(match.id, match.entrants[:1]))
                byes[match.entrants[1]] += 1
            else:
                desk.do(EnterResult(match.id, (chance.randrange(300, 500, 20), chance.randrange(300, 500, 20))))
                met[frozenset(match.entrants)] += 1
    assert records(read_tsh(write_tsh(desk.event, desk.id)).event) == records(desk.event)
    assert records(read_tou(write_tou(desk.event)).event) == records(desk.event, byes=False)


def check_preferences(system, drawn, options, table, met):
    def faults(pairs):
        return sum((table[a].wins - table[b].wins) ** 2 for a, b in pairs), sum(met[frozenset(two)] for two in pairs)

    if system == "swiss":
        assert faults(drawn) == min(map(faults, options))
    if system == "koth":
        assert set(map(frozenset, drawn)) == set(map(frozenset, options[0]))


def any_command(event, chance):
    """A command that names things of the event, whether or not it makes sense now."""
    division = chance.choice(event.divisions)
    one, other = (chance.choice(division.entrants or event.entrants).id for _ in range(2))
    where = division.id, max(1, division.next_round - chance.choice([0, 0, 1, 1, 2]))
    matches = [each.match for each in event.fixtures()]
    open_ = [each.match for each in unfinished_fixtures(event)]
    match = chance.choice(chance.choice([open_, open_, matches]) or [Match(0, (one, other))])
    scores = chance.randrange(50, 600), chance.randrange(50, 600)
    system = chance.choice(["swiss", "koth", "random", "round-robin", "round-robin", "manual", *SYSTEMS])
    ids = [each.id for each in division.active]
    paper = tuple(PaperPair(two) for two in zip(ids[::2], ids[1::2], strict=False))
    if chance.random() < 0.12:
        return pair_next_round(event, division.id, PairingRequest(system, chance.randrange(3), confirmed=True))
    unplayed = chance.choice([None, *withdrawal_choices(event, one)])
    return chance.choice(
        [Publish(division.id, division.next_round), EnterResult(match.id, scores, confirmed=True)] * 6
        + [
            AddRound(division.id),
            DropRound(*where),
            CheckIn(),
            CheckIn((one,), False),
            SortRoster(division.id),
            AddEntrants((RosterEntry(f"New{event.revision}"),), division.id),
            RemoveEntrant(one),
            MoveEntrant(one, chance.choice(event.divisions).id),
            EditEntrant(one, {"table": chance.randint(1, 6)}),
            EditEntrants((EntryEdit(one, {"rating": chance.randint(0, 2000)}),)),
            EditEntrant(one, {"team": chance.choice(["Red", "Blue", ""])}),
            ChangeSettings({"keep_apart": chance.random() < 0.5, "draw_starts": chance.random() < 0.5}),
            ChangeDivision(division.id, plan=resized_plan(division.plan, chance.randint(2, 6), system)),
            ArriveLate(division.id, PlayerDetails(f"Late{event.revision}"), play_bye=chance.random() < 0.5),
            Withdraw(one, unplayed=unplayed),
            Withdraw(one, "absence", unplayed),
            Return(one),
            Return(one, True),
            DiscardDraft(*where),
            Swap(*where, (one, other)),
            FixPair(*where, (one, other)),
            Release(*where, one),
            GiveBye(*where, one),
            SetSitOut(*where, one, chance.choice(["bye", "forfeit", "absence"])),
            TakeBack(*where),
            TypeRound(*where, paper, tuple(ids[2 * len(paper) :])),
            SetStarter(match.id, one),
            MoveMatch(match.id, chance.randint(1, 9)),
            SendSlip(match.id, scores, confirmed=True),
            RecordGame(match.id, scores),
            LinkGame(match.id, chance.choice([None, "game"])),
            CorrectResult(match.id, scores, reason="Recount"),
            Forfeit(match.id, match.entrants[:1], "Late"),
            ClearResult(match.id, "Wrong table"),
            Dispute(match.id, "Recount"),
            Settle(match.id),
            AddPlayoff((one, other)),
            RemovePlayoff(match.id),
        ]
    )


def check_whole(event):
    ids = [each.id for each in (*event.divisions, *event.entrants, *(each.match for each in event.fixtures()))]
    assert len(set(ids)) == len(ids)
    tables = [(each.round.number, each.match.table) for each in event.fixtures() if each.round]
    assert len(set(tables)) == len(tables)
    for division in event.divisions:
        assert len(division.rounds) <= len(division.plan)
        for number, round_ in enumerate(division.rounds, 1):
            placed = [each for match in round_.matches for each in match.entrants]
            placed += [each.entrant for each in round_.sit_outs]
            assert round_.number == number
            if round_ is division.draft:
                assert Counter(placed) <= Counter(each.id for each in division.active)
            else:
                assert (round_.published, sorted(placed)) == (True, sorted(division.numbers))


def check_explained(event):
    for division in event.divisions:
        sentences = [*clinch_sentences(event, division.id)]
        sentences += [line for _, lines in bracket_lines(event, division.id) for line in lines]
        sentences += [note.message for each in division.rounds[-1:] for note in pairing_notes(event, division, each)]
        sentences += [system_sentence(event, division, each) for each in division.rounds if each.system]
        assert all(sentence.endswith(".") for sentence in sentences)


@pytest.mark.slow
@settings(max_examples=80)
@given(seeds)
def test_any_commands_leave_a_whole_event_that_can_be_stored_and_reported(seed):
    chance, desk = random.Random(seed), Desk(5, 6, gibson={})
    desk.do(AddEntrants(tuple(RosterEntry(name, division="B") for name in "WXYZ"), present=True))
    for number, entrant in enumerate(desk.event.entrants):
        desk.do(EditEntrant(entrant.id, {"team": "Red" if number % 2 else "Blue"}))
    desk.do(ChangeDivision(desk.id, prizes=(Prize(), Prize("upset"), Prize("above-expectation"))))
    for _ in range(150):
        before = desk.event
        try:
            command = any_command(before, chance)
            desk.do(command)
        except (RuleError, MalformedError, ConflictError):
            continue
        assert command_from_json(json.loads(json.dumps(command_to_json(command))), trusted=True) == command
        check_whole(desk.event)
        check_explained(desk.event)
        found = aftermath.aftermath_of(before, desk.event)
        with patch.object(aftermath, "_may_differ", operator.ne):  # The short cut misses nothing.
            assert aftermath.aftermath_of(before, desk.event) == found
        json.dumps(to_json([next_step_notice(desk.event), warning_notices(desk.event), found]))
        assert event_to_json_text(desk.event) == json.dumps({"version": 2, "event": to_json(desk.event)})
    assert event_from_json(json.loads(event_to_json_text(desk.event))) == desk.event
    json.dumps(to_json([division_awards(desk.event, desk.id), division_statistics(desk.event, desk.id)]))


def test_any_json_in_any_field_is_a_command_or_a_refusal():
    desk, chance, accepted = Desk(5), random.Random(1), 0
    desk.pair()
    junk = [None, True, -1, 0, 1, 2, 7, 1.5, 10**30, "", "x", "\ud800", [], [2], [2, 3], [[]], {}, {"name": 1}, [{}]]
    bodies = [command_to_json(ChangeSettings({})), command_to_json(ChangeDivision(desk.id))]
    for _ in range(150):
        with suppress(RuleError):
            bodies.append(command_to_json(any_command(desk.event, chance)))
    bodies = [
        body | {key: value}
        for body in {each["type"]: each for each in bodies}.values()
        for key in body
        for value in junk
    ]
    bodies += [
        {"type": "change-settings", "changes": {key: each}} for key in vars(desk.event.settings) for each in junk
    ]
    for body in bodies:
        try:
            command = command_from_json(body, trusted=True)
            event = apply_command(desk.event, command)
        except (RuleError, MalformedError, ConflictError):
            continue
        check_whole(event)
        accepted += log_sentence(desk.event, command).endswith(".")
    assert 100 < accepted < len(bodies) / 2
