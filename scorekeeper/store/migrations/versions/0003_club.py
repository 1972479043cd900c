"""The club's tables, and what it adds to games and players."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "club_night",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.Text(), nullable=False),
        sa.Column("closed_at", sa.Text(), nullable=True),
        sa.Column("silent", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("date", name=op.f("pk_club_night")),
    )
    op.create_index(op.f("ix_club_night_closed_at"), "club_night", ["closed_at"], unique=False)
    op.create_table(
        "club_season",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Text(), nullable=False),
        sa.Column("last_day", sa.Text(), nullable=False),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("minimum", sa.Integer(), nullable=False),
        sa.Column("nights", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_season")),
    )
    op.create_table(
        "club_attendance",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.Column("presence", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["date"], ["club_night.date"], name=op.f("fk_club_attendance_date")),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_club_attendance_player_id")),
        sa.PrimaryKeyConstraint("date", "player_id", name=op.f("pk_club_attendance")),
    )
    op.create_table(
        "former_name",
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name=op.f("fk_former_name_player_id")),
        sa.PrimaryKeyConstraint("name_key", name=op.f("pk_former_name")),
    )
    op.create_table(
        "club_result",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("scores", sa.JSON(), nullable=False),
        sa.Column("tiles", sa.Boolean(), nullable=False),
        sa.Column("history", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_club_result_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_result")),
        sa.UniqueConstraint("game_id", name=op.f("uq_club_result_game_id")),
        sa.UniqueConstraint("request_id", name=op.f("uq_club_result_request_id")),
    )
    op.create_index(op.f("ix_club_result_created_at"), "club_result", ["created_at"], unique=False)
    op.create_index(op.f("ix_club_result_date_state"), "club_result", ["date", "state"], unique=False)
    op.create_table(
        "club_outing",
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("result_id", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("won", sa.Integer(), nullable=False),
        sa.Column("margin", sa.Integer(), nullable=False),
        sa.Column("rival", sa.Text(), nullable=True),
        sa.Column("high_play", sa.Integer(), nullable=False),
        sa.Column("high_bingo", sa.Integer(), nullable=False),
        sa.Column("bingos", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["player"], ["player.id"], name=op.f("fk_club_outing_player")),
        sa.ForeignKeyConstraint(["result_id"], ["club_result.id"], name=op.f("fk_club_outing_result_id")),
        sa.PrimaryKeyConstraint("player", "date", "result_id", name=op.f("pk_club_outing")),
        sqlite_with_rowid=False,
    )
    op.create_index(
        op.f("ix_club_outing_date_player_won_margin"), "club_outing", ["date", "player", "won", "margin"], unique=False
    )
    op.create_index(op.f("ix_club_outing_result_id"), "club_outing", ["result_id"], unique=False)
    op.create_table(
        "club_table",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.Column("game_id", sa.Text(), nullable=True),
        sa.Column("result_id", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["date"], ["club_night.date"], name=op.f("fk_club_table_date")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_club_table_game_id")),
        sa.ForeignKeyConstraint(["result_id"], ["club_result.id"], name=op.f("fk_club_table_result_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_club_table")),
        sa.UniqueConstraint("game_id", name=op.f("uq_club_table_game_id")),
        sa.UniqueConstraint("result_id", name=op.f("uq_club_table_result_id")),
    )
    op.create_index(op.f("ix_club_table_date"), "club_table", ["date"], unique=False)
    op.add_column("game", sa.Column("club_use", sa.Text(), server_default="counts", nullable=False))
    op.add_column("player", sa.Column("retired", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("player", sa.Column("listed", sa.Boolean(), server_default=sa.true(), nullable=False))
    op.add_column("player", sa.Column("merged_into", sa.Text(), nullable=True))
    op.drop_index(op.f("ix_seat_player_id"), table_name="seat")
    op.create_index(op.f("ix_seat_player_id_game_id"), "seat", ["player_id", "game_id"], unique=False)
