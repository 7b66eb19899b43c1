"""What can be counted in a post without reading it."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from friendprint.scorer.arrays import Floats
from friendprint.scorer.extras import number_matrix
from friendprint.scorer.inputs import POSTS, in_table

# VK writes a mention as [id1|Name].
MARKS = {
    "link": r"https?://\S+",
    "mention": r"@\w+|\[(?:id|club)\d+\|[^\]]*\]",
    "hashtag": r"#\w+",
    "rt": r"^RT\b",
}
COUNTED = (*MARKS.values(), r"(?s).", r"\S+", r"\d", r"\p{Lu}", r"[!?]", r"\n", r"\p{Extended_Pictographic}")


def post_inputs(columns: Sequence[str]) -> list[str]:
    return [POSTS, *in_table("posts", columns)]


def post_metadata(posts: pl.DataFrame, columns: Sequence[str]) -> Floats:
    """The counts in each post's text, then those `columns` of its table, such as likes."""
    counts = [posts["text"].str.count_matches(pattern).to_numpy() for pattern in COUNTED]
    return np.column_stack([*counts, number_matrix(posts, columns)])
