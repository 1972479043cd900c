"""Commands about a round's pairings. Those that move players also work on a published round's unplayed matches."""

import random
from dataclasses import dataclass, replace

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import Flag, Score
from scorekeeper.tournament import phrases, settings, tables
from scorekeeper.tournament.commands import base, results, setup
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, ListOf, SitOutKind, TableNumber
from scorekeeper.tournament.pairing.seeding import next_stage
from scorekeeper.tournament.pairing.systems import KNOCKOUT, MANUAL, QUADS, TEAM_ROUND_ROBIN, SystemName
from scorekeeper.tournament.rounds import Basis, History, Match, MatchResult, Round, Schedule, SitOut, Stage


@dataclass(frozen=True)
class Pair:
    """Two entrants to seat. With no `starter`, firsts and seconds decide."""

    entrants: tuple[Id, Id]
    starter: Id | None = None


class StoreDraft(base.RoundCommand):
    """Stores what `pair_next_round` drew, in place of all of the draft but what the director has fixed."""

    pairs: ListOf[Pair]
    byes: ListOf[Id] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    seed: Id = 0  # For the log, and for any start that is still to be drawn.
    system: SystemName | None = None
    stage: Stage | None = None
    out: ListOf[Id] = ()  # Those who are out of a knockout, and have no game.

    def handle(self, event: Event) -> Event:
        division, draft = self.seen_draft(event)
        draft = draft.fixed_part()
        players = [each for pair in self.pairs for each in pair.entrants] + [*self.byes, *self.out]
        base.check_players(event, division, players)
        base.check_players(event, division, [*players, *draft.places], active=False)
        self._check_seats(event, division)
        history = History(division.published)
        lot = random.Random(self.seed) if event.settings.draw_starts else None
        matches = list(draft.matches)
        for pair in self.pairs:
            base.check_starter(pair.entrants, pair.starter)
            starter = pair.starter or history.starter(*pair.entrants, lot)
            matches.append(Match(0, pair.entrants, starter=starter))
        draft = replace(draft, basis=self.basis, schedule=self.schedule, system=self.system, stage=self.stage)
        sit_outs = [SitOut(each, "bye") for each in self.byes] + [SitOut(each, "out") for each in self.out]
        return base.with_round(event, division, replace(draft, matches=tuple(matches)).with_sit_outs(*sit_outs))

    def _check_seats(self, event: Event, division: Division) -> None:
        """Refuse a schedule or a stage from which no later round could be paired."""
        if self.schedule:
            seats, team_size = self.schedule.seats, self.schedule.team_size
            pairs_off = len(seats) % (2 * (team_size or 1)) == 0
            has_seats = bool(seats) or self.system == QUADS.name  # Rounds from paper may fit no group of quads.
            suits_system = bool(team_size) == (self.system == TEAM_ROUND_ROBIN.name)
            if not (pairs_off and has_seats and suits_system):
                raise MalformedError("'seats' must list an even number of seats, or of teams.", field="seats")
        if self.stage:
            base.check_players(event, division, self.stage.seeds, active=False)
            if not self.stage.can_be_in_round(self.round):
                raise MalformedError("'stage' is not one that a knockout can reach.", field="stage")


class DiscardDraft(base.RoundCommand):
    """Throws a draft away, with what was fixed in it."""

    def handle(self, event: Event) -> Event:
        division, _ = self.seen_draft(event)
        return base.with_division(event, division, rounds=division.published)


class Swap(base.RoundCommand):
    """Two entrants take each other's places."""

    entrants: tuple[Id, Id]

    def handle(self, event: Event) -> Event:
        division, before = self.seen_round(event)
        base.check_players(event, division, self.entrants)
        one, other = self.entrants
        round_ = base.without_players(event, before, one, other)
        if before.places.get(one) is before.places.get(other):
            message = "Swapping those two would change nothing. Choose players from different tables."
            raise RuleError("no-change", message)
        # A fixed table follows its player, so the tables are then chosen afresh.
        affected = [one, other, *before.opponents_of(one, other)]
        keep_tables = not any(event.entrant(each).table for each in affected)
        for leaver, taker in ((one, other), (other, one)):
            place = before.places.get(leaver)
            if isinstance(place, Match):
                table = place.table if keep_tables else 0
                round_ = base.with_pair(division, round_, place.opponent(leaver), taker, table=table)
            elif place:
                round_ = round_.with_sit_outs(replace(place, entrant=taker))
        return base.with_round(event, division, round_)


