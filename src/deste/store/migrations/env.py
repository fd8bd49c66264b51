"""Alembic's entry point. `store.migrate` supplies the connection, already inside its transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()
