"""A row for each audience that was listed in part or not at all"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    owner = sa.ForeignKey("batches.id", name="fk_shortfalls_batch_id", ondelete="CASCADE")
    shortfalls = op.create_table(
        "shortfalls",
        sa.Column("batch_id", sa.Integer(), owner, nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("place", sa.BigInteger(), nullable=False),
        sa.Column("wanted", sa.BigInteger(), nullable=False),
        sa.Column("missing", sa.BigInteger(), nullable=False),
        sa.Column("why_nobody", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("batch_id", "audience", name="pk_shortfalls"),
    )
    op.create_index("ix_shortfalls_place", "shortfalls", ["place"])
    batches = sa.table("batches", sa.column("id"), sa.column("shortfalls", sa.JSON))
    for batch_id, noted in op.get_bind().execute(sa.select(batches)).all():
        rows = [
            {"batch_id": batch_id, "audience": audience, "place": place, **noted[audience]}
            for place, audience in enumerate(noted or {})
        ]
        op.bulk_insert(shortfalls, rows)
    op.drop_column("batches", "shortfalls")
