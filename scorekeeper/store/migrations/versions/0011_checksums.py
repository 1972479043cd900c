"""Checksums of rows, and the indexes that taking back a large import needs."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

# The rows that are there get their checksums, from these JSON columns or, for a given rating, these plain ones.
_COVERED = {
    "event": ["state"],
    "house_rules": ["options"],
    "rating_list": ["players"],
    "word_list": ["added", "banned"],
}
_KEYS = {"house_rules": "name_key", "rating_list": "federation"}
_OF_A_GIVEN_RATING = ["player", "date", "rating", "games"]
# These can have millions of rows, which are left without one. A replay or the event's own checksum covers them.
_LARGE = ["game", "entry", "event_log"]

_INDEXES = {
    "club_result": ["import_id", "date"],
    "club_attendance": ["player_id"],
    "club_given_rating": ["player"],
    "former_name": ["player_id"],
}


def upgrade() -> None:
    for name in (*_COVERED, "club_given_rating", *_LARGE):
        op.add_column(name, sa.Column("row_checksum", sa.Integer(), nullable=True))
    for name, covered in _COVERED.items():
        _fill(name, covered, is_json=True)
    _fill("club_given_rating", _OF_A_GIVEN_RATING, is_json=False)
    for name, columns in _INDEXES.items():
        op.create_index(op.f(f"ix_{name}_{'_'.join(columns)}"), name, columns, unique=False)


def _fill(name: str, covered: list[str], *, is_json: bool) -> None:
    key = _KEYS.get(name, "id")
    table = sa.table(name, *map(sa.column, (key, "row_checksum", *covered)))
    values = sa.select(*(sa.cast(table.c[each], sa.Text) if is_json else table.c[each] for each in covered))
    connection = op.get_bind()
    for row_key in connection.scalars(sa.select(table.c[key])).all():
        row = connection.execute(values.where(table.c[key] == row_key)).one()
        checksum = zlib.crc32("\n".join(row if is_json else map(json.dumps, row)).encode()) - 2**31
        connection.execute(table.update().where(table.c[key] == row_key).values(row_checksum=checksum))
