"""Each system's own rules, while players come and go, against exhaustive search."""

import random
from collections import Counter
from itertools import chain, combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.pairing.pool import NoPairingError, Pool
from scorekeeper.tournament.pairing.quads import groups_of, most_of_one_team, quads
from scorekeeper.tournament.rounds import History
from scorekeeper.tournament.settings import RoundPlan
from tests.tournament.desk import Desk
from tests.tournament.test_properties import come_and_go, pairings, seeds

pytestmark = pytest.mark.slow


def score(desk, chance):
    desk.publish()
    for match in desk.round.matches:
        desk.do(EnterResult(match.id, (chance.randrange(300, 500, 50), chance.randrange(300, 500, 50))))


def active(desk):
    """The ids of those who are here, best first."""
    return [row.entrant.id for row in desk.table().values() if row.entrant.status == "active"]


def drawn(desk):
    """The round's pairs, after checking that everyone who is here has one place in it."""
    places = [
        *chain(*(match.entrants for match in desk.round.matches)),
        *(each.entrant for each in desk.round.sit_outs),
    ]
    assert sorted(places) == sorted(active(desk))
    return {frozenset(match.entrants) for match in desk.round.matches}


def legal_rounds(players, legal):
    """Every way to pair the players, with any bye."""
    byes = players if len(players) % 2 else [None]
    return [pairs for bye in byes for pairs in pairings([each for each in players if each != bye], legal)]


def with_random_teams(desk, chance):
    desk.give_teams(" ".join(chance.choice("ABC--") for _ in desk.event.entrants))


@settings(max_examples=150)
@given(seeds, st.integers(2, 9), st.sampled_from(["swiss", "koth", "chew"]), st.sampled_from([0, 1, None]))
def test_a_round_is_paired_within_the_limits_on_repeats_and_team_mates_whenever_it_can_be(seed, size, system, repeats):
    chance, desk = random.Random(seed), Desk(size, 7, system, repeats, keep_apart=True)
    with_random_teams(desk, chance)
    for _ in range(7):
        come_and_go(desk, chance)
        met = History(desk.division.rounds).met

        def legal(one, other, met=met):
            return (repeats is None or met[one][other] <= repeats) and not desk.event.are_team_mates(one, other)

        if legal_rounds(active(desk), legal):
            desk.draft()
            assert all(legal(*two) for two in drawn(desk))
            assert len(desk.byes()) == len(active(desk)) % 2
        else:
            with pytest.raises(NoPairingError) as refusal:
                desk.draft()
            only_lifting_helps = not legal_rounds(active(desk), lambda *two: not desk.event.are_team_mates(*two))
            assert (refusal.value.repeats is None) == only_lifting_helps
            desk.draft(
                **{"keep_apart": False, "repeats": 9} if only_lifting_helps else {"repeats": refusal.value.repeats}
            )
        score(desk, chance)


@settings(max_examples=100)
@given(seeds, st.integers(2, 9), st.integers(1, 4))
def test_the_australian_draw_takes_the_highest_opponent_and_forgives_no_more_than_it_must(seed, size, since):
    chance, desk = random.Random(seed), Desk(size, [RoundPlan("australian", since=since)] * 10)
    desk.draft()
    score(desk, chance)
    for number in range(2, 11):
        come_and_go(desk, chance)
        counted = (History(desk.division.rounds[first - 1 :]).met for first in range(min(since, number), number + 1))
        met = next(met for met in counted if legal_rounds(active(desk), lambda a, b, met=met: not met[a][b]))
        desk.draft()
        playing = [each for each in active(desk) if desk.event.name(each) not in desk.byes()]
        assert drawn(desk) == set(map(frozenset, next(pairings(playing, lambda a, b, met=met: not met[a][b]))))
        score(desk, chance)


@settings(max_examples=100)
@given(seeds, st.integers(4, 10), st.integers(3, 7))
def test_chew_ends_with_first_against_second_unless_first_has_clinched(seed, size, rounds):
    chance, desk = random.Random(seed), Desk(size, rounds, "chew", None)
    for _ in range(rounds - 1):
        come_and_go(desk, chance)
        desk.draft()
        drawn(desk)
        score(desk, chance)
    first, second, *_ = desk.table().values()
    desk.draft()
    top_two = {first.entrant.id, second.entrant.id}
    if (first.wins - second.wins, first.spread - second.spread) >= (1, 1000):
        assert first.entrant.status != "active" or any("has clinched" in note for note in desk.notes())
    elif top_two <= set(chain(*drawn(desk))):
        assert top_two in drawn(desk)


