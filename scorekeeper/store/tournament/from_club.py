"""What an event takes from the club: house rules, a word list and its players."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select, update

from scorekeeper.club.people import SAMPLE_PLAYERS, Profile
from scorekeeper.core import codec, fields
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.game.rules import Rules, bad_setup
from scorekeeper.store.club.players import add_profiles, person_id, read_profile_ids
from scorekeeper.store.db.database import new_id
from scorekeeper.store.schema.games import house_rules, player
from scorekeeper.store.words.lists import WordList, list_named
from scorekeeper.tournament.commands.roster import with_players
from scorekeeper.tournament.event import Event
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
    new = [each for each in event.entrants if (each.id, each.name) not in known and len(each.names) == 1]
    linked = {}
    people = _people_named(connection, [each.name for each in new], listed=before is not None)
    for entrant, person in zip(new, people, strict=True):
        if person not in taken:
            linked[entrant.id] = person
            taken.add(person)
    return with_players(event, lambda each: known.get((each.id, each.name)) or linked.get(each.id))


def _people_named(connection: Connection, names: Sequence[str], *, listed: bool) -> list[str]:
    """Do as `profile_named` and then `person_id` do for each name, in a few statements: there may be 2,000."""
    if not names:
        return []
    ids = read_profile_ids(connection)
    guests, to_list = [], set()
    for name in names:
        is_listed = listed and name not in SAMPLE_PLAYERS
        if name_key(name) not in ids:
            guests.append(Profile(new_id(), clean_name(name), listed=is_listed))
            ids[name_key(name)] = guests[-1].id
        elif is_listed:
            to_list.add(ids[name_key(name)])
    add_profiles(connection, guests)
    if to_list:
        connection.execute(update(player).where(player.c.id.in_(to_list), ~player.c.listed).values(listed=True))
    merged = set(connection.scalars(select(player.c.id).where(player.c.merged_into.is_not(None))))
    profiles = (ids[name_key(name)] for name in names)
    return [person_id(connection, profile) if profile in merged else profile for profile in profiles]
