"""Whether a watched page's allowance was given by its user"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("watches", sa.Column("calls_given", sa.Boolean(), nullable=True))
