"""Sets of options that a club has saved under a name. A game copies its rules, so changing a set alters no game."""

from typing import Any

from sqlalchemy import Connection, Row, Table, delete, insert, select, update

from scorekeeper.core import codec, fields
from scorekeeper.core.errors import ConflictError
from scorekeeper.core.names import name_key
from scorekeeper.game.rules import PRESETS, Rules, bad_setup
from scorekeeper.game.setup import check_playable, preset_rules
from scorekeeper.store.db import database, settings
from scorekeeper.store.schema.games import house_rules, removed_rules, renamed_rules
from scorekeeper.wording.game.rules import PRESET_TITLES

_PRESET_KEYS = {name_key(name) for name in (*PRESETS, *PRESET_TITLES.values())}


class NameInUseError(ConflictError):
    """Other saved rules have the name. `name` is spelled as they have it."""

    def __init__(self, name: str) -> None:
        super().__init__("name-in-use", f"There are already house rules called {name}.")
        self.name = name


def saved_rules() -> dict[str, Rules]:
    with database.reading() as connection:
        rows = connection.execute(select(house_rules).order_by(house_rules.c.name_key))
        return {row.name: Rules().with_options(row.options) for row in rows}


def all_rules() -> dict[str, Rules]:
    """Return the presets and then the saved sets, by the name that a new game's `rules` gives."""
    return {**PRESETS, **saved_rules()}


def default_rules() -> str:
    return settings.get("default_rules") or "classic"


def set_default_rules(name: str) -> None:
    """Offer a preset or a saved set first for every new game. A name that the set used to have will do."""
    name = current_rules_name(name) or name
    preset_rules(name, all_rules())  # This refuses an unknown name.
    settings.put("default_rules", name)


def current_rules_name(name: str) -> str | None:
    """Return the name of the saved set that has this name, or had it before a rename. None if there is none."""
    with database.reading() as connection:
        return _current_name(connection, name)


def save_rules(
    name: str, rules: Rules, *, default: bool | None = None, changing: str = "", replace: bool = False
) -> None:
    """Keep `rules` under `name`, as a new set or in place of the set called `changing`.

    If another set has the name, this raises `NameInUseError` unless `replace` is true.
    If `default` is None, the rules are the default if they take the place of a set that was.
    """
    name = codec.from_json(fields.Name, name, "name")
    if name_key(name) in _PRESET_KEYS:
        raise bad_setup("name", f"'{name}' is the name of a built-in way to play. Choose another.")
    check_playable(rules)
    with database.writing() as connection:
        old_name = _current_name(connection, changing)
        if (other := _row(connection, house_rules, name)) and other.name != old_name:
            # A new set that is sent twice meets itself, which needs no question.
            sent_twice = old_name is None and other.name == name and Rules().with_options(other.options) == rules
            if not replace and not sent_twice:
                raise NameInUseError(other.name)
            _rename(connection, other.name, name)
        if old_name:
            _rename(connection, old_name, name)
        _insert(connection, name, rules)
        if default:
            settings.write_setting(connection, "default_rules", name)
        elif default is False and _is_default(connection, name):
            settings.write_setting(connection, "default_rules", None)


def remove_rules(name: str) -> None:
    """Stop offering a set, in a way that `restore_rules` can undo. Removing it again does nothing."""
    with database.writing() as connection:
        if (saved := _row(connection, house_rules, name)) is None:
            return
        was_default = _is_default(connection, saved.name)
        removed = {"options": Rules().with_options(saved.options).options, "was_default": was_default}
        connection.execute(insert(removed_rules).values(name_key=saved.name_key, name=saved.name, **removed))
        connection.execute(delete(house_rules).where(house_rules.c.name == saved.name))
        if was_default:
            settings.write_setting(connection, "default_rules", None)


def can_restore(name: str) -> bool:
    """Return whether a set of this name was removed, and the name has not been used since."""
    with database.reading() as connection:
        return _row(connection, removed_rules, name) is not None


def restore_rules(name: str) -> bool:
    """Undo a removal, and return whether there was one. A former default is so again, unless another was chosen."""
    with database.writing() as connection:
        if (removed := _row(connection, removed_rules, name)) is None:
            return False
        _insert(connection, removed.name, Rules().with_options(removed.options))
        if removed.was_default and settings.read_setting(connection, "default_rules") is None:
            settings.write_setting(connection, "default_rules", removed.name)
        return True


def _row(connection: Connection, table: Table, name: str) -> Row[Any] | None:
    """Return a table's row for this name, whatever its case and spacing."""
    return connection.execute(select(table).where(table.c.name_key == name_key(name))).first()


def _current_name(connection: Connection, name: str) -> str | None:
    renamed = _row(connection, renamed_rules, name)
    saved = _row(connection, house_rules, renamed.new_name if renamed else name)
    return saved.name if saved else None


def _is_default(connection: Connection, name: str) -> bool:
    return settings.read_setting(connection, "default_rules") == name


def _rename(connection: Connection, old: str, new: str) -> None:
    """Delete the set called `old`, and make its name, its earlier names and the default lead to `new`."""
    connection.execute(delete(house_rules).where(house_rules.c.name == old))
    connection.execute(update(renamed_rules).where(renamed_rules.c.new_name == old).values(new_name=new))
    connection.execute(insert(renamed_rules).values(name_key=name_key(old), new_name=new))
    if _is_default(connection, old):
        settings.write_setting(connection, "default_rules", new)


def _insert(connection: Connection, name: str, rules: Rules) -> None:
    """Add a set, and forget whatever its name meant before."""
    for table in (renamed_rules, removed_rules):
        connection.execute(delete(table).where(table.c.name_key == name_key(name)))
    connection.execute(insert(house_rules).values(name_key=name_key(name), name=name, options=rules.options))
