"""How many first answers were right only after help. Earlier records have none."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name in ("sums", "weeks"):
        op.add_column(name, sa.Column("helped", sa.Integer, nullable=False, server_default="0"))
