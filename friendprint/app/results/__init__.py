"""What a batch has found, as every screen and file reads it."""
