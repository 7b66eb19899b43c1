"""The tables of watched pages."""

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, text

from friendprint.store.columns import metadata

watches = Table(
    "watches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("page", Text, nullable=False, index=True, unique=True),  # a screen name, or else the audience
    Column("audience", Text, index=True, unique=True),  # NULL until VK has said whose name that is
    Column("calls_a_night", Integer, nullable=False),
    Column("size", BigInteger),  # by VK's last count; NULL until the list has been read once
    Column("calls_given", Boolean),  # NULL while it has the usual allowance unasked
    sqlite_autoincrement=True,
)

watched_members = Table(
    "watched_members",
    metadata,
    Column("watch_id", ForeignKey("watches.id", ondelete="CASCADE"), primary_key=True),
    Column("account_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

_OPEN = text("finished_at IS NULL")

# A page's history. The two unique indexes make any number of schedulers safe.
watch_checks = Table(
    "watch_checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("watch_id", ForeignKey("watches.id", ondelete="CASCADE"), nullable=False),
    Column("night", Text),  # NULL for a check that a person asked for
    Column("batch_id", ForeignKey("batches.id", ondelete="SET NULL"), index=True),
    Column("started_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("calls", Integer, nullable=False, default=0),
    Column("problem", Text),
    Column("size", BigInteger),
    Column("listed", BigInteger),  # how far the first reading of the list has come, while it lasts
    Column("came", Integer),
    Column("left", Integer),
    Column("partial", Boolean),  # the calls did not reach every change
    Column("judged", Integer),  # the accounts that the share rests on
    Column("bot_share", Double),
    Column("usual_share", Double),
    Column("wave", Boolean),  # NULL where there is too little to tell
    Column("alert_id", Text, index=True, unique=True),  # set on the first check of a wave
    Column("delivered_at", Double),
    Column("dismissed_at", Double),
    Index("one_check_a_night", "watch_id", "night", unique=True),
    Index("one_check_at_a_time", "watch_id", unique=True, sqlite_where=_OPEN, postgresql_where=_OPEN),
    sqlite_autoincrement=True,
)
