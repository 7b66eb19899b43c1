"""Takes a batch from a request to its scores: planning, submitting, running and steering."""
