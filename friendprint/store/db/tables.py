"""The schema. Times are Unix seconds, and a NULL counter is hidden, never zero."""

from dataclasses import asdict
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
    TypeDecorator,
    text,
    type_coerce,
)

from friendprint.options import Options
from friendprint.store.batches.summary import AudienceFigures, Summary

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
    }
)


def vk_id(name: str) -> Column[int]:
    # SQLite keys a table directly by an INTEGER column, which has 64 bits there.
    return Column(name, BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False)


def batch_key() -> Column[int]:
    return Column("batch_id", ForeignKey("batches.id", ondelete="CASCADE"), primary_key=True)


class ProfileState(IntEnum):
    OPEN = 0
    CLOSED = 1
    CLOSED_BUT_READABLE = 2  # closed to the public, though the token's owner may look
    DELETED = 3
    BANNED = 4
    NOT_FOUND = 5
    MASKED = 6  # open, but shown to signed-in people only: VK's `hidden: 1`


class BatchState(StrEnum):
    RUNNING = "running"
    HELD = "held"  # until the user agrees to its cost
    PAUSED = "paused"
    CANCELLED = "cancelled"
    DONE = "done"


class Stage(StrEnum):
    SIZING = "sizing"  # screen names are being resolved and audiences counted
    DRAWING = "drawing"  # the accounts that were given one by one are being sampled
    LISTING = "listing"  # audiences are being turned into accounts
    CRAWLING = "crawling"
    SCORING = "scoring"  # every account is crawled


SEED_STAGES = (Stage.SIZING, Stage.DRAWING, Stage.LISTING)


class EntryState(StrEnum):
    UNLISTED = "unlisted"  # a screen name or an audience, not an account yet
    PENDING = "pending"
    CRAWLED = "crawled"
    DONE = "done"
    FAILED = "failed"


class Evidence(StrEnum):
    """What the crawl of an account found to score it by, or why it found nothing."""

    OWN_LIST = "own list"
    SUPPLIED_LIST = "supplied list"
    PROFILE = "profile"  # open, and its list was not asked for
    NO_FRIENDS = "no visible friends"
    CLOSED = "closed"
    MASKED = "shown to signed-in people only"  # open, but VK gives neither its profile nor its list
    DELETED = "deleted"
    BANNED = "banned"
    DEACTIVATED = "deleted or banned"
    NOT_FOUND = "not found"
    NOT_STORED = "no longer stored"  # in a batch that is scored again without VK


