"""Starting a rematch: the same people again, by the club's present rules and word list."""

from dataclasses import replace

from sqlalchemy import select

from scorekeeper.core.errors import RuleError
from scorekeeper.core.names import name_key
from scorekeeper.game.rules import PRESETS, Rules, bad_setup
from scorekeeper.game.setup import Setup, set_up, starting_with
from scorekeeper.store.club.players import read_directory, seated_profiles
from scorekeeper.store.db.database import reading
from scorekeeper.store.games.creating import OwnChoices, start_game
from scorekeeper.store.games.house_rules import current_rules_name, saved_rules
from scorekeeper.store.games.loading import read_game
from scorekeeper.store.schema.games import game
from scorekeeper.store.words.lists import current_lists, default_list


class CannotRematchError(RuleError):
    """The table cannot play by the club's present rules or lists. `wanted` is the set-up that was refused."""

    def __init__(self, wanted: Setup, cause: RuleError) -> None:
        super().__init__(cause.code, cause.message, field=cause.field)
        self.wanted = wanted


def start_rematch(game_id: str, request_id: str) -> str:
    """Begin a game between the same people, started by whoever went second, and return its id.

    It has the club's present house rules and default list, apart from what the table chose for itself. It puts
    nobody on the club's list who is not there already.
    """
    with reading() as connection:
        stored = read_game(connection, game_id)
        directory = read_directory(connection)
        profile_ids = seated_profiles(connection, game_id)
        choices = OwnChoices(**(connection.scalar(select(game.c.own_choices).where(game.c.id == game_id)) or {}))
    if stored.event_id:
        raise RuleError("event-game", "A tournament's game has no rematch. For a casual one, choose New game.")
    last = stored.game.setup
    in_order = iter(profile_ids)  # There is one for each name, seat by seat.
    seats = tuple(
        replace(seat, names=tuple(directory.name_for(next(in_order), name) for name in seat.names))
        for seat in last.seats
    )
    wanted = starting_with(_with_present_rules(replace(last, seats=seats), choices), 1)
    try:
        wanted = replace(wanted, word_list=_present_list(last, wanted.rules, choices))
        setup = set_up(wanted.preset, wanted.rules, wanted.seats, wanted.word_list, by_points=wanted.by_points)
    except RuleError as error:
        raise CannotRematchError(wanted, error) from error
    has_strangers = any(not directory[each].listed for each in profile_ids)
    return start_game(setup, request_id, imported=has_strangers)


def _with_present_rules(last: Setup, choices: OwnChoices) -> Setup:
    """Return a set-up with its saved house rules as the club now has them, and the table's own changes."""
    if last.preset in PRESETS:
        return last
    name = current_rules_name(last.preset) or ""
    if saved := saved_rules().get(name):
        return replace(last, preset=name, rules=saved.with_options(choices.options))
    # The club has no such rules now. The table plays on as it did, which shows as "Box rules, with changes".
    return replace(last, preset="classic")


def _present_list(last: Setup, rules: Rules, choices: OwnChoices) -> str | None:
    """Return the name of the word list for a rematch by these rules, or None for a paper dictionary."""
    if last.word_list is None:
        return None
    same = next((each for each in current_lists() if name_key(each.name) == name_key(last.word_list)), None)
    if same and rules.tiles.name != last.rules.tiles.name and not same.suits(rules.tiles):
        same = None
    default = default_list(rules.tiles)
    chosen = (same or default) if choices.picked_list else (default or same)
    if chosen is None:
        raise bad_setup("word_list", f"Choose a word list for {rules.tiles.title} tiles, or a paper dictionary.")
    return chosen.name
