"""A batch's kind, in place of the option `is_page`"""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.add_column("batches", sa.Column("kind", sa.Text(), nullable=False, server_default="scan"))
    op.execute("UPDATE batches SET kind = 'night_check' WHERE id IN (SELECT batch_id FROM watch_checks)")
    batches = sa.table("batches", *map(sa.column, ("id", "origin_id", "kind")), sa.column("options", sa.JSON))
    for batch_id, origin_id, kind, options in op.get_bind().execute(sa.select(batches)).all():
        if "is_page" in options:
            # A copy of a page only scores or retries its accounts.
            kind = "audit_page" if options.pop("is_page") and not origin_id else kind
            op.execute(batches.update().where(batches.c.id == batch_id).values(kind=kind, options=options))
    op.execute("UPDATE batches SET kind = 'audit_page' WHERE id IN (SELECT batch_id FROM audit_pages)")
