"""Tournaments, and links for their tables."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "event",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.Column("put_away", sa.Boolean(), nullable=False),
        sa.Column("tag", sa.Text(), nullable=False),
        sa.Column("word_list_id", sa.Text(), nullable=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=True),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("state", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["word_list_id"], ["word_list.id"], name=op.f("fk_event_word_list_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_event")),
        sa.UniqueConstraint("request_id", name=op.f("uq_event_request_id")),
    )
    op.create_index(op.f("ix_event_word_list_id"), "event", ["word_list_id"])
    op.create_table(
        "event_log",
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("part", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("command", sa.JSON(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("aftermath", sa.JSON(), nullable=False),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("link_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_event_log_event_id")),
        sa.PrimaryKeyConstraint("event_id", "revision", name=op.f("pk_event_log")),
        sa.UniqueConstraint("event_id", "request_id", "part", name=op.f("uq_event_log_event_id_request_id_part")),
    )
    op.create_table(
        "event_game",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_event_game_event_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_event_game_game_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_event_game")),
    )
    with op.batch_alter_table("link") as link:
        link.add_column(sa.Column("event_id", sa.Text(), nullable=True))
        link.add_column(sa.Column("match_id", sa.Integer(), nullable=True))
        link.create_foreign_key(op.f("fk_link_event_id"), "event", ["event_id"], ["id"])
        link.create_index(op.f("ix_link_event_id_match_id"), ["event_id", "match_id"])
