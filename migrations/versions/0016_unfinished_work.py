"""What a batch's limit left undone, a page's place and its posts' authors; and batches closed too early"""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("batches", sa.Column("calls_answered", sa.BigInteger(), nullable=True))
    op.add_column("batches", sa.Column("unread", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("audit_pages", sa.Column("place", sa.Integer(), nullable=False, server_default="0"))
    op.execute("UPDATE audit_pages SET place = batch_id - audit")
    _name_the_owners_of_posts()
    _reopen()


def _name_the_owners_of_posts() -> None:
    names = ("batch_id", "account_id", "community_id")
    pages = sa.table("audit_pages", *map(sa.column, names), sa.column("posts", sa.JSON))
    for batch_id, account_id, community_id, posts in op.get_bind().execute(sa.select(pages)).all():
        if posts:
            own = {"owner_id": account_id or -community_id, "is_coauthored": False}
            update = pages.update().where(pages.c.batch_id == batch_id)
            op.execute(update.values(posts=[post | own for post in posts]))


def _reopen() -> None:
    """They are paused, so that nothing is spent until the user resumes them."""
    reopen = "UPDATE batches SET state = 'paused', finished_at = NULL, summary = NULL"
    op.execute(f"{reopen}, stage = 'crawling' WHERE state = 'done' AND pending > 0")
    op.execute(
        f"{reopen}, stage = 'sizing' WHERE state = 'done' AND queued"
        " AND id IN (SELECT batch_id FROM audit_pages WHERE rounds = 0)"
        " AND id IN (SELECT batch_id FROM audit_candidates)"
    )
    op.execute("UPDATE batches SET stage = 'scoring' WHERE state = 'done'")
