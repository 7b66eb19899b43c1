"""The database itself: opening it, its schema, bulk statements and backups."""