class OptionsAsJson(TypeDecorator[Options]):
    """Stores a batch's options as one value, so that a new option needs no migration."""

    impl, cache_ok = JSON, True

    def process_bind_param(self, value: Options | None, dialect: Dialect) -> Any:
        return value and asdict(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Options:
        return Options(**value)


class SummaryAsJson(TypeDecorator[Summary]):
    """NULL is read as an empty summary."""

    impl, cache_ok = JSON(none_as_null=True), True

    def process_bind_param(self, value: Summary | None, dialect: Dialect) -> Any:
        return value and vars(value) | {"audiences": list(map(vars, value.audiences))}

    def process_result_value(self, value: Any, dialect: Dialect) -> Summary:
        fields = value or {"audiences": []}
        fields["audiences"] = [AudienceFigures(**each) for each in fields["audiences"]]
        return Summary(**fields)


def _holder() -> Column[str]:
    # Deleting an expired crawler frees all that it held.
    return Column("crawler_id", ForeignKey("crawlers.id", ondelete="SET NULL"))


def _index_where_set(name: str, column: str) -> Index:
    is_set = text(f"{column} IS NOT NULL")
    return Index(name, column, sqlite_where=is_set, postgresql_where=is_set)


facts = Table(
    "facts",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    Column("noted_at", Double, nullable=False),
)

# What VK said

# Of scanned accounts. What is known of a friend is packed into each list that names it.
profiles = Table(
    "profiles",
    metadata,
    vk_id("id"),
    Column("state", SmallInteger, nullable=False),
    Column("followers", Integer),
    Column("fetched_at", Double, nullable=False),
    Column("changed_at", Double),  # set when a later fetch finds other values
)

OWN_FACTS = ("status", "city", "occupation", "site")

# Whether the profile of a batch's own account has each of them. NULL where VK does not show it.
own_facts = Table(
    "own_facts",
    metadata,
    vk_id("account_id"),
    *(Column(name, Boolean) for name in OWN_FACTS),
    Column("fetched_at", Double, nullable=False),
)

# Four calls fill a row. Each has its own time, NULL until that call has succeeded.
counters = Table(
    "counters",
    metadata,
    vk_id("profile_id"),
    Column("friends", Integer),
    Column("subscriptions", Integer),
    Column("albums", Integer),
    Column("overview_at", Double),
    Column("photos", Integer),
    Column("photos_at", Double),
    Column("posts", Integer),
    Column("posts_at", Double),
    Column("groups", Integer),
    Column("groups_at", Double),
)

# Who liked the posts that were audited: the interaction relation of the graph detectors.
likes = Table(
    "likes",
    metadata,
    Column("account_id", BigInteger, primary_key=True),
    Column("item", Text, primary_key=True),
    Column("fetched_at", Double, nullable=False),
    sqlite_with_rowid=False,
)

# Filled only by `--with-posts`.
walls = Table(
    "walls",
    metadata,
    vk_id("account_id"),
    Column("posts", JSON, nullable=False),
    Column("fetched_at", Double, nullable=False),
)

# What users asked for and told us

batches = Table(
    "batches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("fingerprint", Text, nullable=False, index=True),
    Column("request_key", Text, index=True, unique=True),
    Column("options", OptionsAsJson, nullable=False, server_default="{}"),
    Column("queued", Boolean, nullable=False),
    Column("approved", Boolean, nullable=False, default=False),
    Column("budget_month", Text),
    Column("calls_allowed", BigInteger),
    Column("calls_needed", BigInteger),
    Column("population", BigInteger),
    Column("state", Text, nullable=False),
    Column("stage", Text, nullable=False),
    _holder(),
    Column("newest_id", BigInteger),
    Column("newest_long_id", BigInteger),
    Column("fresh_after", Double, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("waiting_for", Text),
    Column("resumes_at", Double),
    Column("reached_turn", BigInteger, nullable=False, default=-1),
    Column("summary", SummaryAsJson),
    Column("data_from", Double),
    Column("data_until", Double),
    Column("origin_id", Integer, index=True),  # no foreign key, since a copy outlives its origin
    Column("stored_only", Boolean),
    Column("kind", Text, nullable=False, server_default="scan"),
    Column("calls_answered", BigInteger),
    Column("unread", Integer, nullable=False, server_default="0"),
    # How many entries are in each state, kept so that a status costs the same for any size of batch.
    *(Column(state.value, Integer, nullable=False, default=0) for state in EntryState),
    sqlite_autoincrement=True,
)

_OPTIONS = type_coerce(batches.c.options, JSON)
BATCH_DEPTH = _OPTIONS["depth"].as_string()

# A seed's own entry, unless the seed was a plain id. An audience's members fill the low bits of the position.
GIVEN_IN_WORDS = text("(position & 4294967295) = 0 AND input <> CAST(account_id AS TEXT)")

# One row of a batch's result, which is also its unit of work.
entries = Table(
    "entries",
    metadata,
    batch_key(),
    Column("position", BigInteger, primary_key=True),
    Column("input", Text, nullable=False),
    Column("account_id", BigInteger),
    Column("audience", Text),
    Column("audience_size", Integer),
    Column("audience_wanted", Integer),
    Column("places_listed", Integer),
    Column("state", Text, nullable=False),
    Column("turn", BigInteger, nullable=False),
    _holder(),
    Column("evidence", Text),
    Column("crawled_at", Double),
    Column("failed_at", Double),
    Column("verdict", Text),
    Column("probability", Double),
    Column("reason", Text),
    Column("friends", Integer),
    Column("rebuilt", Boolean),
    Column("unusual", Boolean),
    Column("model", Text),
    Column("probability_alone", Double),
    Column("added", Text),
    Column("probability_without_labels", Double),  # its own score without them, where they moved it
    Column("suspect_group", Integer),  # its place among the groups in the batch's summary
    Index("one_entry_an_account", "account_id", "batch_id", unique=True),
    Index("entries_in_turn", "batch_id", "state", "turn"),
    Index("entries_by_probability", "batch_id", "verdict", "probability", "position"),
    Index("entries_by_friends", "batch_id", "verdict", "friends", "position"),
    Index("entries_by_account", "batch_id", "verdict", "account_id", "position"),
    Index("entries_by_name", "input", sqlite_where=GIVEN_IN_WORDS, postgresql_where=GIVEN_IN_WORDS),
    _index_where_set("entries_held", "crawler_id"),
)

# A batch's posts and communities, and one more for the accounts that were given one by one.
audiences = Table(
    "audiences",
    metadata,
    batch_key(),
    Column("number", Integer, primary_key=True),
    Column("input", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
)

# An account has one entry in a batch, and a row here for each audience that holds it.
audience_members = Table(
    "audience_members",
    metadata,
    batch_key(),
    Column("number", Integer, primary_key=True),
    Column("account_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

# How far the listing of an audience fell short of its count.
shortfalls = Table(
    "shortfalls",
    metadata,
    batch_key(),
    Column("audience", Text, primary_key=True),
    Column("place", BigInteger, nullable=False, index=True),  # rises in the order in which they were noted
    Column("wanted", BigInteger, nullable=False),
    Column("missing", BigInteger, nullable=False),
    Column("why_nobody", Text),
)

labels = Table(
    "labels",
    metadata,
    vk_id("account_id"),
    Column("is_bot", Boolean, nullable=False),
    Column("group_name", Text),
    Column("quality", Text),
    Column("labelled_at", Double, nullable=False),
)

# Scores over time

current_scores = Table(
    "current_scores",
    metadata,
    vk_id("account_id"),
    Column("depth", Text, nullable=False),
    Column("evidence", Text, nullable=False),
    Column("newest_id", BigInteger, nullable=False),
    Column("newest_long_id", BigInteger),
    Column("crawled_at", Double, nullable=False),
    Column("read_at", Double, nullable=False),  # when the data behind the score was read
    Column("scorer", Text),  # the model, base rate and labels that scored it; NULL once its data has changed
    Column("verdict", Text, nullable=False),
    Column("probability", Double),
    Column("reason", Text, nullable=False),
    Column("friends", Integer),
    Column("model", Text, nullable=False),
)

# So that a new model need not read the friends again.
features = Table(
    "features",
    metadata,
    vk_id("account_id"),
    Column("feature_set", Text, nullable=False),
    Column("vector", LargeBinary, nullable=False),
)

score_history = Table(
    "score_history",
    metadata,
    Column("account_id", BigInteger, primary_key=True),
    Column("scored_at", Double, primary_key=True),
    Column("depth", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("probability", Double),
    sqlite_with_rowid=False,
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("night", Text, index=True, unique=True),  # NULL for a run that a person asked for
    Column("model", Text),
    Column("started_at", Double, nullable=False),
    Column("planned_at", Double),
    Column("finished_at", Double),
    Column("scored", Integer, nullable=False, default=0),
)

jobs = Table(
    "jobs",
    metadata,
    Column("key", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE")),
    Column("arguments", JSON, nullable=False),
    Column("offer_at", Double, nullable=False),  # when it is next put on the queue
    Column("taken_until", Double, nullable=False, default=0),
    Column("failures", Integer, nullable=False, default=0),
    Column("error", Text),
    Column("failed_at", Double),
)

workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seen_at", Double, nullable=False),
)

# The browsers that are signed in. A digest cannot be turned back into its cookie.
sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
)

# Who may call VK, and what has been spent

crawlers = Table(
    "crawlers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
    Column("starved_at", Double),  # when it last needed a token that another crawler held
    Column("pace", Double),  # the share of its tokens' rate that it has lately reached
    Column("answered_at", Double),  # when VK last gave it a usable answer
    Column("unanswered_since", Double),  # when it began to wait for the next
)

tokens = Table(
    "tokens",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("is_service", Boolean, nullable=False),
    Column("label", Text, nullable=False),
    Column("owner", Text),
    Column("sealed", Text),  # the encrypted token, if the user has asked to store it
    _holder(),
)

crawler_tokens = Table(
    "crawler_tokens",
    metadata,
    Column("crawler_id", ForeignKey("crawlers.id", ondelete="CASCADE"), primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("usable", Boolean, nullable=False),
)

pauses = Table(
    "pauses",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("method", Text, primary_key=True),
    Column("cause", Text, nullable=False),
    Column("until", Double, nullable=False),
    Column("rests", Integer, nullable=False, server_default="0"),  # in a row, of a method that keeps failing
)

recent_replies = Table(
    "recent_replies",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("minute", BigInteger, primary_key=True),
    Column("requests", Integer, nullable=False),
    Column("failed", Integer, nullable=False),
)

learned_caps = Table(
    "learned_caps",
    metadata,
    Column("method", Text, primary_key=True),
    Column("calls", Integer, nullable=False),
)

monthly_spending = Table(
    "monthly_spending",
    metadata,
    Column("month", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
)

recent_spending = Table(
    "recent_spending",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("method", Text, primary_key=True),
    Column("minute", BigInteger, primary_key=True),
    Column("calls", Integer, nullable=False),
)

batch_spending = Table(
    "batch_spending",
    metadata,
    batch_key(),
    Column("method", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("settled", BigInteger, nullable=False, default=0),  # those of claims that have ended
)


# Friend lists. A list is one row, and `packing` has the form of its blobs.


def _list_columns() -> list[Column[Any]]:
    return [
        Column("fetched_at", Double, nullable=False),
        Column("length", Integer, nullable=False),
        Column("stored_at", Double, index=True),  # when a crawler last stored the friends' data
        Column("changed_at", Double),  # set when a later crawl replaces the friends or their data
        # Last, since SQLite reads through a long value to reach what follows it.
        Column("friend_ids", LargeBinary, nullable=False),
        Column("friend_data", LargeBinary),
    ]


friend_lists = Table(
    "friend_lists",
    metadata,
    vk_id("account_id"),
    Column("refusal", Text),
    Column("segment", Integer),  # of `list_index`; NULL while it waits for one
    Column("slot", Integer),
    *_list_columns(),
    Index("lists_by_slot", "segment", "slot"),
)

# Kept with their batch: a list that a user typed must not pass for VK's in another.
supplied_lists = Table(
    "supplied_lists",
    metadata,
    batch_key(),
    Column("account_id", BigInteger, primary_key=True),
    *_list_columns(),
)

list_segments = Table(
    "list_segments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("slots", Integer, nullable=False),
    sqlite_autoincrement=True,
)

list_buckets = Table("list_buckets", metadata, vk_id("key"), Column("entries", LargeBinary, nullable=False))


# Audits. A page of an audit is a batch, and these hold what other batches lack.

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

# Watched pages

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
