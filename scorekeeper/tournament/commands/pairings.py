"""Commands about a round's pairings. Those that move players also work on a published round's unplayed matches."""

from dataclasses import dataclass, replace

from scorekeeper.core.errors import MalformedError, RuleError
from scorekeeper.core.fields import Flag, Score
from scorekeeper.tournament.commands import seating
from scorekeeper.tournament.commands.base import RoundCommand, with_division, with_round, with_status
from scorekeeper.tournament.commands.results import odd_score_doubts, odd_score_question
from scorekeeper.tournament.commands.setup import AddRound
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, ListOf, SitOutKind, TableNumber
from scorekeeper.tournament.pairing.systems import MANUAL
from scorekeeper.tournament.phrases import listed, round_name, sentence
from scorekeeper.tournament.rounds import Basis, History, Match, MatchResult, Round, Schedule, SitOut
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import tables_elsewhere


@dataclass(frozen=True)
class Pair:
    """Two entrants to seat. With no `starter`, firsts and seconds decide."""

    entrants: tuple[Id, Id]
    starter: Id | None = None


@dataclass(frozen=True)
class StoreDraft(RoundCommand):
    """Stores what `pair_next_round` drew, in place of all of the draft but what the director has fixed."""

    pairs: ListOf[Pair]
    byes: ListOf[Id] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    seed: Id = 0  # For the log.

    def handle(self, event: Event) -> Event:
        division, draft = _seen_draft(event, self)
        draft = seating.fixed_part(draft)
        players = [each for pair in self.pairs for each in pair.entrants] + list(self.byes)
        seating.check_players(event, division, players)
        seating.check_players(event, division, [*players, *draft.places], active=False)
        if self.schedule and (not self.schedule.seats or len(self.schedule.seats) % 2):
            raise MalformedError("'seats' must list an even number of seats.", field="seats")
        history = History(division.published)
        matches = list(draft.matches)
        for pair in self.pairs:
            seating.check_starter(pair.entrants, pair.starter)
            matches.append(Match(0, pair.entrants, starter=pair.starter or history.starter(*pair.entrants)))
        draft = replace(draft, matches=tuple(matches), basis=self.basis, schedule=self.schedule)
        return with_round(event, division, seating.with_sit_outs(draft, [SitOut(each, "bye") for each in self.byes]))


@dataclass(frozen=True)
class DiscardDraft(RoundCommand):
    """Throws a draft away, with what was fixed in it."""

    def handle(self, event: Event) -> Event:
        division, _ = _seen_draft(event, self)
        return with_division(event, division, rounds=division.published)


@dataclass(frozen=True)
class Swap(RoundCommand):
    """Two entrants take each other's places."""

    entrants: tuple[Id, Id]

    def handle(self, event: Event) -> Event:
        division, before = _seen_round(event, self)
        seating.check_players(event, division, self.entrants)
        one, other = self.entrants
        round_ = seating.without_players(event, before, one, other)
        if before.places.get(one) is before.places.get(other):
            message = "Swapping those two would change nothing. Choose players from different tables."
            raise RuleError("no-change", message)
        # A fixed table follows its player, so the tables are then chosen afresh.
        affected = [one, other, *seating.opponents_of(before, one, other)]
        keep_tables = not any(event.entrant(each).table for each in affected)
        for leaver, taker in ((one, other), (other, one)):
            place = before.places.get(leaver)
            if isinstance(place, Match):
                table = place.table if keep_tables else 0
                round_ = seating.with_pair(division, round_, place.opponent(leaver), taker, table=table)
            elif place:
                round_ = seating.with_sit_outs(round_, [replace(place, entrant=taker)])
        return with_round(event, division, round_)


