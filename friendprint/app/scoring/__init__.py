"""The scoring stage: from stored friends to stored scores."""
