"""The tables of audits. A page of an audit is a batch, and these hold what other batches lack."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from friendprint.store.columns import batch_key, metadata

audit_pages = Table(
    "audit_pages",
    metadata,
    batch_key(),
    Column("audit", Integer, nullable=False, index=True),  # the batch of its first page
    Column("input", Text, nullable=False),
    Column("account_id", BigInteger),
    Column("community_id", BigInteger),
    Column("title", Text),
    Column("posts", JSON(none_as_null=True)),
    Column("missing", JSON(none_as_null=True)),
    Column("calls_for_lists", Integer),
    Column("rounds", Integer, nullable=False, default=0),
    Column("place", Integer, nullable=False, server_default="0"),
)

# Those whom a page's samples are drawn from.
audit_candidates = Table(
    "audit_candidates",
    metadata,
    batch_key(),
    Column("number", Integer, primary_key=True),
    Column("account_id", BigInteger, primary_key=True),
    Column("turn", Integer, nullable=False),
    sqlite_with_rowid=False,
)
