"""Commands about a round's pairings. Those that move players also work on a published round's unplayed matches."""

from dataclasses import replace

from scorekeeper.game.errors import MalformedError, RuleError
from scorekeeper.tournament import commands as c
from scorekeeper.tournament import seating
from scorekeeper.tournament.editing import check_seen, with_division, with_round
from scorekeeper.tournament.errors import QuestionError
from scorekeeper.tournament.event import Division, Event, Match, Result, Round, SitOut
from scorekeeper.tournament.history import History
from scorekeeper.tournament.result_edits import odd_scores
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.setup_edits import add_round
from scorekeeper.tournament.table_numbers import tables_elsewhere
from scorekeeper.tournament.values import SitOutKind
from scorekeeper.tournament.wording import listed, round_name, sentence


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


def store_draft(event: Event, command: c.StoreDraft) -> Event:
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


def discard_draft(event: Event, command: c.DiscardDraft) -> Event:
    division, _ = _draft(event, command)
    return with_division(event, division, rounds=division.published)


def swap(event: Event, command: c.Swap) -> Event:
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


def fix_pair(event: Event, command: c.FixPair) -> Event:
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


def release(event: Event, command: c.Release) -> Event:
    division, round_ = _draft(event, command)
    seating.check_players(event, division, [command.entrant], active=False)
    return with_round(event, division, seating.vacated(event, round_, command.entrant)[0])


def give_bye(event: Event, command: c.GiveBye) -> Event:
    division, round_ = _round(event, command)
    seating.check_players(event, division, [command.entrant])
    holders = [bye.entrant for bye in sorted(round_.byes, key=lambda bye: bye.fixed)]
    holders = (
        [] if command.entrant in holders else [each for each in holders if event.entrant(each).status == "active"][:1]
    )
    round_, left = seating.vacated(event, round_, command.entrant, *holders)
    round_ = seating.sat_out(round_, [SitOut(command.entrant, "bye", fixed=True)])
    return with_round(event, division, seating.rehoused(division, round_, left + holders))


def set_sit_out(event: Event, command: c.SetSitOut) -> Event:
    division, round_ = _round(event, command)
    seating.check_players(event, division, [command.entrant], active=not round_.published)
    round_, left = seating.vacated(event, round_, command.entrant)
    round_ = seating.sat_out(round_, [SitOut(command.entrant, command.kind, command.spread, fixed=True)])
    return with_round(event, division, seating.rehoused(division, round_, left))


def publish(event: Event, command: c.Publish) -> Event:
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


def take_back(event: Event, command: c.TakeBack) -> Event:
    division, round_ = _round(event, command)
    if not round_.published:
        raise _refusal(event, command, "not-published", "is not published")
    _check_not_begun(event, command, round_)
    if round_.number < len(division.rounds):
        raise _refusal(event, command, "later-round", "has a round after it. Take that back and discard it first")
    return with_round(event, division, seating.as_draft(division, round_))


def type_round(event: Event, command: c.TypeRound) -> Event:
    division = event.division(command.division)
    if command.round == division.next_round > len(division.plan):
        event = add_round(event, c.AddRound(division.id, RoundPlan("manual")))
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
        slip = Result("typed", pair.scores) if pair.scores else None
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
