"""Settings, the database that they name, and secrets."""
