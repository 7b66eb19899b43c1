"""Writes a batch, a diff or an audit to a file, as a report or as rows."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from friendprint.app.audits import wording
from friendprint.app.audits.results import AuditResult, PageResult
from friendprint.app.config.database import is_simulated
from friendprint.app.config.settings import Settings
from friendprint.app.results.diff import Diff
from friendprint.app.results.diff_changes import common_runs, pairs
from friendprint.app.results.headline import Share
from friendprint.app.results.rows import batch_rows, current_rows, filter_words, row_of
from friendprint.app.results.status import get_batch
from friendprint.app.results.tally import Tally, tally_of_batch, tally_of_current_scores, tally_of_rows
from friendprint.errors import FileError
from friendprint.files.exports import (
    check_writable,
    endings,
    format_of,
    own_table,
    replacing,
    translated_headings,
    write_table,
)
from friendprint.files.exports.formats import Sheet, write_csv, write_sheets
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import environment
from friendprint.store.db.database import Database
from friendprint.store.scores.labels import Selection
from friendprint.words import _

if TYPE_CHECKING:
    from friendprint.reports.scan_report import BatchReport

REPORT = ".html"
ENDINGS = sorted([*endings(), REPORT])
DIFF_ENDINGS = (*own_table.ENDINGS, REPORT)
DIFF_COLUMNS = ("audience", "change", "verdict_before", *ResultRow._fields)


def check_output(path: Path, *, worded: bool = False) -> None:
    """Fail now, before any VK call is spent, if writing would fail."""
    _is_report(path)
    check_writable(path)
    if worded:
        translated_headings(path)


def write_rows(path: Path, rows: Iterable[ResultRow], *, worded: bool = False) -> None:
    """Write rows that are no batch's. They fill only a part of the report."""
    if not _is_report(path):
        return write_table(path, rows, worded=worded)
    rows = list(rows)
    return _write_report(path, rows, tally_of_rows(rows))


def write_current(
    database: Database, path: Path, only: Selection | None = None, *, worded: bool = False
) -> None:
    """Write every stored account's latest score."""
    if not _is_report(path):
        return write_table(path, current_rows(database, only), worded=worded)
    with database.read() as connection:
        tally = tally_of_current_scores(connection)
    return _write_report(path, current_rows(database, only), tally, only=only)


def write_batch(
    database: Database,
    settings: Settings,
    batch_id: int,
    path: Path,
    only: Selection | None = None,
    *,
    worded: bool = False,
) -> None:
    with database.read() as connection:
        batch = get_batch(connection, batch_id)
    if not _is_report(path):
        return write_table(path, batch_rows(database, batch, only), worded=worded)
    from friendprint.reports.scan_report import read_batch_report

    with database.read() as connection:
        tally = tally_of_batch(connection, batch, recount=True)
    return _write_report(
        path,
        batch_rows(database, batch, only),
        tally,
        read_batch_report(database, settings, batch, tally),
        only,
    )


def _write_report(
    path: Path,
    rows: Iterable[ResultRow],
    tally: Tally,
    report: BatchReport | None = None,
    only: Selection | None = None,
) -> None:
    # The report needs the scorer, which would double the time of a small export.
    from friendprint.reports.scan_report import write_page

    with replacing(path) as draft:
        write_page(draft, rows, tally, report, filter_words(only) if only else [])


def _is_report(path: Path) -> bool:
    if path.suffix.lower() not in ENDINGS:
        raise FileError(
            _(
                "The ending of {file} names no known format. Use one of {endings}.",
                file=path,
                endings=", ".join(ENDINGS),
            )
        )
    return path.suffix.lower() == REPORT


def check_diff_output(path: Path) -> None:
    if path.suffix.lower() not in DIFF_ENDINGS:
        raise FileError(_("A diff can be written to {endings} only.", endings=", ".join(DIFF_ENDINGS)))
    check_writable(path)


def write_diff(database: Database, diff: Diff, path: Path) -> None:
    check_diff_output(path)
    with replacing(path) as draft:
        if path.suffix.lower() == REPORT:
            page = environment("friendprint.reports").get_template("diff_report.html")
            drawn = page.render(diff=diff, simulated=is_simulated(database))
            draft.write_text(drawn, encoding="utf-8")
        else:
            format_of(path).write(draft, _diff_rows(database, diff), DIFF_COLUMNS)