class FixPair(base.RoundCommand):
    """Seats two entrants together, also when the round is paired again. Those they leave play each other."""

    entrants: tuple[Id, Id]

    def handle(self, event: Event) -> Event:
        division, before = self.seen_round(event)
        base.check_players(event, division, self.entrants)
        one, other = self.entrants
        place = before.places.get(one)
        if isinstance(place, Match) and other in place.entrants:
            matches = tuple(replace(each, fixed=True) if each is place else each for each in before.matches)
            return base.with_round(event, division, replace(before, matches=matches))
        round_ = base.with_pair(division, base.without_players(event, before, one, other), one, other, fixed=True)
        bye_is_free = len(round_.byes) < len(before.byes)
        return _with_stranded(event, division, round_, before.opponents_of(one, other), bye=bye_is_free)


class Release(base.RoundCommand):
    """Takes an entrant, and any opponent, out of a draft, to be paired again."""

    entrant: Id

    def handle(self, event: Event) -> Event:
        division, draft = self.seen_draft(event)
        base.check_players(event, division, [self.entrant], active=False)
        return base.with_round(event, division, base.without_players(event, draft, self.entrant))


class GiveBye(base.RoundCommand):
    """Moves the round's bye to this entrant. Of several byes, it takes one that the director did not fix, if it can."""

    entrant: Id

    def handle(self, event: Event) -> Event:
        division, before = self.seen_round(event)
        base.check_players(event, division, [self.entrant])
        holders = [bye.entrant for bye in sorted(before.byes, key=lambda bye: bye.fixed)]
        active_holders = [each for each in holders if event.entrant(each).status == "active"]
        displaced = [] if self.entrant in holders else active_holders[:1]
        round_ = base.without_players(event, before, self.entrant, *displaced)
        round_ = round_.with_sit_outs(SitOut(self.entrant, "bye", fixed=True))
        return _with_stranded(event, division, round_, before.opponents_of(self.entrant) + displaced)


class SetSitOut(base.RoundCommand):
    """Gives an entrant a bye, a forfeit or an absence in any round, and leaves the others' byes alone."""

    entrant: Id
    kind: SitOutKind
    spread: Score | None = None

    def handle(self, event: Event) -> Event:
        division, before = self.seen_round(event)
        base.check_players(event, division, [self.entrant], active=not before.published)
        round_ = base.without_players(event, before, self.entrant)
        round_ = round_.with_sit_outs(SitOut(self.entrant, self.kind, self.spread, fixed=True))
        return _with_stranded(event, division, round_, before.opponents_of(self.entrant))


class Publish(base.RoundCommand):
    """Makes a complete draft the round."""

    def handle(self, event: Event) -> Event:
        _, draft = self.seen_draft(event)
        if not event.settings.words_chosen:
            raise RuleError("no-word-list", "Choose the event's word list, or name its dictionary.", field="word_list")
        return _publish(event, self, draft)


class TakeBack(base.RoundCommand):
    """Makes the latest round a draft again, if it has not begun."""

    def handle(self, event: Event) -> Event:
        division, round_ = self.seen_round(event)
        if not round_.published:
            raise self.refusal(event, "not-published", "is not published")
        self.check_not_begun(event, round_)
        if round_.number < len(division.rounds):
            raise self.refusal(event, "later-round", "has a round after it. Take that back and discard it first")
        # A draft holds active players only.
        active = {entrant.id for entrant in division.active}
        matches = tuple(match for match in round_.matches if active.issuperset(match.entrants))
        given = [each for each in round_.sit_outs if each.fixed or each.kind in ("bye", "out")]
        sit_outs = tuple(each for each in given if each.entrant in active)
        return base.with_round(event, division, replace(round_, published=False, matches=matches, sit_outs=sit_outs))


