"""The changes to each game's clock, what a table chose for itself, and what became of renamed or removed rules."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "clock_change",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("time", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("seconds", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_clock_change_game_id")),
        sa.PrimaryKeyConstraint("game_id", "number", name=op.f("pk_clock_change")),
        sqlite_with_rowid=False,
    )
    op.add_column("game", sa.Column("own_choices", sa.JSON(), nullable=True))
    op.create_table(
        "renamed_rules",
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("new_name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name_key", name=op.f("pk_renamed_rules")),
    )
    op.create_table(
        "removed_rules",
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("was_default", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name_key", name=op.f("pk_removed_rules")),
    )
