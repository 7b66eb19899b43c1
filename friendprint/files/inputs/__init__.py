"""The files that people hand to the commands: seeds, labels and friend lists."""

from friendprint.files.inputs.id_tables import Label, read_friend_lists, read_labels
from friendprint.files.inputs.seeds import SeedFile, read_seed_file, read_seeds, read_upload

__all__ = [
    "Label",
    "SeedFile",
    "read_friend_lists",
    "read_labels",
    "read_seed_file",
    "read_seeds",
    "read_upload",
]
