"""Draws the report."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from friendprint.app.evidence.used_model import shipped_model
from friendprint.app.tally import Tally
from friendprint.files.result_row import ResultRow
from friendprint.reports.audit import Audit
from friendprint.reports.pages.rendering import environment
from friendprint.reports.table import Table
from friendprint.scorer.detectors import SHIPPED_NAMES

ROWS_WITHOUT_SCRIPT = 500
GROUPS_DESCRIBED = 9
MEMBERS_NAMED = 6


def write_page(path: Path, rows: Iterable[ResultRow], tally: Tally, audit: Audit | None) -> None:
    table = Table(rows)
    groups = audit.groups if audit else []
    page = environment("friendprint.reports").get_template("report.html")
    page.stream(
        table=table,
        tally=tally,
        audit=audit,
        model=audit.model if audit else shipped_model(table.models, table.depths),
        by_friends_alone=all(name.startswith(SHIPPED_NAMES) for name in table.models),
        groups=groups,
        group_members=[list(map(str, group.account_ids)) for group in groups],
        # A data set's ids need not be VK's.
        linked=audit is not None and not audit.simulated,
        written_at=datetime.now(UTC),
        ROWS_WITHOUT_SCRIPT=ROWS_WITHOUT_SCRIPT,
        GROUPS_DESCRIBED=GROUPS_DESCRIBED,
        MEMBERS_NAMED=MEMBERS_NAMED,
    ).dump(str(path), encoding="utf-8", errors="replace")
