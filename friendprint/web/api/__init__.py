"""The JSON API. The pages call these functions too."""
