"""One pass over the result rows: what they add up to, and the rows that the page's table holds."""

import base64
import gzip
import heapq
import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

import orjson

from friendprint.files.result_row import ResultRow

MOST_ROWS = 200_000  # a browser still sorts this many without a pause that annoys
BINS = 20
MOST_CAUSES = 6
_DETAILS = re.compile(r"[:;,(]")


class Table:
    def __init__(self, rows: Iterable[ResultRow], most_rows: int = MOST_ROWS) -> None:
        self.verdicts: Counter[str] = Counter()
        self.bins: list[Counter[str]] = [Counter() for _ in range(BINS)]
        self.models: set[str] = set()
        self.depths: set[str] = set()
        self.last_crawled: datetime | None = None
        self._causes: Counter[str] = Counter()
        self.rows = heapq.nlargest(most_rows, map(self._count, rows), key=_suspicion)
        self._one_input = len(self.rows) > 1 and all(row.input == self.rows[0].input for row in self.rows)

    @property
    def accounts(self) -> int:
        return self.verdicts.total()

    @property
    def scored(self) -> int:
        return self.accounts - self.verdicts["unscored"]

    def unscored_causes(self) -> list[tuple[str, int]]:
        common = self._causes.most_common(MOST_CAUSES)
        others = self._causes.total() - sum(count for _, count in common)
        return [*common, ("other reasons", others)] if others else common

    def source_of(self, row: ResultRow) -> str:
        """What the user gave, unless it is the same in every row or the account's id already says it."""
        adds_nothing = self._one_input or row.input.removeprefix("id") == str(row.account_id)
        return "" if row.account_id and adds_nothing else row.input

    def packed(self) -> str:
        """The rows for the page's script. Compressed, 100,000 of them still fit in an email."""
        cells = [
            # Ids travel as text, since JavaScript rounds large numbers.
            (str(row.account_id or ""), row.verdict, row.probability, row.friends, row.reason, source)
            for row, source in zip(self.rows, map(self.source_of, self.rows), strict=True)
        ]
        text = orjson.dumps(cells, option=orjson.OPT_SERIALIZE_NUMPY)
        return base64.b64encode(gzip.compress(text, compresslevel=6, mtime=0)).decode()

    def _count(self, row: ResultRow) -> ResultRow:
        self.verdicts[row.verdict] += 1
        self.depths.add(row.depth)
        if row.crawled_at:
            self.last_crawled = max(row.crawled_at, self.last_crawled or row.crawled_at)
        if row.probability is None:
            self._causes[_DETAILS.split(row.reason, maxsplit=1)[0].strip()] += 1
            return row
        self.models.add(row.model)
        self.bins[min(int(row.probability * BINS), BINS - 1)][row.verdict] += 1
        return row


def _suspicion(row: ResultRow) -> float:
    return -1 if row.probability is None else row.probability
