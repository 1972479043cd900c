"""Why a round is paired as it is: its system, who has clinched, and each pair that might look like a mistake."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.phrases import counted, half_points
from scorekeeper.tournament.event import Division, Event
from scorekeeper.tournament.pairing import systems
from scorekeeper.tournament.pairing.quads import QUADS_ROUNDS, groups_of
from scorekeeper.tournament.pairing.race import Race
from scorekeeper.tournament.phrases import how_often, name_and_verb, player_names, table_names, verb_for
from scorekeeper.tournament.remembering import remembered
from scorekeeper.tournament.reports.gibson import goes_by_gibson, knockout_begins, out_of_prizes, race_after
from scorekeeper.tournament.reports.standings import division_standings, standings_basis
from scorekeeper.tournament.rounds import History, Match, Round, SitOut
from scorekeeper.wording.tournament.knockout import stage_name

_WIDE_GAP = 2  # Opponents who are so many wins apart will want to know why.
_MANY_REPEATS = 3
_WHY_A_REPEAT = {
    systems.KING_OF_THE_HILL.name: "King of the hill goes by rank, and this round allows repeats.",
    systems.CHEW.name: "Chew repeats a game when those in the same race cannot be paired otherwise.",
    systems.QUADS.name: "Quads are grouped by rank alone.",
    systems.ROUND_ROBIN.name: "The schedule brings them together.",
    systems.TEAM_ROUND_ROBIN.name: "The schedule brings them together.",
}


class PairingNote(NamedTuple):
    entrants: tuple[int, ...]
    message: str
    by_gibson: bool = False
    why_repeated: str = ""  # For a pair who have met before, the part of the message that other such pairs share.


def system_sentence(event: Event, division: Division, round_: Round) -> str:
    """Return which system made a round, and from what. It is empty for a round from paper or from a file."""
    if round_.system is None:
        return "Paired by hand." if round_.moved or any(match.fixed for match in round_.matches) else ""
    system = systems.SYSTEMS[round_.system]
    details = []
    if stage := round_.stage:
        details.append(stage_name(len(stage.ties)))
        if stage.games > 1:
            details.append(f"game {stage.game} of {stage.games}")
    elif round_.schedule and system is systems.QUADS:
        details.append(f"round {round_.schedule.step + 1} of {QUADS_ROUNDS}")
    by_bracket = stage and (stage.game > 1 or 2 * len(stage.ties) < len(stage.seeds))
    if round_.basis and system is not systems.RANDOM and not by_bracket:
        details.append(f"from the standings after round {round_.basis.after}" if round_.basis.after else "by rating")
    words = f"{', '.join([system.label, *details])}. {system.help}"
    others = division.plan[round_.number - 1].others
    if stage and others and any(match.entrants[0] not in stage.players for match in round_.matches):
        words += f" The others: {systems.SYSTEMS[others].label}."
    return words


def clinch_sentences(event: Event, division_id: int, after: int | None = None) -> list[str]:
    """Return who is sure of their place after a round, and why, if the division goes by the Gibson rule."""
    division = event.division(division_id)
    names = {plan.system for plan in division.plan} | {round_.system for round_ in division.rounds if round_.system}
    if not event.settings.gibson and not any(goes_by_gibson(event, systems.SYSTEMS[name]) for name in names):
        return []
    after = len(division.published) if after is None else after
    race = race_after(event, division, division_standings(event, division_id, after), after)
    return [_clinch_sentence(event, division, race, leader) for leader in race.clinched] if race else []


def pairing_notes(event: Event, division: Division, round_: Round) -> list[PairingNote]:
    """Return why each unusual pair of a round meets, by table, and why a player who has clinched has the bye."""
    return list(_pairing_notes(event, division.id, round_))


@remembered
def _pairing_notes(event: Event, division_id: int, round_: Round) -> Sequence[PairingNote]:
    if round_.system is None:
        return []
    reasons = _Reasons(event, event.division(division_id), round_, systems.SYSTEMS[round_.system])
    notes = [*map(reasons.for_match, round_.matches), *map(reasons.for_bye, round_.byes)]
    return [note for note in notes if note]


def note_sentences(round_: Round, notes: Sequence[PairingNote]) -> list[str]:
    """Return the messages of a round's notes. Many repeats with one reason share a sentence, which comes last."""
    times = Counter(note.why_repeated for note in notes)
    shared = [why for why in times if why and times[why] >= _MANY_REPEATS]
    sentences = [note.message for note in notes if note.why_repeated not in shared]
    for why in shared:
        pairs = {note.entrants for note in notes if note.why_repeated == why}
        tables = table_names(match for match in round_.matches if match.entrants in pairs)
        sentences.append(f"The players at {tables} have met before. {why}")
    return sentences


