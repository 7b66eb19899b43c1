"""The second id range"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("batches", sa.Column("newest_long_id", sa.BigInteger(), nullable=True))
    op.add_column("batches", sa.Column("shortfalls", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("current_scores", sa.Column("newest_long_id", sa.BigInteger(), nullable=True))