def _diff_rows(database: Database, diff: Diff) -> Iterator[tuple[Any, ...]]:
    """Yield each account that changed, with its result in the second run, or in the first if it has left."""
    with database.read() as connection:
        runs = common_runs(connection, diff.before, diff.after)
    for before, after in runs:
        for _account, old, new, change in pairs(database, before, after):
            if change and (latest := new or old):
                result = row_of(latest, (after if new else before).batch)
                yield before.audience.name, change, old and old.verdict, *result


AUDIT_ENDINGS = (".csv", ".html", ".xlsx")
OF_A_PAGE = (
    "page",
    "title",
    "size",
    "real_audience",
    "real_audience_low",
    "real_audience_high",
    "conclusion",
)
OF_A_POST = (
    *("post", "date", "is_advert", "stands_out", "likes", "comments", "reposts", "views", "likes_per_view"),
    *("comments_per_view", "likes_per_follower", "comments_per_follower", "not_following"),
)
OF_A_SHARE = ("bot_share", "bot_share_low", "bot_share_high", "conclusion")
OF_POSTS = [f"{part}_{name}" for part in ("likers", "commenters") for name in OF_A_SHARE]
PAGE_COLUMNS = [
    *OF_A_PAGE,
    *(f"followers_{name}" for name in OF_A_SHARE),
    *OF_POSTS,
    *("posts_that_stand_out", "recurring_suspects", "state", "calls", "notes"),
]
POST_COLUMNS = ["page", *OF_A_POST, *OF_POSTS, "is_coauthored"]


def check_audit_output(path: Path) -> None:
    """Fail now, before any VK call is spent, if writing would fail."""
    if path.suffix.lower() not in AUDIT_ENDINGS:
        raise FileError(_("An audit is written as one of {endings}.", endings=", ".join(AUDIT_ENDINGS)))
    check_writable(path)


def write_audit(database: Database, audit: AuditResult, path: Path) -> None:
    check_audit_output(path)
    with replacing(path) as draft:
        if path.suffix.lower() == REPORT:
            page = environment("friendprint.reports").get_template("audit_report.html")
            started = datetime.fromtimestamp(audit.created_at, UTC)
            drawn = page.stream(audit=audit, wording=wording, started=started, on_the_dashboard=False)
            drawn.dump(str(draft), encoding="utf-8", errors="replace")
        elif path.suffix.lower() == ".csv":
            write_csv(draft, map(page_row, audit.pages), PAGE_COLUMNS)
        else:
            sheets = {
                "Pages": Sheet(PAGE_COLUMNS, map(page_row, audit.pages)),
                "Posts": Sheet(POST_COLUMNS, post_rows(audit)),
                "Accounts": Sheet(["page", *ResultRow._fields], _account_rows(database, audit)),
            }
            write_sheets(draft, sheets)


def page_row(page: PageResult) -> list[Any]:
    return [
        *(getattr(page, name) for name in OF_A_PAGE),
        *_shares(page.followers, page.likers, page.commenters),
        " ".join(post.post for post in page.posts if post.stands_out),
        page.recurring_suspects,
        page.state,
        page.calls,
        " ".join([*map(wording.what_is_missing, page.missing), *page.warnings]),
    ]


def post_rows(audit: AuditResult) -> Iterator[list[Any]]:
    for page in audit.pages:
        for post in page.posts:
            own = (getattr(post, name) for name in OF_A_POST)
            yield [page.page, *own, *_shares(post.likers, post.commenters), post.is_coauthored]


def _shares(*shares: Share | None) -> list[Any]:
    return [share and getattr(share, name) for share in shares for name in OF_A_SHARE]


def _account_rows(database: Database, audit: AuditResult) -> Iterator[list[Any]]:
    for page in audit.pages:
        with database.read() as connection:
            batch = get_batch(connection, page.batch)
        yield from ([page.page, *row] for row in batch_rows(database, batch) if row.account_id)
