"""The Python interface. Users import its names from `friendprint`."""

from friendprint.api.audits import AuditIncomplete, AuditReport, audit, audit_async, diff
from friendprint.api.result import Result, ScanIncomplete
from friendprint.api.scans import scan, scan_async, score_friends
from friendprint.app.results.diff import Diff
from friendprint.files.result_row import ResultRow

__all__ = [
    "AuditIncomplete",
    "AuditReport",
    "Diff",
    "Result",
    "ResultRow",
    "ScanIncomplete",
    "audit",
    "audit_async",
    "diff",
    "scan",
    "scan_async",
    "score_friends",
]
