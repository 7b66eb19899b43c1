"""A module for each format, named for its ending, with `write(path, rows)`."""
