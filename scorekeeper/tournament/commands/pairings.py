"""Commands about a round's pairings. Those that move players also work on a published round's unplayed matches."""

from dataclasses import dataclass, replace

from scorekeeper.core.errors import MalformedError, QuestionError, RuleError
from scorekeeper.tournament.commands import base as c
from scorekeeper.tournament.commands import seating
from scorekeeper.tournament.commands.base import RoundCommand
from scorekeeper.tournament.commands.editing import check_seen, with_division, with_round
from scorekeeper.tournament.commands.results import odd_scores
from scorekeeper.tournament.commands.setup import AddRound, add_round
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.fields import Id, SignedPoints, SitOutKind, TableNumber
from scorekeeper.tournament.history import History
from scorekeeper.tournament.phrases import listed, round_name, sentence
from scorekeeper.tournament.rounds import Basis, Match, MatchResult, Round, Schedule, SitOut
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import tables_elsewhere


def _round(event: Event, command: c.RoundCommand) -> tuple[Division, Round]:
    division = event.division(command.division)
    round_ = seating.round_to_change(event, division, command.round)
    check_seen(command, round_.revision, f"the pairings of {round_name(event, division, round_.number)}")
    return division, round_


def _refusal(event: Event, command: c.RoundCommand, code: str, words: str) -> RuleError:
    return RuleError(code, sentence(f"{round_name(event, event.division(command.division), command.round)} {words}"))


def _draft(event: Event, command: c.RoundCommand) -> tuple[Division, Round]:
    division, round_ = _round(event, command)
    if round_.published:
        raise _refusal(event, command, "round-published", "is published. Take it back to pair it again")
    return division, round_


@dataclass(frozen=True)
class Pair:
    """Two entrants to seat. With no `starter`, firsts and seconds decide."""

    entrants: tuple[Id, Id]
    starter: Id | None = None


@dataclass(frozen=True)
class StoreDraft(RoundCommand):
    """What `pair` gives. It replaces all of the draft but what the director has fixed. `seed` is for the log."""

    pairs: tuple[Pair, ...]
    byes: tuple[Id, ...] = ()
    basis: Basis | None = None
    schedule: Schedule | None = None
    seed: Id = 0


def store_draft(event: Event, command: StoreDraft) -> Event:
    division, round_ = _draft(event, command)
    round_ = seating.fixed_part(round_)
    players = [each for pair in command.pairs for each in pair.entrants] + list(command.byes)
    seating.check_players(event, division, players)
    seating.check_players(event, division, [*players, *round_.places], active=False)
    if command.schedule and (not command.schedule.seats or len(command.schedule.seats) % 2):
        raise MalformedError("'seats' must list an even number of seats.", field="seats")
    history, matches = History(division.published), list(round_.matches)
    for pair in command.pairs:
        seating.check_starter(pair.entrants, pair.starter)
        matches.append(Match(0, pair.entrants, starter=pair.starter or history.starter(*pair.entrants)))
    round_ = replace(round_, matches=tuple(matches), basis=command.basis, schedule=command.schedule)
    return with_round(event, division, seating.sat_out(round_, [SitOut(each, "bye") for each in command.byes]))


@dataclass(frozen=True)
class DiscardDraft(RoundCommand):
    """Throws a draft away, with what was fixed in it."""


def discard_draft(event: Event, command: DiscardDraft) -> Event:
    division, _ = _draft(event, command)
    return with_division(event, division, rounds=division.published)


@dataclass(frozen=True)
class Swap(RoundCommand):
    """Two entrants take each other's places."""

    entrants: tuple[Id, Id]


def swap(event: Event, command: Swap) -> Event:
    division, before = _round(event, command)
    seating.check_players(event, division, command.entrants)
    round_, left = seating.vacated(event, before, *command.entrants)
    places = [before.places.get(each) for each in command.entrants]
    if places[0] is places[1]:
        raise RuleError("no-change", "Swapping those two would change nothing. Choose players from different tables.")
    for leaver, taker, place in zip(command.entrants, command.entrants[::-1], places, strict=True):
        if isinstance(place, Match):
            # A fixed table follows its player, so the table is chosen afresh.
            table = 0 if any(event.entrant(each).table for each in (*command.entrants, *left)) else place.table
            round_ = seating.seated(division, round_, place.opponent(leaver), taker, table=table)
        elif place:
            round_ = seating.sat_out(round_, [replace(place, entrant=taker)])
    return with_round(event, division, round_)


@dataclass(frozen=True)
class FixPair(RoundCommand):
    """Seats two entrants together, also when the round is paired again. Those they leave play each other."""

    entrants: tuple[Id, Id]


def fix_pair(event: Event, command: FixPair) -> Event:
    division, before = _round(event, command)
    seating.check_players(event, division, command.entrants)
    one, other = command.entrants
    if isinstance(match := before.places.get(one), Match) and other in match.entrants:
        matches = tuple(replace(each, fixed=True) if each is match else each for each in before.matches)
        return with_round(event, division, replace(before, matches=matches))
    round_, left = seating.vacated(event, before, one, other)
    round_ = seating.seated(division, round_, one, other, fixed=True)
    return with_round(
        event, division, seating.rehoused(division, round_, left, bye=len(round_.byes) < len(before.byes))
    )


@dataclass(frozen=True)
class Release(RoundCommand):
    """Takes an entrant, and any opponent, out of a draft, to be paired again."""

    entrant: Id


def release(event: Event, command: Release) -> Event:
    division, round_ = _draft(event, command)
    seating.check_players(event, division, [command.entrant], active=False)
    return with_round(event, division, seating.vacated(event, round_, command.entrant)[0])


