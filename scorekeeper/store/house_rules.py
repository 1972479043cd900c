"""Sets of options that a club has saved under a name. A game copies its rules, so changing a set alters no game."""

from sqlalchemy import delete, insert, select

from scorekeeper.game import fields
from scorekeeper.game.names import name_key
from scorekeeper.game.rule_words import PRESET_TITLES
from scorekeeper.game.rules import PRESETS, Rules, bad_setup
from scorekeeper.store import settings
from scorekeeper.store.database import reading, writing
from scorekeeper.store.schema.games import house_rules

_TAKEN = {name_key(name) for name in (*PRESETS, *PRESET_TITLES.values())}


def saved_rules() -> dict[str, Rules]:
    with reading() as connection:
        rows = connection.execute(select(house_rules).order_by(house_rules.c.name_key))
        return {row.name: Rules().with_options(row.options) for row in rows}


def all_rules() -> dict[str, Rules]:
    """Every name that a new game's `rules` can have."""
    return {**PRESETS, **saved_rules()}


def default_rules() -> str:
    return settings.get("default_rules") or next(iter(PRESETS))


def save_rules(name: str, rules: Rules, *, default: bool = False) -> None:
    """Keep `rules` under `name`, in place of any that had it."""
    name = fields.text(fields.MAX_NAME, empty=False)(name, "name").strip()
    if name_key(name) in _TAKEN:
        raise bad_setup("name", f"'{name}' is the name of a built-in way to play. Choose another.")
    if 2 * rules.rack_size > rules.tiles.size:
        raise bad_setup("rack_size", f"{rules.tiles.size} tiles cannot fill two racks of {rules.rack_size}.")
    with writing() as connection:
        connection.execute(delete(house_rules).where(house_rules.c.name_key == name_key(name)))
        connection.execute(insert(house_rules).values(name_key=name_key(name), name=name, options=rules.options))
        if default or name_key(settings.read_setting(connection, "default_rules") or "") == name_key(name):
            settings.write_setting(connection, "default_rules", name if default else None)


def remove_rules(name: str) -> None:
    with writing() as connection:
        connection.execute(delete(house_rules).where(house_rules.c.name_key == name_key(name)))
        if settings.read_setting(connection, "default_rules") == name:
            settings.write_setting(connection, "default_rules", None)
