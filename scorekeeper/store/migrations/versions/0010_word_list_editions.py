"""Word lists that are stored as their differences from another's words."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("word_list", sa.Column("differences_id", sa.Integer(), nullable=True))