@dataclass(frozen=True)
class FixPair(RoundCommand):
    """Seats two entrants together, also when the round is paired again. Those they leave play each other."""

    entrants: tuple[Id, Id]

    def handle(self, event: Event) -> Event:
        division, before = _seen_round(event, self)
        seating.check_players(event, division, self.entrants)
        one, other = self.entrants
        place = before.places.get(one)
        if isinstance(place, Match) and other in place.entrants:
            matches = tuple(replace(each, fixed=True) if each is place else each for each in before.matches)
            return with_round(event, division, replace(before, matches=matches))
        round_ = seating.with_pair(division, seating.without_players(event, before, one, other), one, other, fixed=True)
        stranded = seating.opponents_of(before, one, other)
        bye_is_free = len(round_.byes) < len(before.byes)
        return with_round(event, division, seating.with_stranded_placed(division, round_, stranded, bye=bye_is_free))


@dataclass(frozen=True)
class Release(RoundCommand):
    """Takes an entrant, and any opponent, out of a draft, to be paired again."""

    entrant: Id

    def handle(self, event: Event) -> Event:
        division, draft = _seen_draft(event, self)
        seating.check_players(event, division, [self.entrant], active=False)
        return with_round(event, division, seating.without_players(event, draft, self.entrant))


@dataclass(frozen=True)
class GiveBye(RoundCommand):
    """Moves the round's bye to this entrant. Of several byes, it takes one that the director did not fix, if it can."""

    entrant: Id

    def handle(self, event: Event) -> Event:
        division, before = _seen_round(event, self)
        seating.check_players(event, division, [self.entrant])
        holders = [bye.entrant for bye in sorted(before.byes, key=lambda bye: bye.fixed)]
        active_holders = [each for each in holders if event.entrant(each).status == "active"]
        displaced = [] if self.entrant in holders else active_holders[:1]
        round_ = seating.without_players(event, before, self.entrant, *displaced)
        round_ = seating.with_sit_outs(round_, [SitOut(self.entrant, "bye", fixed=True)])
        stranded = seating.opponents_of(before, self.entrant) + displaced
        return with_round(event, division, seating.with_stranded_placed(division, round_, stranded))


@dataclass(frozen=True)
class SetSitOut(RoundCommand):
    """Gives an entrant a bye, a forfeit or an absence in any round, and leaves the others' byes alone."""

    entrant: Id
    kind: SitOutKind
    spread: Score | None = None

    def handle(self, event: Event) -> Event:
        division, before = _seen_round(event, self)
        seating.check_players(event, division, [self.entrant], active=not before.published)
        round_ = seating.without_players(event, before, self.entrant)
        round_ = seating.with_sit_outs(round_, [SitOut(self.entrant, self.kind, self.spread, fixed=True)])
        stranded = seating.opponents_of(before, self.entrant)
        return with_round(event, division, seating.with_stranded_placed(division, round_, stranded))


@dataclass(frozen=True)
class Publish(RoundCommand):
    """Makes a complete draft the round."""

    def handle(self, event: Event) -> Event:
        _, draft = _seen_draft(event, self)
        if not event.settings.words_chosen:
            raise RuleError("no-word-list", "Choose the event's word list, or name its dictionary.", field="word_list")
        return _publish(event, self, draft)


@dataclass(frozen=True)
class TakeBack(RoundCommand):
    """Makes the latest round a draft again, if it has not begun."""

    def handle(self, event: Event) -> Event:
        division, round_ = _seen_round(event, self)
        if not round_.published:
            raise _refusal(event, self, "not-published", "is not published")
        _check_not_begun(event, self, round_)
        if round_.number < len(division.rounds):
            raise _refusal(event, self, "later-round", "has a round after it. Take that back and discard it first")
        return with_round(event, division, seating.as_draft(division, round_))


@dataclass(frozen=True)
class PaperPair(Pair):
    """Two entrants who were paired on paper. With no `starter` it is not known who went first."""

    table: TableNumber | None = None
    scores: tuple[Score, Score] | None = None


