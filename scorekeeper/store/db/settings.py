"""This installation's settings and secrets."""

from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.access import setting

# `secret` signs cookies. `installation` is a random id, which names the cookie and the automatic copies.
# `restore_id` comes with restored data, and stays until that restore is settled.
SettingName = Literal[
    "installation", "secret", "restore_id", "default_rules", "default_word_list", "paper",
    "club_rating_system", "club_handicaps", "club_first_rated_day", "club_ratings_outdated", "club_revision",
    "club_hidden_import",
]  # fmt: skip


def read_setting(connection: Connection, name: SettingName) -> str | None:
    return connection.execute(select(setting.c.value).where(setting.c.name == name)).scalar()


def write_setting(connection: Connection, name: SettingName, value: str | None) -> None:
    """Store a setting, or remove it if `value` is None."""
    connection.execute(delete(setting).where(setting.c.name == name))
    if value is not None:
        connection.execute(insert(setting).values(name=name, value=value))


def get(name: SettingName) -> str | None:
    with reading() as connection:
        return read_setting(connection, name)


def put(name: SettingName, value: str | None) -> None:
    with writing() as connection:
        write_setting(connection, name, value)
