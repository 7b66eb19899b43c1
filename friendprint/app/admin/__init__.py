"""Looking after an installation: tokens, labels, backups, forgetting and `doctor`."""
