"""Text as codes with values: earlier versions stored titles and the reasons of failures as finished English"""

import json
import re
from collections.abc import Callable
from itertools import batched
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

# The first that matches is the code.
FAILURES = (
    "VK error {code}: {message}",
    "VK error {code}",
    "HTTP {status}",
    "no answer in {seconds} s",
    "a short reply, without the {lack} of many friends",
    "a short reply, with {got:,} of {expected:,} accounts",
    "a short reply, with {got:,} of {expected:,} profiles",
    "a short reply, with {got:,} of {expected:,} {what}",
    "a reply to {method} that makes no sense",
)
TITLES = (
    "{first} and {more:,} more",
    "Stale accounts, {night}",
    "Newcomers of {page}, {day}",
    "Labelled accounts",
    "untitled",
    "{text}",  # the user's own
)
GROUPED = "[0-9]{1,3}(?:,[0-9]{3})*"
NUMBERS = {"code": "[0-9]+", "status": "[0-9]+", "got": GROUPED, "expected": GROUPED, "more": GROUPED}
TEXTS_A_STATEMENT = 200


def upgrade() -> None:
    # Only failed entries hold such text. With the batch named, an index finds them among the scores.
    failed = sa.text("batch_id IN (SELECT id FROM batches) AND state = 'failed'")
    _code_failures("entries", "reason", failed)
    _code_failures("shortfalls", "why_nobody")
    _code_failures("watch_checks", "problem")
    _convert("batches", "id", sa.column("title"), lambda title: _coded(title, TITLES))
    _convert("batches", "id", sa.column("waiting_for"), _wait)
    _convert("audit_pages", "batch_id", sa.column("missing", sa.JSON), _missing)
    _convert("facts", "name", sa.column("value"), _pause, sa.text("name LIKE 'pause %'"))


def _code_failures(table_name: str, name: str, *only: sa.TextClause) -> None:
    """Many rows share a text, so each text is converted once."""
    table = sa.table(table_name, column := sa.column(name, sa.Text))
    texts = op.get_bind().scalars(sa.select(column).where(column.is_not(None), *only).distinct())
    changes = [(old, new) for old in texts if (new := _coded(old, FAILURES)) != old]
    for some in map(dict, batched(changes, TEXTS_A_STATEMENT, strict=False)):
        op.execute(table.update().where(column.in_(some), *only).values({name: sa.case(some, value=column)}))


def _convert(
    table_name: str,
    key_name: str,
    column: sa.ColumnClause[Any],
    convert: Callable[[Any], Any],
    *only: sa.TextClause,
) -> None:
    key: sa.ColumnClause[Any] = sa.column(key_name)
    table = sa.table(table_name, key, column)
    rows = op.get_bind().execute(sa.select(key, column).where(column.is_not(None), *only))
    if changes := [{"row": row, column.name: new} for row, old in rows if (new := convert(old)) != old]:
        op.get_bind().execute(table.update().where(key == sa.bindparam("row")), changes)


def _missing(parts: dict[str, str] | None) -> dict[str, str] | None:
    return parts and {part: _coded(why, FAILURES) for part, why in parts.items()}


def _pause(fact: str) -> str:
    code, space, reason = fact.partition(" ")
    return code + space + _coded(reason, FAILURES)


def _wait(stored: str) -> str:
    """0.2.0 stored what a batch waits for as nested objects of a message and its values."""

    def sentences(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        message, values = part["message"], {name: sentences(each) for name, each in part["values"].items()}
        return [
            [message, values] if isinstance(message, str) else [message[0], values | {"plural": message[1]}]
        ]

    return _stored(*sentences(json.loads(stored))[0]) if stored.startswith('{"message"') else stored


def _coded(english: str, codes: tuple[str, ...]) -> str:
    """Text that no code matches is a constant, and stays."""
    for code in codes:
        pattern = re.sub(r"\\{(\w+)(?::,)?\\}", _group, re.escape(code))
        if found := re.fullmatch(pattern, english, re.DOTALL):
            values = found.groupdict()
            numbers = {name: int(each.replace(",", "")) for name, each in values.items() if name in NUMBERS}
            return _stored(code, values | numbers)
    return english


def _group(placeholder: re.Match[str]) -> str:
    return f"(?P<{placeholder[1]}>{NUMBERS.get(placeholder[1], '.*?')})"


def _stored(code: str, values: dict[str, Any]) -> str:
    return json.dumps([[code, values]], ensure_ascii=False, separators=(",", ":")) if values else code