@dataclass(frozen=True)
class GiveBye(RoundCommand):
    """Moves the round's bye to this entrant."""

    entrant: Id


def give_bye(event: Event, command: GiveBye) -> Event:
    division, round_ = _round(event, command)
    seating.check_players(event, division, [command.entrant])
    holders = [bye.entrant for bye in sorted(round_.byes, key=lambda bye: bye.fixed)]
    holders = (
        [] if command.entrant in holders else [each for each in holders if event.entrant(each).status == "active"][:1]
    )
    round_, left = seating.vacated(event, round_, command.entrant, *holders)
    round_ = seating.sat_out(round_, [SitOut(command.entrant, "bye", fixed=True)])
    return with_round(event, division, seating.rehoused(division, round_, left + holders))


@dataclass(frozen=True)
class SetSitOut(RoundCommand):
    """Gives an entrant a bye, a forfeit or an absence in any round, and leaves the others' byes alone."""

    entrant: Id
    kind: SitOutKind
    spread: SignedPoints | None = None


def set_sit_out(event: Event, command: SetSitOut) -> Event:
    division, round_ = _round(event, command)
    seating.check_players(event, division, [command.entrant], active=not round_.published)
    round_, left = seating.vacated(event, round_, command.entrant)
    round_ = seating.sat_out(round_, [SitOut(command.entrant, command.kind, command.spread, fixed=True)])
    return with_round(event, division, seating.rehoused(division, round_, left))


@dataclass(frozen=True)
class Publish(RoundCommand):
    """Makes a complete draft the round."""


def publish(event: Event, command: Publish) -> Event:
    division, round_ = _draft(event, command)
    if not event.settings.words_chosen:
        raise RuleError("no-word-list", "Choose the event's word list, or name its dictionary.", field="word_list")
    return _published(event, command, division, round_)


def _published(event: Event, command: c.RoundCommand, division: Division, round_: Round) -> Event:
    if unplaced := division.unplaced(round_):
        who = listed(each.name for each in unplaced)
        raise _refusal(event, command, "round-incomplete", f"has no place for {who}. Pair them, or let them sit out")
    if not round_.places:
        raise _refusal(event, command, "round-incomplete", "has nobody in it. Check the players in and pair it")
    return with_round(event, division, seating.published(division, round_))


def _check_not_begun(event: Event, command: c.RoundCommand, round_: Round) -> None:
    if round_.begun:
        raise _refusal(event, command, "round-begun", "has begun, so it stays. Matches not yet played can be changed")


@dataclass(frozen=True)
class TakeBack(RoundCommand):
    """Makes the latest round a draft again, if it has not begun."""


def take_back(event: Event, command: TakeBack) -> Event:
    division, round_ = _round(event, command)
    if not round_.published:
        raise _refusal(event, command, "not-published", "is not published")
    _check_not_begun(event, command, round_)
    if round_.number < len(division.rounds):
        raise _refusal(event, command, "later-round", "has a round after it. Take that back and discard it first")
    return with_round(event, division, seating.as_draft(division, round_))


@dataclass(frozen=True)
class PaperPair(Pair):
    """Two entrants who were paired on paper. With no `starter` it is not known who went first."""

    table: TableNumber | None = None
    scores: tuple[SignedPoints, SignedPoints] | None = None


@dataclass(frozen=True)
class TypeRound(RoundCommand):
    """A round that was paired on paper, published as it is typed."""

    pairs: tuple[PaperPair, ...]
    byes: tuple[Id, ...] = ()
    forfeits: tuple[Id, ...] = ()
    absences: tuple[Id, ...] = ()
    confirmed: bool = False


def type_round(event: Event, command: TypeRound) -> Event:
    division = event.division(command.division)
    if command.round == division.next_round > len(division.plan):
        event = add_round(event, AddRound(division.id, RoundPlan("manual")))
    division, round_ = _round(event, command)
    _check_not_begun(event, command, round_)
    kinds: dict[SitOutKind, tuple[int, ...]] = {
        "bye": command.byes,
        "forfeit": command.forfeits,
        "absence": command.absences,
    }
    sit_outs = tuple(SitOut(each, kind, fixed=True) for kind, entrants in kinds.items() for each in entrants)
    players = [each for pair in command.pairs for each in pair.entrants] + [each.entrant for each in sit_outs]
    seating.check_players(event, division, players, active=False)
    taken, matches, doubts = tables_elsewhere(event, division, round_.number), [], []
    for pair in command.pairs:
        seating.check_starter(pair.entrants, pair.starter)
        if pair.table in taken:
            raise RuleError("table-taken", f"Table {pair.table} is in use twice in that round.", field="table")
        taken |= {pair.table} if pair.table else set()
        slip = MatchResult("typed", pair.scores) if pair.scores else None
        matches.append(Match(0, pair.entrants, pair.table or 0, pair.starter, slip=slip))
        doubts += odd_scores(event, pair.entrants, pair.scores) if pair.scores else []
    # Being named in a round is as good as checking in.
    here = {each for match in matches for each in match.entrants}.union(command.byes)
    entrants = tuple(
        replace(each, status="active", revision=event.revision)
        if each.status == "entered" and each.id in here
        else each
        for each in division.entrants
    )
    event = with_division(event, division, entrants=entrants)
    event = _published(
        event, command, event.division(division.id), Round(round_.number, False, tuple(matches), sit_outs)
    )
    if doubts and not command.confirmed:
        raise QuestionError("odd-score", " ".join([*doubts, "Is that right?"]), field="pairs")
    return event
