"""The club's ratings, monthly summaries and groups, and what a handicap adds to a margin."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "club_given_rating",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("given_at", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player"], ["player.id"], name=op.f("fk_club_given_rating_player")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_given_rating")),
    )
    op.create_table(
        "club_rating",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("before", sa.Integer(), nullable=False),
        sa.Column("after", sa.Integer(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("earned", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("player", "date", name=op.f("pk_club_rating")),
        sqlite_with_rowid=False,
    )
    op.create_index(op.f("ix_club_rating_date"), "club_rating", ["date"], unique=False)
    op.create_table(
        "club_month",
        sa.Column("month", sa.Text(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("month", name=op.f("pk_club_month")),
    )
    op.add_column("player", sa.Column("group_name", sa.Text(), server_default="", nullable=False))
    op.add_column("club_outing", sa.Column("handicap_margin", sa.Integer(), server_default="0", nullable=False))
