"""Posts as numbers: hashed n-grams, GloVe's word vectors, and what can be counted without reading."""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from friendprint.errors import ScorerError
from friendprint.scorer.arrays import Bools, Floats
from friendprint.scorer.datasets import POSTS, in_table
from friendprint.scorer.extras import number_matrix
from friendprint.scorer.models.model_file import storable
from friendprint.scorer.research.stack.classifiers import Linear

BITS = 18
MIXER = np.uint64(0x9E3779B97F4A7C15)
MOST_CHARACTERS = 1_000
TEXTS_AT_ONCE = 2_000
# What GloVe's Twitter vectors call our tokens.
OUR_TOKENS = {"<url>": "<link>", "<user>": "<mention>", "rt": "<rt>"}
# VK writes a mention as [id1|Name].
MARKS = {
    "link": r"https?://\S+",
    "mention": r"@\w+|\[(?:id|club)\d+\|[^\]]*\]",
    "hashtag": r"#\w+",
    "rt": r"^RT\b",
}
COUNTED = (*MARKS.values(), r"(?s).", r"\S+", r"\d", r"\p{Lu}", r"[!?]", r"\n", r"\p{Extended_Pictographic}")


def gram_counts(texts: pl.Series, sizes: Sequence[int] = (1, 2, 3, 4)) -> csr_array:
    """Count each text's n-grams, dampened. Hashing keeps the texts themselves out of a model file."""
    texts = texts.str.slice(0, MOST_CHARACTERS)
    starts = range(0, max(len(texts), 1), TEXTS_AT_ONCE)
    return vstack([_counts(texts.slice(start, TEXTS_AT_ONCE), sizes) for start in starts], format="csr")


def _counts(texts: pl.Series, sizes: Sequence[int]) -> csr_array:
    # Whole arrays at a time, since scikit-learn's vectorisers build a string for every gram.
    letters = np.frombuffer("".join(texts).encode("utf-32-le"), dtype="<u4").astype(np.uint64)
    text_of = np.repeat(np.arange(len(texts), dtype=np.int32), texts.str.len_chars().to_numpy())
    hashes, rows, columns = np.zeros_like(letters), [], []
    for size in range(1, max(sizes) + 1):
        last = letters[size - 1 :]
        hashes = (hashes[: len(last)] + last) * MIXER
        if size in sizes:
            inside = text_of[: len(last)] == text_of[size - 1 :]
            rows.append(text_of[: len(last)][inside])
            columns.append((hashes[inside] >> np.uint64(64 - BITS)).astype(np.int32))
    cells = np.concatenate(rows), np.concatenate(columns)
    counts = csr_array((np.ones(len(cells[0])), cells), shape=(len(texts), 2**BITS))
    counts.data = 1 + np.log(counts.data)
    return counts


@storable
class GramModel:
    rarity: Floats
    linear: Linear

    def log_odds(self, counts: csr_array) -> Floats:
        return self.linear.log_odds(_weighted(counts, self.rarity))


def fit_grams(counts: csr_array, is_bot: Bools, seed: int) -> GramModel:
    texts_with = np.bincount(counts.indices, minlength=2**BITS)
    rarity = (np.log((1 + len(is_bot)) / (1 + texts_with)) + 1) * (texts_with > 1)
    regression = LogisticRegression(
        C=4, solver="liblinear", dual=True, tol=0.05, class_weight="balanced", random_state=seed
    ).fit(_weighted(counts, rarity), is_bot)
    return GramModel(rarity, Linear(regression.coef_[0].astype(np.float32), float(regression.intercept_[0])))


def _weighted(counts: csr_array, rarity: Floats) -> csr_array:
    return normalize(
        csr_array((counts.data * rarity[counts.indices], counts.indices, counts.indptr), counts.shape)
    )


def read_glove(file: Path, words: Collection[str]) -> dict[str, Floats]:
    """Read the vectors of those `words` that the file has."""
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


def post_inputs(columns: Sequence[str]) -> list[str]:
    return [POSTS, *in_table("posts", columns)]


def post_metadata(posts: pl.DataFrame, columns: Sequence[str]) -> Floats:
    """Count the marks in each post's text, and add those `columns` of its table, such as likes."""
    counts = [posts["text"].str.count_matches(pattern).to_numpy() for pattern in COUNTED]
    return np.column_stack([*counts, number_matrix(posts, columns)])
