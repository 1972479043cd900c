"""A school championship of 137, with long names and names in several scripts, for the pages that players see."""

import random
from itertools import product

from tests.helpers.busy_club import LONG, UNBROKEN
from tests.helpers.tournaments import Open

PAIR = "Ada Moss & Ben Vale"
ODD_NAMES = [LONG, UNBROKEN, PAIR, "Łukasz Żółć", "José Núñez", "王小明", "Ольга Иванова", "محمد علي", "Siobhán O’Neil"]
_GIVEN = ["Amara", "Bruno", "Chloe", "Dev", "Elif", "Farid", "Grace", "Hugo", "Imani", "Jonas", "Keiko", "Liam", "Mei"]
_FAMILY = ["Okafor", "Reilly", "Raman", "Lindqvist", "Tan", "Mensah", "Kowalski", "Haddad", "Fraser", "Sato"]
_TEAMS = ["Oakfield", "St Bartholomew's Church of England Academy", "Riverside", "Hill Top"]


def large_event(api, players=137, played=3, rounds=5, **settings):
    """Return the event with so many rounds played, and the next one published if the plan has another."""
    chance = random.Random(15)
    names = [*ODD_NAMES, *map(" ".join, product(_GIVEN, _FAMILY))][:players]
    lines = [f"{name},{1900 - 9 * place},{_TEAMS[place % 4]}" for place, name in enumerate(names)]
    settings = {"name": "The Greater Manchester Schools Championship"} | settings
    event = Open(api, "\n".join(["Name,Rating,Team", *lines]), rounds=rounds, **settings)
    prizes = [{"value": 12500}, {"place": 2, "value": 75}, {"kind": "high-game", "value": 25}, {"kind": "team"}]
    event.do("change-division", division=event.division, prizes=prizes)
    for number in range(1, played + 1):
        for table in range(1, players // 2 + 1):
            event.ok("results", table=table, scores=[chance.randint(280, 560), chance.randint(280, 500)])
        if number < rounds:
            event.pair()
    return event
