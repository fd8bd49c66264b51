"""What keeps a room in good order for years: backups, and removing what nobody needs."""
