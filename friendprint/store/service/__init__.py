"""What the long-running processes share: jobs, leases, tokens and the calls spent."""
