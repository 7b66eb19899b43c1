"""Writes an audit as the report, as a workbook, or as a table of its pages."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from friendprint.app.audits import wording
from friendprint.app.audits.results import AuditResult, PageResult
from friendprint.app.results.headline import Share
from friendprint.app.results.rows import batch_rows
from friendprint.app.results.status import get_batch
from friendprint.errors import FileError
from friendprint.files.exports import check_writable, replacing
from friendprint.files.exports.formats import Sheet, write_csv, write_sheets
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import environment
from friendprint.store.db.database import Database
from friendprint.words import _

ENDINGS = (".csv", ".html", ".xlsx")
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
    if path.suffix.lower() not in ENDINGS:
        raise FileError(_("An audit is written as one of {endings}.", endings=", ".join(ENDINGS)))
    check_writable(path)


def write_audit(database: Database, audit: AuditResult, path: Path) -> None:
    check_audit_output(path)
    with replacing(path) as draft:
        if path.suffix.lower() == ".html":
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
