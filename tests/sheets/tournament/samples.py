"""Events to print: ordinary ones, and others at the limits of what an event can hold."""

from itertools import product
from random import Random

from scorekeeper.sheets.tournament.printouts import ONLY_FOR_SOME, PRINTOUTS, event_printout
from scorekeeper.tournament.commands.attendance import ArriveLate, Withdraw
from scorekeeper.tournament.commands.results import CorrectResult, Dispute, EnterResult
from scorekeeper.tournament.commands.roster import EditEntrant
from scorekeeper.tournament.commands.setup import ChangeDivision
from scorekeeper.tournament.event import PlayerDetails
from scorekeeper.tournament.settings import Prize, RoundPlan
from tests.sheets.game.samples import PRINTED
from tests.tournament.desk import Desk

_GIVEN = ["Ada", "Benedict", "Chloë", "Dmitri", "Esi", "Farouk", "Grace", "Hiro", "Imogen", "Joaquín", "Kwame"]
_FAMILY = ["Okafor", "Lindqvist", "Ng", "Fitzgerald", "Rao", "Whitcombe", "Da Silva", "Moreau", "Katz", "Tanaka"]
FOR_EVERY_EVENT = [kind for kind in PRINTOUTS if kind not in ONLY_FOR_SOME]
SCHOOLS = ("St Mary’s Primary", "Hillside Academy", "Oakwood", "Riverbank Junior School")
PRIZES = (
    *(Prize("place", place, value) for place, value in ((1, 200), (2, 100), (3, 75))),
    *(Prize(kind, value=20) for kind in ("above-expectation", "upset", "high-game", "high-word", "bingos")),
)


def printout(kind, event, **options):
    links = {each.match.id: f"http://192.168.1.20:8000/t/{each.match.id:0>32}" for each in event.fixtures()}
    return event_printout(kind, event, **{"printed": PRINTED, "slip_links": links} | options)


def people(count):
    names = [" ".join(name) for name in product(_GIVEN, _FAMILY)]
    Random(1).shuffle(names)
    return names[:count]


def scored(desk, chance):
    for match in desk.round.missing:
        desk.do(EnterResult(match.id, (chance.randint(280, 540), chance.randint(280, 540))))


def played(players, rounds, planned=None, cap=None, **settings):
    """One division after so many rounds of made-up scores. `players` is their number, or their names."""
    names = people(players) if isinstance(players, int) else players
    desk, chance = Desk(names, [RoundPlan("koth", None, cap)] * (planned or rounds), **settings), Random(7)
    desk.do(ChangeDivision(desk.id, prizes=PRIZES))
    for _ in range(rounds):
        desk.pair()
        scored(desk, chance)
    return desk


def troubled():
    """Round 4 is published, after a cap, byes, a latecomer, a withdrawal, a forfeit, an absence and a dispute."""
    desk = played(["Zoë <b>Łuk", "Борис & Co", *people(11)], 2, 6, 150, tiebreaks=["head-to-head", "buchholz"])
    desk.do(ArriveLate(desk.id, PlayerDetails("Late Comer", 0, "B", "Red Team"), "absence"))
    desk.pair()
    desk.do(Withdraw(desk["Борис & Co"], unplayed="forfeit"))
    scored(desk, Random(3))
    desk.do(Dispute(desk.match("Zoë <b>Łuk").id, "A private note"))
    desk.pair()
    return desk


def schools(rounds, names=None):
    """Four schools of two pairs each, after so many rounds of a team round robin."""
    pupils = people(16)
    names = names or [f"{one} & {other}" for one, other in zip(pupils[::2], pupils[1::2], strict=True)]
    desk, chance = Desk(names, 6), Random(7)
    for number, name in enumerate(names):
        desk.do(EditEntrant(desk[name], {"team": SCHOOLS[number // 2]}))
    desk.do(ChangeDivision(desk.id, plan=(RoundPlan("team-round-robin", None),) * 6, prizes=(Prize("team"),)))
    for _ in range(rounds):
        desk.pair()
        scored(desk, chance)
    return desk


def overgrown(letter="W"):
    """Every name is 100 characters long, and every tiebreak is in use."""
    names = [f"{number}x".ljust(100, letter) for number in range(5)]
    tiebreaks = ["head-to-head", "total-points", "buchholz"]
    desk = played(names, 2, 8, 100, name="E".ljust(100, letter), tiebreaks=tiebreaks)
    prizes = (*PRIZES, Prize("low-win", value=10**9, name="P".ljust(100, letter)))
    desk.do(ChangeDivision(desk.id, name="D".ljust(100, letter), prizes=prizes))
    desk.do(EditEntrant(desk[names[0]], {"team": "T".ljust(100, letter), "prize_class": "C".ljust(100, letter)}))
    desk.do(CorrectResult(desk.round.matches[0].id, (9_999, -9_999), reason="Recount", confirmed=True))
    desk.pair()
    return desk
