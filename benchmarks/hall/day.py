"""The data of a tournament in its ninth round. It is stored before the server starts, since that is quicker."""

import os
import random
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from sample import whole_game

from scorekeeper.game import new_game
from scorekeeper.game.game import Game, GameRecord
from scorekeeper.game.serialization import entry_from_json
from scorekeeper.store.access.links import Link, create_link
from scorekeeper.store.games.clocks import change_clock
from scorekeeper.store.games.creating import import_game
from scorekeeper.store.games.entries import append_entry
from scorekeeper.store.opening import ready_data
from scorekeeper.store.tournament.changes import change_event, create_event, draft_round
from scorekeeper.store.tournament.tables import start_table_game, table_links
from scorekeeper.tournament.commands.pairings import Publish
from scorekeeper.tournament.commands.results import EnterResult
from scorekeeper.tournament.commands.roster import AddEntrants, RosterEntry
from scorekeeper.tournament.commands.setup import AddDivision
from scorekeeper.tournament.event import Event
from scorekeeper.tournament.settings import RoundPlan
from scorekeeper.tournament.tables import unfinished_fixtures

ROUND, ROUNDS, TABLETS = 9, 12, 100
_STAGES = 20  # The games are from 0 to 19 entries on, so that some of them finish.
_DIRECTOR = Link(None, "", "director")
_SETTINGS = {"name": "The Open", "rules": "classic", "options": {"clock_minutes": 25}, "dictionary": "Paper"}


class TableGame(NamedTuple):
    """A game in play: its id, its table's key, and how many entries it has."""

    id: str
    key: str
    seq: int


class Day(NamedTuple):
    event_id: str
    event: Event
    games: list[TableGame]
    viewer_key: str


def store_day(folder: Path, url: str, players: int) -> Day:
    """Store an event of one division, with a game begun on each tablet, and a whole one for each of its past rounds."""
    os.environ["SCOREKEEPER_DATABASE_URL"] = url
    with ready_data(str(folder)):
        event_id, event = _event_in_its_ninth_round(players)
        finished = reduce(Game.enter, whole_game(), new_game("classic", ["Ann", "Ben"]))
        for number in range(TABLETS * (ROUND - 1)):
            import_game(GameRecord(finished), f"earlier game {number}", None, _DIRECTOR)
        return Day(event_id, event, _begin_games(event_id, event), create_link("viewer").key)


def _event_in_its_ninth_round(players: int) -> tuple[str, Event]:
    chance = random.Random(1)
    entries = tuple(RosterEntry(f"Player Number {n}", 2000 - n) for n in range(players))
    set_up = [AddDivision("A", (RoundPlan(),) * ROUNDS), AddEntrants(entries, present=True)]
    event_id, _ = create_event(_SETTINGS, _DIRECTOR, set_up)
    for number in range(1, ROUND + 1):
        event = change_event(event_id, [draft_round(1), Publish(1, number)], _DIRECTOR)[0].event
        if number < ROUND:
            matches = (each.match.id for each in unfinished_fixtures(event))
            slips = [EnterResult(match, (chance.randint(300, 500), chance.randint(300, 500))) for match in matches]
            change_event(event_id, slips, _DIRECTOR)
    return event_id, event


def _begin_games(event_id: str, event: Event) -> list[TableGame]:
    matches = [each.match for each in unfinished_fixtures(event)][:TABLETS]
    links = table_links(event_id, {match.id for match in matches})
    actions, games = whole_game(), []
    for number, match in enumerate(matches):
        link = links[match.id]
        game_id, _ = start_table_game(event_id, match.id, link, match.entrants[0])
        change_clock(game_id, "start", "start")
        for seq, action in enumerate(actions[: number % _STAGES]):
            append_entry(game_id, f"turn {seq}", seq, entry_from_json(action), link)
        games.append(TableGame(game_id, link.key, number % _STAGES))
    return games
