"""The pupils' way into a class, and the tables that belong to it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.create_table(
        "classes",
        sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("entrance", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "class_tables",
        sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "of", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False, index=True
        ),
    )
