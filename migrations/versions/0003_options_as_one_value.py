"""Options as one value"""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

OPTIONS = ("depth", "sample_size", "reposts", "with_posts", "model", "base_rate")


def upgrade() -> None:
    op.add_column("batches", sa.Column("options", sa.JSON(), nullable=False, server_default="{}"))
    batches = sa.Table("batches", sa.MetaData(), autoload_with=op.get_bind())
    for row in op.get_bind().execute(sa.select(batches)).mappings().all():
        options = {name: row[name] for name in OPTIONS}
        op.get_bind().execute(batches.update().filter_by(id=row["id"]).values(options=options))
    for name in OPTIONS:
        op.drop_column("batches", name)
