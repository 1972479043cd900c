"""A game from a file without a date loses the day of its import, unless the club has made it count on that day."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    game = sa.table("game", sa.column("date", sa.Text), sa.column("details", sa.JSON), sa.column("club_use", sa.Text))
    undated = game.c.details["date"].as_string().is_(None)
    op.execute(game.update().where(undated, game.c.club_use == "imported").values(date=""))
