"""Reads the files that people hand to the commands: seeds, labels and friend lists."""

from friendprint.files.inputs.id_tables import read_friend_lists, read_labels
from friendprint.files.inputs.seeds import SeedFile, read_seed_file, read_upload

__all__ = ["SeedFile", "read_friend_lists", "read_labels", "read_seed_file", "read_upload"]
