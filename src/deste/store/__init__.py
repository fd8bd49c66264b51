"""All the SQL. Query functions take a connection first, and `Database` runs them off the event loop."""
