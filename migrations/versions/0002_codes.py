"""The short code that leads to a room."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("code", sa.Text))
    op.create_index("ix_rooms_code", "rooms", ["code"])
