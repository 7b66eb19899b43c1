"""Who lives in the sandbox: made-up accounts, a replayed data set, or a few written out in a test."""
