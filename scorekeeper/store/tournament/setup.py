"""What an event takes from the club: house rules, a word list and its players."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from scorekeeper.core.codec import from_json
from scorekeeper.core.fields import Json, ShortText
from scorekeeper.game.rules import Rules, bad_setup
from scorekeeper.store.club.players import person_id, player_named, profile_named
from scorekeeper.store.db.database import reading
from scorekeeper.store.schema.games import house_rules
from scorekeeper.store.words.lists import WordList, list_named
from scorekeeper.tournament.commands.roster import with_players
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.settings import Settings


def with_house_rules(settings: Mapping[str, object], connection: Connection | None = None) -> Mapping[str, object]:
    """Settings in which house rules are spelled out, so that the event keeps them whatever the club does later."""
    if "rules" not in settings:
        return settings
    if connection is None:
        with reading() as opened:
            return with_house_rules(settings, opened)
    name = from_json(ShortText, settings["rules"], "rules")
    saved = connection.scalar(select(house_rules.c.options).where(house_rules.c.name == name))
    options = {} if saved is None else Rules().with_options(saved).options
    return {**settings, "options": options | from_json(Json, settings.get("options", {}), "options")}


def chosen_list(connection: Connection, settings: Settings, kept: WordList | None = None) -> WordList | None:
    """The version of the list that the settings name: the one `kept` from before, or else today's."""
    if settings.word_list is None:
        return None
    found, tiles = kept or list_named(connection, settings.word_list), settings.game_rules.tiles
    if found is None:
        raise bad_setup("word_list", f"There is no word list called '{settings.word_list}'.")
    if not found.suits(tiles):
        raise bad_setup("word_list", f"That list is {found.tiles.title} and the tiles are {tiles.title}.")
    return found


def with_linked_players(connection: Connection, event: Event, before: Event | None = None) -> Event:
    """The event with each new or renamed entrant linked to the club's player of that name.

    Of two entrants whom a file gave one name, only the first is linked. With no `before` they come from a file or
    the sample, and strangers among them stay off the club's list of players.
    """
    known = {(each.id, each.name): each.player for each in before.entrants} if before else {}
    taken = {known.get((each.id, each.name)) for each in event.entrants}

    def player_of(entrant: Entrant) -> str | None:
        if (entrant.id, entrant.name) in known:
            return known[entrant.id, entrant.name]
        name = entrant.name
        player = (
            player_named(connection, name)
            if before
            else person_id(connection, profile_named(connection, name, listed=False))
        )
        if player in taken:
            return None
        taken.add(player)
        return player

    return with_players(event, player_of)
