"""A director's desk: an event, and short ways to run it by players' names."""

import pytest
from hypothesis import strategies as st

from scorekeeper.core.errors import ConflictError, RuleError
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.dispatch import apply_command
from scorekeeper.tournament.commands.pairings import PaperPair, Publish, TypeRound
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, EditEntrant, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision, new_event
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.pairing.next_round import PairingRequest, pair_next_round
from scorekeeper.tournament.reports.standings import division_standings
from scorekeeper.tournament.rounds import HighWord
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.wording.tournament.guidance import warning_notices
from scorekeeper.wording.tournament.log import log_sentence
from scorekeeper.wording.tournament.pairings import pairing_notes

NAMES = ["Ada", "Ben", "Cy", "Dee", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee", "Mo"]


class Desk:
    """One division, A, whose players are rated in the order given. `players` is their number, or their names."""

    def __init__(self, players=4, rounds=5, system="swiss", repeats=0, **settings):
        names = [*NAMES, *(f"Player {n}" for n in range(13, 500))][:players] if isinstance(players, int) else players
        plan = (RoundPlan(system, repeats),) * rounds if isinstance(rounds, int) else tuple(rounds)
        self.event = new_event({"name": "Spring Open", "date": "2026-03-14", "word_list": "club"} | settings)
        self.log = []
        self.do(AddDivision("A", plan))
        self.id = self.event.divisions[0].id
        self.do(AddEntrants(tuple(RosterEntry(name, 1900 - 3 * n) for n, name in enumerate(names)), present=True))

    def do(self, command):
        before, self.event = self.event, apply_command(self.event, command)
        self.log.append(log_sentence(before, command))

    def refused(self, command):
        """Return the error with which a command is refused."""
        with pytest.raises((RuleError, ConflictError)) as refusal:
            self.do(command)
        return refusal.value

    def __getitem__(self, name):
        return next(entrant.id for entrant in self.event.entrants if entrant.name == name)

    def ids(self, names):
        return tuple(self[name] for name in names.split())

    @property
    def division(self):
        return self.event.division(self.id)

    @property
    def round(self):
        return self.division.rounds[-1]

    def give_teams(self, teams):
        """One team for each entrant in order, such as "Red Red Blue -", where a dash is none."""
        for entrant, team in zip(self.event.entrants, teams.split(), strict=True):
            self.do(EditEntrant(entrant.id, {"team": team.strip("-")}))

    def draft(self, **request):
        self.do(pair_next_round(self.event, self.id, PairingRequest(**request)))

    def publish(self):
        self.do(Publish(self.id, self.round.number))

    def pair(self, **request):
        self.draft(**request)
        self.publish()

    def finish(self, number=0):
        """Every open match of a round, or of the latest, is won 400-350 by the player who was entered first."""
        for match in self.division.rounds[number - 1].missing:
            self.do(EnterResult(match.id, (400, 350) if match.entrants[0] < match.entrants[1] else (350, 400)))

    def play(self, rounds=1, **request):
        for _ in range(rounds):
            self.pair(**request)
            self.finish()

    def paper(self, *games, byes="", absences=""):
        """A round from paper, with games such as "Ada 400 Ben 350", in which the first named started."""
        pairs = tuple(
            PaperPair((self[one], self[other]), self[one], scores=(int(score), int(against)))
            for one, score, other, against in map(str.split, games)
        )
        self.do(TypeRound(self.id, self.division.next_round, pairs, self.ids(byes), (), self.ids(absences), True))

    def match(self, name, number=None):
        return (self.division.rounds[number - 1] if number else self.round).places[self[name]]

    def pairs(self):
        return {" ".join(map(self.event.name, sorted(match.entrants))) for match in self.round.matches}

    def byes(self):
        return [self.event.name(bye.entrant) for bye in self.round.byes]

    def table(self, after=None):
        return {row.entrant.name: row for row in division_standings(self.event, self.id, after)}

    def record(self, name):
        row = self.table()[name]
        return row.wins, row.losses, row.spread

    def notes(self):
        return [note.message for note in pairing_notes(self.event, self.division, self.round)]

    def warnings(self):
        return [notice.code for notice in warning_notices(self.event)]


def records(event, *, byes=True):
    """Wins, losses and uncapped spread, by division and name."""
    return {
        (division.name, row.entrant.name): (row.wins, row.losses, row.true_spread)
        for division in event.divisions
        for row in division_standings(event, division.id, byes=byes)
    }


def eventful():
    """A small event with a bye, a forfeit, a latecomer, a withdrawal, a tie and a negative score."""
    desk = Desk(5, [RoundPlan(cap=100)] * 4)
    desk.paper("Ada 520 Ben 280", "Cy 350 Dee 350", byes="Fay")
    desk.do(ArriveLate(desk.id, PlayerDetails("Zoë O’Neil-Ødegård, of the Long Name", 1200, "B", "Red Team", 12)))
    desk.pair()
    desk.do(Withdraw(desk["Ben"], unplayed="forfeit"))
    desk.finish()
    desk.pair()
    high = (HighWord(desk.round.matches[0].entrants[0], "quixotic", 131),)
    desk.do(EnterResult(desk.round.matches[0].id, (-10, -30), high_words=high, confirmed=True))
    desk.finish()
    return desk


@st.composite
def damaged(draw, data):
    """A file with a few stretches cut out or replaced."""
    pieces = st.sampled_from([b"", b" ", b"\n", b"0", b"1", b"2", b"-", b"+", b";", b",", b'"', b"*", b"9" * 5000])
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(pieces | st.binary(max_size=3)) + data[start + draw(st.integers(0, 9)) :]
    return data