def _clinch_sentence(event: Event, division: Division, race: Race, leader: int) -> str:
    """Name the lead over the nearest player whom the leader has left behind for good."""
    left_behind = (each for each in race.tallies if each != leader and not race.can_catch(each, leader))
    rival = max(left_behind, key=lambda each: race.tallies[each])
    (wins, spread), (rivals_wins, rivals_spread) = race.tallies[leader], race.tallies[rival]
    lead = _wins(wins - rivals_wins)
    why = f"with {counted(race.rounds_left, 'round')} left"
    if wins - rivals_wins == race.rounds_left:
        lead += f" and {spread - rivals_spread:,} points"
        why += f", when {race.safe_spread:,} is safe"
    if knockout_begins(division):
        place = "a place in the final" if race.places == 2 else "a place in the knockout"
    else:
        place = "first place" if race.places == 1 else f"a place in the top {race.places}"
    return f"{name_and_verb(event, leader, 'has')} clinched {place}: {lead} ahead of {event.name(rival)} {why}."


def _wins(wins: float) -> str:
    return f"{half_points(wins)} {'win' if 0 < wins <= 1 else 'wins'}"


class _Reasons:
    """What one round was paired from. Standings that have been corrected since explain nothing, and are left out."""

    def __init__(self, event: Event, division: Division, round_: Round, system: systems.PairingSystem) -> None:
        self.event, self.division, self.round, self.system = event, division, round_, system
        self.plan = division.plan[round_.number - 1]
        self.history = History(division.rounds[: round_.number - 1])
        self.wins: dict[int, float] = {}  # Of those whom the system paired by rank, best first.
        self.race = None
        basis = round_.basis
        if basis and basis == standings_basis(division, basis.after) and not system.by_schedule and not round_.stage:
            standings = division_standings(event, division.id, basis.after)
            if goes_by_gibson(event, system):
                self.race = race_after(event, division, standings, basis.after)
            by_rank = {each for match in round_.matches if not self._set_aside(match) for each in match.entrants}
            self.wins = {row.entrant.id: row.wins for row in standings if row.entrant.id in by_rank}
        self.order = {entrant: index for index, entrant in enumerate(self.wins)}
        quads = groups_of(round_.schedule.seats) if round_.schedule and system is systems.QUADS else []
        self.group_of = {entrant: group for group in quads for entrant in group}

    def for_match(self, match: Match) -> PairingNote | None:
        """Return the most surprising thing about a pair, with its reason."""
        pair = one, other = match.entrants
        who = player_names(self.event, pair)
        if self._by_hand(match):
            return PairingNote(pair, f"{who} meet after a change by the director.")
        if self._clinched(*pair):
            return PairingNote(pair, self._gibson(match), by_gibson=True)
        in_knockout = self.round.stage is not None and one in self.round.stage.players
        if self.event.settings.keep_apart and self.event.are_team_mates(*pair):
            why = "The bracket brings them together." if in_knockout else "This round lets them meet."
            return PairingNote(pair, f"{who} are team-mates. {why}")
        if in_knockout:
            return self._final(match)
        if self._across_quads(match):
            return PairingNote(
                pair,
                f"{who} are not of one group. They meet so that arrivals and departures leave nobody without a game.",
            )
        if (met := self.history.met[one][other]) > self.round.cycles_played:
            why = self._why_a_repeat(one, other)
            return PairingNote(pair, f"{who} have met {how_often(met)} before. {why}", why_repeated=why)
        far_apart = self._far_apart(match)
        return PairingNote(pair, far_apart) if far_apart else None

    def for_bye(self, bye: SitOut) -> PairingNote | None:
        if bye.fixed or not self._clinched(bye.entrant):
            return None
        message = f"{self._clinched_and_so(bye.entrant, 'has')} the bye (the Gibson rule)."
        return PairingNote((bye.entrant,), message, by_gibson=True)

    def _by_hand(self, match: Match) -> bool:
        return match.fixed or match.entrants[0] in self.round.moved

    def _clinched(self, *entrants: int) -> list[int]:
        return [each for each in entrants if self.race and each in self.race.clinched]

    def _set_aside(self, match: Match) -> bool:
        return self._by_hand(match) or bool(self._clinched(*match.entrants))

    def _final(self, match: Match) -> PairingNote | None:
        """Point out the final and the tie for third, unless the final is the only game."""
        stage = self.round.stage
        if stage is None or len(stage.ties) > 1 or len(self.round.matches) == 1:
            return None
        what = "the final" if match.entrants[0] in stage.ties[0] else "for third place"
        who = player_names(self.event, match.entrants)
        return PairingNote(match.entrants, f"{who} play {what}, at table {match.table}.")

    def _across_quads(self, match: Match) -> bool:
        if self.system is not systems.QUADS or self.round.schedule is None:
            return False
        one, other = match.entrants
        return other not in self.group_of.get(one, ())

    def _gibson(self, match: Match) -> str:
        leader, *also = self._clinched(*match.entrants)
        if also:
            return f"{player_names(self.event, match.entrants)} have both clinched, and so meet (the Gibson rule)."
        opponent = match.opponent(leader)
        out_of_it = self.race and opponent in out_of_prizes(self.race, self.division)
        least_at_stake = f"{verb_for(self.event, opponent, 'has')} the least at stake of those free to play"
        why = "can no longer win a prize by place" if out_of_it else least_at_stake
        return f"{self._clinched_and_so(leader, 'meets')} {self.event.name(opponent)}, who {why} (the Gibson rule)."

    def _clinched_and_so(self, leader: int, verb: str) -> str:
        return f"{name_and_verb(self.event, leader, 'has')} clinched, and so {verb_for(self.event, leader, verb)}"

    def _why_a_repeat(self, one: int, other: int) -> str:
        system = self.plan.others if self.round.stage else self.system.name
        if self.system is systems.AUSTRALIAN:
            if not History(self.history.rounds[self.plan.since - 1 :]).met[one][other]:
                return f"Only meetings since round {self.plan.since} count."
            if self.plan.repeats == 0:
                return "The draw was stuck, so its oldest rounds were forgiven."
        return _WHY_A_REPEAT.get(system or "", "This round allows repeats.")

    def _far_apart(self, match: Match) -> str:
        """Return why two meet who are not neighbours in the standings, or nothing if the system would often do that."""
        if match.entrants[0] not in self.wins or self.system is systems.RANDOM:
            return ""
        high, low = sorted(match.entrants, key=self.order.__getitem__)
        if self.order[low] - self.order[high] == 1:
            return ""
        name = self.event.name
        meets = verb_for(self.event, high, "meets")
        pair = f"{name(high)} ({_wins(self.wins[high])}) {meets} {name(low)} ({half_points(self.wins[low])})."
        is_wide = abs(self.wins[high] - self.wins[low]) >= _WIDE_GAP
        if self.system is systems.CHEW:
            if self.race and self.history.rounds and self.order[high] == 0 and self.race.can_catch(low, high):
                the_rest = " the rest" if self.race.position[high] > 1 else ""
                leads = name_and_verb(self.event, high, "leads")
                return f"{leads}{the_rest}, and {meets} {name(low)}, who can still catch up."
            return f"{pair} Chew pairs within each race, with as few repeats as can be." if is_wide else ""
        if is_wide or self.system is systems.KING_OF_THE_HILL:
            barred = "repeats, team-mates" if self.event.settings.keep_apart else "repeats"
            return f"{pair} Nearer opponents are {barred} or needed at other tables."
        return ""
