"""Sets of options that a club has saved under a name. A game copies its rules, so changing a set alters no game."""

from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from scorekeeper.core import fields
from scorekeeper.core.errors import ConflictError
from scorekeeper.core.names import name_key
from scorekeeper.game.rules import PRESETS, Rules, bad_setup
from scorekeeper.store.db import settings
from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.games import house_rules, removed_rules, renamed_rules
from scorekeeper.wording.game.rules import PRESET_TITLES

_TAKEN = {name_key(name) for name in (*PRESETS, *PRESET_TITLES.values())}


class NameInUseError(ConflictError):
    """Other saved rules have the name. `name` is spelled as they have it."""

    def __init__(self, name: str) -> None:
        super().__init__("name-in-use", f"There are already house rules called {name}.")
        self.name = name


def saved_rules() -> dict[str, Rules]:
    with reading() as connection:
        return _saved(connection)


def all_rules() -> dict[str, Rules]:
    """Every name that a new game's `rules` can have."""
    return {**PRESETS, **saved_rules()}


def default_rules() -> str:
    return settings.get("default_rules") or next(iter(PRESETS))


def current_rules_name(name: str) -> str | None:
    """The name of the saved rules that have this name, or had it before they were renamed. None if there are none."""
    with reading() as connection:
        return _present_name(connection, name)


def save_rules(
    name: str, rules: Rules, *, default: bool | None = None, changing: str = "", replace: bool = False
) -> None:
    """Keep `rules` under `name`, as a new set or in place of the set called `changing`.

    If another set has the name, this raises `NameInUseError` unless `replace` is true.
    With no `default`, the rules are the default if they take the place of a set that was.
    """
    name = fields.text(fields.MAX_NAME, empty=False)(name, "name").strip()
    if name_key(name) in _TAKEN:
        raise bad_setup("name", f"'{name}' is the name of a built-in way to play. Choose another.")
    if 2 * rules.rack_size > rules.tiles.size:
        raise bad_setup("rack_size", f"{rules.tiles.size} tiles cannot fill two racks of {rules.rack_size}.")
    with writing() as connection:
        old_name, holder = _present_name(connection, changing), _holder(connection, name)
        # A new set that is sent twice meets itself, which needs no question.
        sent_twice = old_name is None and _saved(connection).get(name) == rules
        if holder and holder != old_name and not replace and not sent_twice:
            raise NameInUseError(holder)
        for former in filter(None, {old_name, holder}):
            _rename(connection, former, name)
        _insert(connection, name, rules)
        if default:
            settings.write_setting(connection, "default_rules", name)
        elif default is False and _is_default(connection, name):
            settings.write_setting(connection, "default_rules", None)


def remove_rules(name: str) -> None:
    """Stop offering a set, in a way that `restore_rules` can undo. Removing it again does nothing."""
    with writing() as connection:
        if (holder := _holder(connection, name)) is None:
            return
        was_default = _is_default(connection, holder)
        removed = {"name": holder, "options": _saved(connection)[holder].options, "was_default": was_default}
        connection.execute(insert(removed_rules).values(name_key=name_key(holder), **removed))
        connection.execute(delete(house_rules).where(house_rules.c.name == holder))
        if was_default:
            settings.write_setting(connection, "default_rules", None)


def can_restore(name: str) -> bool:
    """Whether a set of this name was removed, and the name has not been used since."""
    with reading() as connection:
        return _removed(connection, name) is not None


def restore_rules(name: str) -> bool:
    """Undo a removal, and say whether there was one to undo.

    A set that was the default is so again, unless another default has been chosen since.
    """
    with writing() as connection:
        if (removed := _removed(connection, name)) is None:
            return False
        _insert(connection, removed.name, Rules().with_options(removed.options))
        if removed.was_default and settings.read_setting(connection, "default_rules") is None:
            settings.write_setting(connection, "default_rules", removed.name)
        return True


def _saved(connection: Connection) -> dict[str, Rules]:
    rows = connection.execute(select(house_rules).order_by(house_rules.c.name_key))
    return {row.name: Rules().with_options(row.options) for row in rows}


def _holder(connection: Connection, name: str) -> str | None:
    """The set that has this name, give or take case and spacing."""
    found: str | None = connection.scalar(select(house_rules.c.name).where(house_rules.c.name_key == name_key(name)))
    return found


def _present_name(connection: Connection, name: str) -> str | None:
    new_name = connection.scalar(select(renamed_rules.c.new_name).where(renamed_rules.c.name_key == name_key(name)))
    return _holder(connection, new_name or name)


def _removed(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(select(removed_rules).where(removed_rules.c.name_key == name_key(name))).first()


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
    key = name_key(name)
    for table in (renamed_rules, removed_rules):
        connection.execute(delete(table).where(table.c.name_key == key))
    connection.execute(insert(house_rules).values(name_key=key, name=name, options=rules.options))
