"""Word vectors in GloVe's text format: a word and its numbers on each line."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Floats

# What GloVe's Twitter vectors call our tokens.
OUR_TOKENS = {"<url>": "<link>", "<user>": "<mention>", "rt": "<rt>"}


def read_glove(file: Path, words: Collection[str]) -> dict[str, Floats]:
    """The vectors of those `words` that the file has."""
    wanted, vectors, width = set(words), {}, 0
    with file.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            word, _, rest = line.rstrip().partition(" ")
            # The header of fastText's files is two numbers.
            if (word := OUR_TOKENS.get(word, word)) not in wanted or (number == 1 and rest.isdecimal()):
                continue
            try:
                vector = np.asarray_chkfinite(rest.split(" "), dtype=np.float64)
                vectors[word] = vector.reshape(width := width or len(vector))
            except ValueError as error:
                raise ScorerError(
                    f"{file}, line {number}: expected a word and as many numbers as on the other lines."
                ) from error
    if not vectors:
        raise ScorerError(f"{file} has no vector for any word of the posts. Is it in GloVe's text format?")
    return vectors
