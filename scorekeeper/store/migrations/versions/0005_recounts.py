"""Recounts from paper, and the photographs that are kept with them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "recount",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("setup", sa.JSON(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("papers", sa.JSON(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("game_seq", sa.Integer(), nullable=True),
        sa.Column("event_id", sa.Text(), nullable=True),
        sa.Column("match_id", sa.Integer(), nullable=True),
        sa.Column("entrants", sa.JSON(), nullable=False),
        sa.Column("result_id", sa.Text(), nullable=True),
        sa.Column("points_game_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["event.id"], name=op.f("fk_recount_event_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_recount_game_id")),
        sa.ForeignKeyConstraint(["points_game_id"], ["game.id"], name=op.f("fk_recount_points_game_id")),
        sa.ForeignKeyConstraint(["result_id"], ["club_result.id"], name=op.f("fk_recount_result_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_recount")),
        sa.UniqueConstraint("event_id", "match_id", name=op.f("uq_recount_event_id_match_id")),
        sa.UniqueConstraint("game_id", name=op.f("uq_recount_game_id")),
        sa.UniqueConstraint("points_game_id", name=op.f("uq_recount_points_game_id")),
        sa.UniqueConstraint("request_id", name=op.f("uq_recount_request_id")),
        sa.UniqueConstraint("result_id", name=op.f("uq_recount_result_id")),
    )
    op.create_index(op.f("ix_recount_created_at"), "recount", ["created_at"])
    op.create_table(
        "recount_photo",
        sa.Column("recount_id", sa.Text(), nullable=False),
        sa.Column("jpeg", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["recount_id"], ["recount.id"], name=op.f("fk_recount_photo_recount_id")),
        sa.PrimaryKeyConstraint("recount_id", name=op.f("pk_recount_photo")),
    )
