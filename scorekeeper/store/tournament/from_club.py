"""What an event takes from the club: house rules, a word list and its players."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from scorekeeper.core import codec, fields
from scorekeeper.game.rules import Rules, bad_setup
from scorekeeper.store.club.players import person_id, player_named, profile_named
from scorekeeper.store.schema.games import house_rules
from scorekeeper.store.words.lists import WordList, list_named
from scorekeeper.tournament.commands.roster import with_players
from scorekeeper.tournament.event import Entrant, Event
from scorekeeper.tournament.settings import Settings


def with_house_rules(connection: Connection, settings: Mapping[str, object]) -> Mapping[str, object]:
    """Return settings with any house rules spelled out, so that the event keeps them whatever the club does later."""
    if "rules" not in settings:
        return settings
    name = codec.from_json(fields.ShortText, settings["rules"], "rules")
    saved = connection.scalar(select(house_rules.c.options).where(house_rules.c.name == name))
    options = {} if saved is None else Rules().with_options(saved).options
    return {**settings, "options": options | codec.from_json(fields.Json, settings.get("options", {}), "options")}


def chosen_word_list(connection: Connection, settings: Settings, kept: WordList | None = None) -> WordList | None:
    """Return the version of the list that the settings name: the one `kept` from before, or else the latest."""
    if settings.word_list is None:
        return None
    word_list = kept or list_named(connection, settings.word_list)
    tiles = settings.game_rules.tiles
    if word_list is None:
        raise bad_setup("word_list", f"There is no word list called '{settings.word_list}'.")
    if not word_list.suits(tiles):
        raise bad_setup("word_list", f"That list is {word_list.tiles.title} and the tiles are {tiles.title}.")
    return word_list


def with_linked_players(connection: Connection, event: Event, before: Event | None = None) -> Event:
    """Return the event with each new or renamed entrant linked to the club's player of that name.

    Of two entrants whom a file gave one name, only the first is linked. With no `before` they come from a file or
    the sample, and strangers among them stay off the club's list of players. Two who play as one entrant are no
    player of the club's, so they are linked to nobody.
    """
    known = {(each.id, each.name): each.player for each in before.entrants} if before else {}
    taken = {known.get((each.id, each.name)) for each in event.entrants}

    def player_of(entrant: Entrant) -> str | None:
        if (entrant.id, entrant.name) in known:
            return known[entrant.id, entrant.name]
        if len(entrant.names) > 1:
            return None
        if before:
            player = player_named(connection, entrant.name)
        else:
            player = person_id(connection, profile_named(connection, entrant.name, listed=False))
        if player in taken:
            return None
        taken.add(player)
        return player

    return with_players(event, player_of)
