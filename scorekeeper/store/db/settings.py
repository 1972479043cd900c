"""This installation's settings and secrets."""

import secrets
from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from scorekeeper.store.db.database import reading, writing
from scorekeeper.store.schema.access import setting

Name = Literal["installation", "secret", "default_rules", "default_word_list", "paper"]


def read_setting(connection: Connection, name: Name) -> str | None:
    value: str | None = connection.scalar(select(setting.c.value).where(setting.c.name == name))
    return value


def write_setting(connection: Connection, name: Name, value: str | None) -> None:
    connection.execute(delete(setting).where(setting.c.name == name))
    if value is not None:
        connection.execute(insert(setting).values(name=name, value=value))


def get(name: Name) -> str | None:
    with reading() as connection:
        return read_setting(connection, name)


def put(name: Name, value: str | None) -> None:
    with writing() as connection:
        write_setting(connection, name, value)


def make_secrets() -> None:
    """On first start: the secret that signs cookies, and the id that names them. Call it under the start's lock."""
    if get("secret") is None:
        with writing() as connection:
            write_setting(connection, "secret", secrets.token_hex(32))
            write_setting(connection, "installation", secrets.token_hex(4))
