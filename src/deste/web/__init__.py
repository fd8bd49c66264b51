"""HTTP routes, the table's socket, pages and their translations."""
