"""Turns the seeds and files that a user gives into a request, and stores it as a batch."""

import hashlib
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from friendprint.app.config.secrets import SecretMask, token_kinds
from friendprint.app.config.settings import Settings
from friendprint.app.results.status import get_batch
from friendprint.app.run.planning import estimate_seeds
from friendprint.crawler.budget import consent
from friendprint.crawler.seeds import split_seeds
from friendprint.crawler.submit import Request, submit
from friendprint.errors import UserError
from friendprint.options import DEPTHS, Options
from friendprint.store.db.database import Connection
from friendprint.words import _, edited

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile


def seed_text(seed: object) -> str:
    # Spreadsheets and data frames give whole numbers as 123.0, exact up to 2**53.
    if isinstance(seed, float) and seed.is_integer() and abs(seed) <= 2**53:
        return str(int(seed))
    if isinstance(seed, str) or (hasattr(seed, "__index__") and not isinstance(seed, bool)):
        return str(seed)
    raise ValueError(_("a seed is a text or a whole number"))


def build_request(
    seeds: Iterable[str],
    options: Options,
    *,
    friends: Mapping[int, Sequence[int]] | None = None,
    title: str = "",
    key: str | None = None,
) -> Request:
    texts = [seed for seed in seeds if seed.strip()]
    if not (texts := texts or [str(account_id) for account_id in friends or ()]):
        raise UserError(_("There is nothing to scan. Give ids, names or links, or a file of them."))
    return Request(seeds=texts, options=options, title=title, key=key, supplied_friends=friends or {})


def checked(request: Request, settings: Settings) -> Request:
    """Complete a request, and refuse a model that could not score its crawl."""
    options = request.options
    if request.supplied_friends:  # profiles alone would drop them
        options = replace(options, depth_given=True)
        request = replace(request, options=options)
    if not DEPTHS[options.depth].reads_friends:
        if options.model or request.supplied_friends:
            raise UserError(
                _(
                    "Depth {depth} reads no friend lists, so --model and --friends do not apply.",
                    depth=options.depth,
                )
            )
    elif options.model or settings.model:
        from friendprint.app.scoring.models import check_scan, model_source  # the scorer is slow to import

        source = model_source(options.model or settings.model, options.depth)
        check_scan(source, options.depth, with_posts=options.with_posts)
        request = replace(request, options=replace(options, model=options.model and source))
    return request


def queue_request(connection: Connection, request: Request, settings: Settings) -> int:
    """Queue a user's request. Without `yes`, it may spend what its estimate shows, and this month only."""
    request = checked(request, settings)
    if request.yes:
        return submit_request(connection, request, settings, queued=True)
    allowed = estimate_seeds(connection, settings, request.seeds, request.options).held_above
    batch_id = submit_request(connection, request, settings, queued=True, calls_allowed=allowed)
    batch, tokens = get_batch(connection, batch_id), token_kinds(connection, settings)
    if batch.calls_allowed:  # or it is an earlier request's, and under way
        consent.hold_unless_agreed(connection, batch, settings.limits, tokens, time.time())
    return batch_id


def submit_request(
    connection: Connection,
    request: Request,
    settings: Settings,
    *,
    queued: bool,
    calls_allowed: int | None = None,
) -> int:
    return submit(
        connection,
        _masked(request, SecretMask(connection, settings)),
        queued=queued,
        calls_allowed=calls_allowed,
        newest_id=settings.newest_id,
        fresh_seconds=settings.fresh_days * 86_400,
        now=time.time(),
    )


def _masked(request: Request, mask: SecretMask) -> Request:
    key = request.key
    if key and mask(key) != key:  # masked keys would all be alike
        key = hashlib.sha256(key.encode()).hexdigest()
    return replace(request, seeds=list(map(mask, request.seeds)), title=edited(request.title, mask), key=key)


@dataclass(frozen=True)
class Given:
    request: Request
    seed_file: SeedFile | None
    paths: list[Path]  # that were read
    notes: list[str]  # to be shown before the scan


def read_given(
    seeds: Iterable[str],
    options: Options,
    *,
    file: Path | None,
    column: str | None,
    friends: Path | Mapping[int, Sequence[int]] | None,
) -> Given:
    texts = [seed for line in seeds if line.strip() for seed in split_seeds(line)]
    title, seed_file = "", None
    paths = [path for path in (file, friends) if isinstance(path, Path)]
    notes: list[str] = []
    if file:
        from friendprint.files.inputs import read_seed_file  # Polars is slow to import

        seed_file = read_seed_file(file, column)
        title = "" if texts or file.name == "-" else file.name
        texts += seed_file.seeds
        notes += seed_file.notes
    if isinstance(friends, Path):
        from friendprint.files.inputs import read_friend_lists

        friends = read_friend_lists(friends, notes.append)
    return Given(build_request(texts, options, friends=friends, title=title), seed_file, paths, notes)