@dataclass(frozen=True)
class PaperPair(Pair):
    """Two entrants who were paired on paper. With no `starter` it is not known who went first."""

    table: TableNumber | None = None
    scores: tuple[Score, Score] | None = None


class TypeRound(base.RoundCommand):
    """Publishes a round that was paired on paper, as it is typed. If the plan has run out, it gains a round."""

    pairs: ListOf[PaperPair]
    byes: ListOf[Id] = ()
    forfeits: ListOf[Id] = ()
    absences: ListOf[Id] = ()
    confirmed: Flag = False

    def handle(self, event: Event) -> Event:
        division = event.division(self.division)
        if self.round == division.next_round and self.round > len(division.plan):
            event = setup.AddRound(division.id, settings.RoundPlan(MANUAL.name)).handle(event)
        division, before = self.seen_round(event)
        self.check_not_begun(event, before)
        paired = [each for pair in self.pairs for each in pair.entrants]
        base.check_players(event, division, [*paired, *self.byes, *self.forfeits, *self.absences], active=False)
        by_kind: dict[SitOutKind, ListOf[Id]] = {"bye": self.byes, "forfeit": self.forfeits, "absence": self.absences}
        sit_outs = tuple(SitOut(each, kind, fixed=True) for kind, entrants in by_kind.items() for each in entrants)
        typed = Round(self.round, matches=self._matches(event, division), sit_outs=sit_outs)
        # Being named in a round is as good as checking in.
        not_checked_in = {each.id for each in division.entrants if each.status == "entered"}
        event = base.with_entrants(event, not_checked_in.intersection([*paired, *self.byes]), status="active")
        event = _publish(event, self, typed)
        scored = [each for pair in self.pairs if pair.scores for each in zip(pair.entrants, pair.scores, strict=True)]
        if not self.confirmed:
            results.ask_about_odd_scores(event, scored, field="pairs")
        return event

    def _matches(self, event: Event, division: Division) -> tuple[Match, ...]:
        taken = tables.tables_elsewhere(event, division, self.round)
        matches = []
        for pair in self.pairs:
            base.check_starter(pair.entrants, pair.starter)
            if pair.table in taken:
                raise RuleError("table-taken", f"Table {pair.table} is in use twice in that round.", field="table")
            taken.add(pair.table or 0)
            slip = MatchResult("typed", pair.scores) if pair.scores else None
            matches.append(Match(0, pair.entrants, pair.table or 0, pair.starter, slip=slip))
        return tuple(matches)


def _with_stranded(event: Event, division: Division, round_: Round, stranded: list[int], *, bye: bool = False) -> Event:
    """Return the event with a changed round. Two who were left without a match meet; one has a bye, or waits."""
    if len(stranded) == 2:
        round_ = base.with_pair(division, round_, *stranded)
    elif stranded and (bye or round_.published):
        round_ = round_.with_sit_outs(SitOut(stranded[0], "bye"))
    return base.with_round(event, division, round_)


def _publish(event: Event, command: base.RoundCommand, round_: Round) -> Event:
    division = event.division(command.division)
    if unplaced := division.unplaced(round_):
        who = phrases.listed(each.name for each in unplaced)
        raise command.refusal(event, "round-incomplete", f"has no place for {who}. Pair them, or let them sit out")
    if not round_.places:
        raise command.refusal(event, "round-incomplete", "has nobody in it. Check the players in and pair it")
    if round_.system is None and division.plan[round_.number - 1].pairing is KNOCKOUT:
        before = base.with_division(event, division, rounds=division.rounds[: round_.number - 1])
        round_ = replace(round_, stage=next_stage(before, before.division(division.id)))
    if round_.stage and not set(round_.stage.seeds).issubset(division.numbers):
        raise command.refusal(event, "round-incomplete", "has a tie for someone who has been removed. Pair it again")
    missed = [SitOut(each.id, each.missed) for each in division.entrants if each.id not in round_.places]
    return base.with_round(event, division, replace(round_.with_sit_outs(*missed), published=True))
