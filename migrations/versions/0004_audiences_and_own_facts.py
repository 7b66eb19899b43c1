"""Audiences and own facts"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# An audience's members fill the low 32 bits of its seed's position. Where those are 0, the account was a seed.
FILL_MEMBERS = """
INSERT INTO audience_members (batch_id, number, account_id)
SELECT batch_id, CASE WHEN (position & 4294967295) = 0 THEN -1 ELSE position >> 32 END, account_id
FROM entries WHERE account_id IS NOT NULL
"""
# A seed's own entry, with its spelling and VK's count, is gone once the audience is listed.
FILL_AUDIENCES = """
INSERT INTO audiences (batch_id, number, input, name, size)
SELECT batch_id, position >> 32, MIN(input), COALESCE(MIN(audience), MIN(input)),
    COALESCE(MAX(audience_size), COUNT(account_id))
FROM entries WHERE (position & 4294967295) <> 0 OR audience_size IS NOT NULL GROUP BY batch_id, position >> 32
UNION ALL
SELECT batch_id, -1, '', '', COUNT(*) FROM audience_members WHERE number = -1 GROUP BY batch_id
"""
SIZE_LONE_SAMPLES = """
UPDATE audiences SET size = COALESCE((SELECT population FROM batches WHERE id = batch_id), size)
WHERE batch_id IN (SELECT batch_id FROM audiences GROUP BY batch_id HAVING COUNT(*) = 1)
"""


def upgrade() -> None:
    op.create_table(
        "own_facts",
        sa.Column("account_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        *(sa.Column(name, sa.Boolean()) for name in ("status", "city", "occupation", "site")),
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("account_id", name="pk_own_facts"),
    )
    op.create_table(
        "audiences",
        _batch_id("audiences"),
        sa.Column("number", sa.Integer()),
        sa.Column("input", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("batch_id", "number", name="pk_audiences"),
    )
    op.create_table(
        "audience_members",
        _batch_id("audience_members"),
        sa.Column("number", sa.Integer()),
        sa.Column("account_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("batch_id", "number", "account_id", name="pk_audience_members"),
        sqlite_with_rowid=False,
    )
    op.add_column("entries", sa.Column("probability_alone", sa.Double()))
    op.add_column("entries", sa.Column("added", sa.Text()))
    for statement in (FILL_MEMBERS, FILL_AUDIENCES, SIZE_LONE_SAMPLES):
        op.execute(statement)


def _batch_id(table: str) -> sa.Column[int]:
    batch = sa.ForeignKey("batches.id", name=f"fk_{table}_batch_id", ondelete="CASCADE")
    return sa.Column("batch_id", sa.Integer(), batch)
