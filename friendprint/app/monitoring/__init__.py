"""The state of the service, for those who watch it."""
