"""Drafts the next migration from the changes to the tables: python -m friendprint.migrations "What it adds"."""

import sys

from alembic import command
from sqlalchemy import create_engine

from friendprint.store.db.database import alembic_config, revisions

with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    command.upgrade(config, "head")
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{len(revisions()) + 1:04}")
