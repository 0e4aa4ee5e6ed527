"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def room() -> sa.Column[int]:
    return sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", Id, primary_key=True),
        sa.Column("token", sa.Text, nullable=False, unique=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("touched_at", sa.Double, nullable=False),
        sa.Column("house", sa.Boolean, nullable=False),
        sa.Column("lasting", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "moves",
        room(),
        sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("draws", sa.Text, nullable=False),
        sa.Column("events", sa.Text, nullable=False),
    )
    op.create_table(
        "visits",
        room(),
        sa.Column("device", sa.Text, primary_key=True, index=True),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "chronicle",
        room(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_table(
        "server",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
