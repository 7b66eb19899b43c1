"""`friendprint.scan`, `scan_async` and `score_friends`."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from friendprint.api.calling import await_result, in_a_thread, in_its_language, wait_for_result
from friendprint.api.result import Result, ScanIncomplete
from friendprint.app.admin.datasets import open_model, score_accounts
from friendprint.app.config.database import open_database
from friendprint.app.config.settings import Settings, load_settings
from friendprint.app.results.exports import write_with_own_columns
from friendprint.app.results.headline import Headline
from friendprint.app.results.rows import batch_rows
from friendprint.app.results.status import Status, get_batch
from friendprint.app.run.runner import Progress, Runner, progress_note
from friendprint.app.run.submitting import read_given, seed_text
from friendprint.crawler.budget.plan import Estimate
from friendprint.errors import UserError
from friendprint.options import OPTIONS, Options
from friendprint.reports.output import write_batch, write_rows
from friendprint.scorer.id_scale import IdScale
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.files.inputs import SeedFile

log = logging.getLogger("friendprint")

type Seed = int | str


class ProgressBar(Progress):
    def __init__(self, *, shown: bool) -> None:
        self.bar = tqdm(disable=not shown, bar_format="{bar:20} {n_fmt}/{total_fmt} {desc}", delay=0.5)

    def plan(self, ahead: Estimate, notes: Sequence[str], *, resumed: bool) -> None:
        for note in notes:
            log.warning(note)
        self.bar.total = ahead.accounts

    def show(self, status: Status, note: str) -> None:
        self.bar.total, self.bar.desc = status.accounts, progress_note(status, note)
        self.bar.update(status.crawled - self.bar.n)


def scan(seeds: Seed | Iterable[Seed] = (), **keywords: Any) -> Result[Status]:
    """Crawl and score accounts, the likers of posts and the members of communities.

    Seeds are ids, names or links. Keywords are:
    - the options of `friendprint scan`: `depth`, `sample`, `reposts`, `with_posts`, `fresh`, `model`,
      `base_rate`, `file`, `column`, `friends` and `yes`;
    - any setting, such as `tokens`, `lang` or `database_url`, which otherwise come from the environment;
    - `progress=False`, to hide the bar.

    An interrupt keeps what was crawled, and the same call resumes the scan.
    """
    return wait_for_result(*_start(seeds, **keywords))


async def scan_async(seeds: Seed | Iterable[Seed] = (), **keywords: Any) -> Result[Status]:
    """`scan` for a running event loop, which it leaves free. Cancelling it stops the scan."""
    return await await_result(*_start(seeds, **keywords))


@in_its_language
def _start(
    seeds: Seed | Iterable[Seed],
    *,
    sample: int | None = None,
    model: str | Path | None = None,
    file: str | Path | None = None,
    column: str | None = None,
    friends: str | Path | Mapping[int, Sequence[int]] | None = None,
    yes: bool = False,
    progress: bool = True,
    **keywords: Any,
) -> tuple[Callable[[], None], Future[Result[Status]]]:
    given: dict[str, Any] = {"sample_size": sample, "model": model and str(model)}
    options = Options(**given | {name: keywords.pop(name) for name in OPTIONS if name in keywords})
    settings, lists = load_settings(**keywords), Path(friends) if isinstance(friends, str) else friends
    read = read_given(
        seed_texts(seeds), options, file=Path(file) if file else None, column=column, friends=lists
    )
    for note in read.notes:
        log.warning(note)
    shown = ProgressBar(shown=progress)
    runner = Runner(settings, shown)

    def run() -> Result[Status]:
        with open_database(settings) as database, shown.bar:
            outcome = runner.scan(database, replace(read.request, yes=yes))
            with database.read() as connection:
                rows = batch_rows(database, get_batch(connection, outcome.batch_id))
            save = partial(_save, settings, outcome.batch_id)
            own = partial(_save_own, settings, outcome.batch_id, read.seed_file) if read.seed_file else None
            result = Result(list(rows), outcome.status, save, own, read.notes)
        if shortfall := outcome.unfinished or outcome.empty_audiences:
            raise ScanIncomplete(shortfall, result)
        return result

    return runner.stop, in_a_thread(run)


def seed_texts(seeds: Seed | Iterable[Seed]) -> list[str]:
    several = isinstance(seeds, Iterable) and not isinstance(seeds, str | bytes)
    texts = []
    for place, seed in enumerate(seeds if several else [seeds], 1):  # type: ignore[arg-type]
        try:
            texts.append(seed_text(seed))
        except ValueError as error:
            raise UserError(
                _("Seed {place} is {seed!r:.60}, but {error}.", place=place, seed=seed, error=error)
            ) from None
    return texts


def _save(settings: Settings, batch_id: int, path: Path, *, worded: bool) -> None:
    with open_database(settings) as database:
        write_batch(database, settings, batch_id, path, worded=worded)


def _save_own(settings: Settings, batch_id: int, file: SeedFile, path: Path, *, worded: bool) -> None:
    with open_database(settings) as database:
        write_with_own_columns(database, batch_id, file, path, worded=worded)


@in_its_language
def score_friends(
    lists: Any,
    *,
    depth: str = "quick",
    model: str | Path | None = None,
    base_rate: float | None = None,
    newest_id: int | None = None,
    lang: str | None = None,
) -> Result[Headline]:
    """Score friend lists that you already have. It calls no VK and stores nothing.

    `lists` is one of:
    - a pandas or Polars data frame, or a dict of columns, with a row for each friend: `account_id`,
      `friend_id` and `followers_count`, which is empty for a closed or deactivated friend;
    - `{account: {friend_id: followers_count or None}}`;
    - `{account: [user, ...]}`, with users as VK's `users.get` gives them.
    """
    from friendprint.files.datasets.table_data import dataset_of  # it needs Polars, which a scan does not

    settings = load_settings(model=model and str(model), base_rate=base_rate, newest_id=newest_id, lang=lang)
    detector = open_model(settings.model, depth)
    accounts = dataset_of(lists, depth, IdScale.of(settings.newest_id))
    rows, headline = score_accounts(accounts, detector, base_rate=settings.base_rate)
    return Result(rows, headline, partial(write_rows, rows=rows))