@settings(max_examples=150)
@given(seeds, st.integers(4, 9), st.booleans())
def test_quads_keep_to_their_groups_if_they_can_with_no_repeat_and_one_bye_at_most(seed, size, by_rank):
    chance, desk = random.Random(seed), Desk(size, [RoundPlan("quads", by_rank=by_rank)] * 3)
    untouched = Desk(size, desk.division.plan)
    untouched.play(3)
    for round_ in untouched.division.rounds:
        here, met = set(active(desk)), History(desk.division.published).met

        def unmet(one, other, met=met):
            return not met[one][other]

        if not legal_rounds(active(desk), unmet):
            with pytest.raises(NoPairingError):
                desk.draft()
            return
        desk.draft()
        assert all(unmet(*two) for two in drawn(desk))
        assert len(desk.byes()) == len(here) % 2
        due = {frozenset(match.entrants) for match in round_.matches}
        still_due = {two for two in due if two <= here and unmet(*two)}
        nobody_came = here <= set(untouched.division.numbers)
        if nobody_came and legal_rounds(list(here.difference(*still_due)), unmet):
            assert still_due <= drawn(desk)
        score(desk, chance)
        come_and_go(desk, chance)


@settings(max_examples=300)
@given(st.lists(st.sampled_from("ABCDE-"), min_size=3, max_size=10), st.booleans())
def test_quads_keep_team_mates_apart_whenever_any_groups_would(teams, by_rank):
    players = tuple(range(1, len(teams) + 1))
    named = {player: team for player, team in zip(players, teams, strict=True) if team != "-"}
    pool = Pool(players, {}, History([]), teams=named, keep_apart=True, by_rank=by_rank)
    six = [(0, 1), (2, 3), (4, 5), (0, 2), (3, 4), (1, 5), (0, 3), (1, 4), (2, 5)]

    def apart(group):
        games = combinations(range(4), 2) if len(group) == 4 else six
        return not any(pool.kept_apart(group[one], group[other]) for one, other in games)

    def can_group(seats):
        if len(seats) <= 6:
            return any(map(apart, permutations(seats)))
        fours = filter(apart, combinations(seats, 4))
        return any(can_group([each for each in seats if each not in four]) for four in fours)

    draw = quads(pool)
    assert (draw is not None) == can_group([*players, *[0] * (len(players) % 2)])
    assert draw is None or max(Counter(named.values()).values(), default=0) <= most_of_one_team(len(players))
    assert draw is None or all(map(apart, groups_of(draw.schedule.seats)))


@settings(max_examples=100)
@given(seeds, st.integers(2, 4), st.integers(1, 3), st.booleans())
def test_a_team_round_robin_never_pairs_team_mates_and_nobody_twice(seed, teams, size, one_short):
    names = [f"Team{team}" for team in range(teams) for _ in range(size)][one_short and size > 1 :]
    rounds = (teams - 1 + teams % 2) * size
    chance, desk = random.Random(seed), Desk(len(names), rounds, "team-round-robin")
    desk.give_teams(" ".join(names))
    began, always_here, games = set(active(desk)), set(active(desk)), Counter()
    for _ in range(rounds):
        desk.draft()
        games.update(drawn(desk))
        score(desk, chance)
        come_and_go(desk, chance)
        always_here &= set(active(desk))
    assert not any(desk.event.are_team_mates(*two) for two in games)
    assert all(times == 1 for two, times in games.items() if two <= began or not desk.event.entrant(max(two)).team)
    assert all(frozenset(two) in games or desk.event.are_team_mates(*two) for two in combinations(always_here, 2))


@settings(max_examples=150)
@given(seeds, st.integers(2, 9), st.integers(1, 3), st.booleans(), st.sampled_from([None, "swiss"]))
def test_a_knockout_never_brings_back_a_loser_and_its_winner_comes_first(seed, size, games, third_place, others):
    stages = (size - 1).bit_length()
    plan = RoundPlan("knockout", None, games=games, third_place=third_place, others=others)
    chance, desk = random.Random(seed), Desk(size, [plan] * stages * games)
    still_in = set(active(desk))
    for _ in range(stages):
        tally = {each: (0, 0, -each) for each in still_in}  # Wins, spread, and the seed.
        for _ in range(games):
            desk.draft()
            assert all(two <= still_in or not two & still_in for two in drawn(desk))
            before = desk.table()
            score(desk, chance)
            for name, row in desk.table().items():
                if row.entrant.id in tally:
                    wins, spread, seed_ = tally[row.entrant.id]
                    tally[row.entrant.id] = (
                        wins + row.wins - before[name].wins,
                        spread + row.spread - before[name].spread,
                        seed_,
                    )
            come_and_go(desk, chance)
        ties = desk.round.stage.ties
        assert set(chain(*ties)) - {0} == still_in
        still_in = {max(filter(None, tie), key=tally.get) for tie in ties}
    assert {row.entrant.id for row in desk.table().values() if row.rank == 1} == still_in
