"""Turns what a user asks for into a batch in the database."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import orjson

from friendprint.crawler.kinds import SCAN
from friendprint.crawler.seeds import AccountId, Seed, as_meant, parse_seed
from friendprint.crawler.vk.limits import month_of
from friendprint.errors import CrawlError
from friendprint.options import Options
from friendprint.store.accounts import friend_lists
from friendprint.store.batches import batches, seed_entries
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import SEED_STAGES, BatchState, Stage
from friendprint.words import N_, Message, _, edited, to_store, verbatim

LONGEST_INPUT = 2_000  # characters kept of a line; nothing longer is a seed
SEEDS_A_PART = 10_000
# Seeds are stored and exported, and a token pasted among them by mistake must not be.
TOKEN_SHAPED = re.compile(r"vk\d\.a\.[\w-]+|[0-9a-f]{64,}|(?<=_token=)[^&\s]+")
NOT_A_SEED = N_("not found: this is no VK id, name or link")


class KeyReused(CrawlError):
    """A request came with the key of a different one."""


@dataclass(frozen=True, kw_only=True)
class Request:
    seeds: Sequence[str]
    kind: str = SCAN
    options: Options = field(default_factory=Options)
    title: str = ""  # a Message if it is not the user's own
    key: str | None = None  # a second request with the same key gets the first one's batch
    yes: bool = False  # to whatever it costs, in this month or later ones
    supplied_friends: Mapping[int, Sequence[int]] = field(default_factory=dict)

    def fingerprint(self) -> str:
        options = [*self.options.of_the_crawl(), list(self.supplied_friends.items())]
        return hashlib.sha256(
            "\0".join(self.seeds).encode(errors="replace") + orjson.dumps(options)
        ).hexdigest()[:32]


def submit(
    connection: Connection,
    request: Request,
    *,
    queued: bool,
    newest_id: int | None,
    fresh_seconds: float,
    now: float,
    calls_allowed: int | None = None,
) -> int:
    """Store a request as a batch. With `calls_allowed`, it is held if it needs more, or a later month."""
    batch_id = batches.create(
        connection,
        title=_stored_title(request),
        fingerprint=request.fingerprint(),
        kind=request.kind,
        options=request.options,
        request_key=request.key,
        queued=queued,
        calls_allowed=calls_allowed,
        budget_month=calls_allowed and month_of(now),
        newest_id=newest_id,
        # Counted from now, or the start of a long batch would go stale before its end was crawled.
        fresh_after=now if request.options.fresh else now - fresh_seconds,
        created_at=now,
    )
    if batch_id is None:
        [earlier] = batches.matching(connection, request_key=request.key)
        if earlier.fingerprint != request.fingerprint():
            raise KeyReused(
                _("That key was used for batch {batch}, which has other seeds or options.").format(
                    batch=earlier.id
                )
            )
        return earlier.id

    # In parts, since PostgreSQL ends a transaction that stays silent for long.
    seen: set[Seed | str] = set()
    for start in range(0, len(request.seeds), SEEDS_A_PART):
        _add_seeds(
            connection, batch_id, request.seeds[start : start + SEEDS_A_PART], start, seen, request.options
        )
    if all(isinstance(each, str) for each in seen):  # no seed at all, so it needs no crawler
        batches.change(connection, batch_id, stage=Stage.CRAWLING)
    friend_lists.supply(connection, batch_id, request.supplied_friends, now)
    return batch_id


def _add_seeds(
    connection: Connection,
    batch_id: int,
    texts: Sequence[str],
    start: int,
    seen: set[Seed | str],
    options: Options,
) -> None:
    accounts, unlisted, unusable = [], [], []
    for index, text in enumerate(map(_storable, texts), start):
        if seed := parse_seed(text):
            seed = as_meant(seed, options)
        if (seed or text) in seen:
            continue
        seen.add(seed or text)
        position = index * seed_entries.POSITIONS_A_SEED
        if isinstance(seed, AccountId):
            accounts.append((position, text, seed.id))
        elif seed:
            unlisted.append((position, text, str(seed)))
        else:
            unusable.append((position, text, NOT_A_SEED))
    seed_entries.add_accounts(connection, batch_id, accounts)
    seed_entries.add_unlisted(connection, batch_id, unlisted)
    seed_entries.add_unusable(connection, batch_id, unusable)


def unfinished_scan(connection: Connection, request: Request) -> Batch | None:
    """The batch of an earlier scan of the same request that was cut short, with the options to go on with."""
    for batch in batches.matching(
        connection,
        fingerprint=request.fingerprint(),
        kind=request.kind,
        queued=False,
        origin_id=None,
        state=BatchState.RUNNING,
        limit=1,
    ):
        if not batch.fell_back or batch.stage in SEED_STAGES:
            return batch._replace(options=request.options)
        if not request.options.depth_given:  # one result must not mix two depths
            return batch._replace(options=replace(request.options, depth=batch.depth))
    return None


def _stored_title(request: Request) -> str:
    title = edited(request.title or _title_of(request.seeds), _storable)
    return to_store(title if isinstance(title, Message) else verbatim(title))


def _title_of(texts: Sequence[str]) -> str:
    first = ", ".join(_storable(text)[:80] for text in texts[:2])
    if (more := len(texts) - 2) <= 0:
        return first
    return Message("{first} and {more:,} more", first=first, more=more)


def _storable(text: str) -> str:
    text = TOKEN_SHAPED.sub("[token]", text)
    # Databases take neither NUL nor the lone surrogates that stand for undecodable bytes.
    return text.strip()[:LONGEST_INPUT].replace("\0", "").encode(errors="replace").decode()
