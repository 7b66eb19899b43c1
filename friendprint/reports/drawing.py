"""Draws the report."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from friendprint.app.evidence.contributions import shipped_model
from friendprint.app.results.tally import Tally
from friendprint.app.scoring.report_figures import facts_of
from friendprint.crawler.seeds import LINK
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import environment
from friendprint.reports.scan_report import Audit, Table, is_likely_bot
from friendprint.scorer.detectors import SHIPPED_NAMES
from friendprint.store.scores.results import PROFILE_MODELS

ROWS_WITHOUT_SCRIPT = 500
MOST_PRINTED = 1_000
PRINTED_WITH_REASONS = 25
AUDIENCES_IN_THE_ANSWER = 4
GROUPS_DESCRIBED = 9
MEMBERS_NAMED = 6


def write_page(
    path: Path, rows: Iterable[ResultRow], tally: Tally, audit: Audit | None, only: Sequence[str]
) -> None:
    table = Table(rows)
    if audit:  # the method is the batch's, even if a filter leaves no row to name it
        table.depths.add(audit.status.depth)
        table.models.update([audit.status.record.model] if audit.status.record and not table.models else [])
    groups = audit.groups if audit else []
    list_models = {name for name in table.models if not name.startswith((PROFILE_MODELS, "rebuilt-"))}
    shipped = None if audit else shipped_model(list_models, table.depths)
    finished_at = audit and audit.status.record and audit.status.record.finished_at
    prints_all = bool(only) or table.rows_given <= PRINTED_WITH_REASONS
    page = environment("friendprint.reports").get_template("report.html")
    page.stream(
        table=table,
        tally=tally,
        audit=audit,
        only=only,
        prints_all=prints_all,
        printed=[row for row in table.rows if prints_all or is_likely_bot(row)][:MOST_PRINTED],
        link_pattern=LINK.pattern.replace("(?P<", "(?<"),  # as JavaScript spells a named group
        model=audit.model if audit else shipped and facts_of(shipped),
        list_models=list_models,
        profiles_only=table.depths == {"profile"},
        by_friends_alone=all(name.startswith(SHIPPED_NAMES) for name in list_models),
        groups=groups,
        group_members=[list(map(str, group.account_ids)) for group in groups],
        # A data set's ids need not be VK's.
        linked=audit is not None and not audit.simulated,
        written_at=datetime.now(UTC),
        finished_at=finished_at and datetime.fromtimestamp(finished_at, UTC),
        ROWS_WITHOUT_SCRIPT=ROWS_WITHOUT_SCRIPT,
        MOST_PRINTED=MOST_PRINTED,
        PRINTED_WITH_REASONS=PRINTED_WITH_REASONS,
        AUDIENCES_IN_THE_ANSWER=AUDIENCES_IN_THE_ANSWER,
        GROUPS_DESCRIBED=GROUPS_DESCRIBED,
        MEMBERS_NAMED=MEMBERS_NAMED,
    ).dump(str(path), encoding="utf-8", errors="replace")
