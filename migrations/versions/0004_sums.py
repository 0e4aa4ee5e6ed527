"""Each child's first answers, added up by question and by week."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    for name, key, kind in (("sums", "question", sa.Text), ("weeks", "week", sa.Integer)):
        op.create_table(
            name,
            sa.Column("room", Id, sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
            sa.Column("person", sa.Integer, primary_key=True, autoincrement=False),
            sa.Column(key, kind, primary_key=True, autoincrement=False),
            sa.Column("asked", sa.Integer, nullable=False),
            sa.Column("correct", sa.Integer, nullable=False),
            sa.Column("run", sa.Integer, nullable=False),
        )
