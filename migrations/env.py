"""Runs the migrations on the connection that `friendprint.store.db.database` passes in."""

from alembic import context

from friendprint.store.db.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