@dataclass(frozen=True)
class TypeRound(RoundCommand):
    """Publishes a round that was paired on paper, as it is typed. If the plan has run out, it gains a round."""

    pairs: ListOf[PaperPair]
    byes: ListOf[Id] = ()
    forfeits: ListOf[Id] = ()
    absences: ListOf[Id] = ()
    confirmed: Flag = False

    def handle(self, event: Event) -> Event:
        division = event.division(self.division)
        if self.round == division.next_round and self.round > len(division.plan):
            event = AddRound(division.id, RoundPlan(MANUAL.name)).handle(event)
        division, before = _seen_round(event, self)
        _check_not_begun(event, self, before)
        paired = [each for pair in self.pairs for each in pair.entrants]
        seating.check_players(event, division, [*paired, *self.byes, *self.forfeits, *self.absences], active=False)
        typed = Round(self.round, matches=self._matches(event, division), sit_outs=self._sit_outs())
        # Being named in a round is as good as checking in.
        not_checked_in = {each.id for each in division.entrants if each.status == "entered"}
        event = with_status(event, not_checked_in.intersection([*paired, *self.byes]), "active")
        event = _publish(event, self, typed)
        doubts = [
            doubt for pair in self.pairs if pair.scores for doubt in odd_score_doubts(event, pair.entrants, pair.scores)
        ]
        if doubts and not self.confirmed:
            raise odd_score_question(doubts, field="pairs")
        return event

    def _matches(self, event: Event, division: Division) -> tuple[Match, ...]:
        taken = tables_elsewhere(event, division, self.round)
        matches = []
        for pair in self.pairs:
            seating.check_starter(pair.entrants, pair.starter)
            if pair.table in taken:
                raise RuleError("table-taken", f"Table {pair.table} is in use twice in that round.", field="table")
            if pair.table:
                taken.add(pair.table)
            slip = MatchResult("typed", pair.scores) if pair.scores else None
            matches.append(Match(0, pair.entrants, pair.table or 0, pair.starter, slip=slip))
        return tuple(matches)

    def _sit_outs(self) -> tuple[SitOut, ...]:
        return (
            *(SitOut(each, "bye", fixed=True) for each in self.byes),
            *(SitOut(each, "forfeit", fixed=True) for each in self.forfeits),
            *(SitOut(each, "absence", fixed=True) for each in self.absences),
        )


def _seen_round(event: Event, command: RoundCommand) -> tuple[Division, Round]:
    """Return the command's division and round, whose pairings must not have changed since the sender saw them."""
    division = event.division(command.division)
    round_ = seating.round_to_change(event, division, command.round)
    command.check_seen(round_.revision, f"the pairings of {round_name(event, division, round_.number)}")
    return division, round_


def _seen_draft(event: Event, command: RoundCommand) -> tuple[Division, Round]:
    division, round_ = _seen_round(event, command)
    if round_.published:
        raise _refusal(event, command, "round-published", "is published. Take it back to pair it again")
    return division, round_


def _check_not_begun(event: Event, command: RoundCommand, round_: Round) -> None:
    if round_.begun:
        raise _refusal(event, command, "round-begun", "has begun, so it stays. Matches not yet played can be changed")


def _publish(event: Event, command: RoundCommand, round_: Round) -> Event:
    division = event.division(command.division)
    if unplaced := division.unplaced(round_):
        who = listed(each.name for each in unplaced)
        raise _refusal(event, command, "round-incomplete", f"has no place for {who}. Pair them, or let them sit out")
    if not round_.places:
        raise _refusal(event, command, "round-incomplete", "has nobody in it. Check the players in and pair it")
    return with_round(event, division, seating.as_published(division, round_))


def _refusal(event: Event, command: RoundCommand, code: str, words: str) -> RuleError:
    """Return a refusal whose message is the name of the command's round, followed by `words`."""
    return RuleError(code, sentence(f"{round_name(event, event.division(command.division), command.round)} {words}"))
