"""A table of timings, with a column for each size of input."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence


class Timings:
    def __init__(self) -> None:
        self.size = ""  # the column that is being filled
        self._rows: defaultdict[str, dict[str, float]] = defaultdict(dict)

    def note(self, name: str, value: float) -> None:
        self._rows[name][self.size] = value

    def time[T](self, name: str, work: Callable[..., T], *arguments: object) -> T:
        started = time.perf_counter()
        result = work(*arguments)
        self.note(name, time.perf_counter() - started)
        return result

    def column(self) -> dict[str, float]:
        return {name: row[self.size] for name, row in self._rows.items()}

    def print(self, title: str, sizes: Sequence[str]) -> None:
        """The last column is the growth from the last size but one to the last."""
        print(f"| {title} | {' | '.join(sizes)} | Growth |\n{'|---' * (len(sizes) + 2)}|")
        for name, row in self._rows.items():
            before, after = map(row.get, ["", *sizes][-2:])
            growth = f"{after / before:.1f}" if before and after else ""
            print(f"| {name} | {' | '.join(_cell(row.get(size)) for size in sizes)} | {growth} |", flush=True)


def _cell(value: float | None) -> str:
    return "" if value is None else f"{value:,.{2 if value < 1 else 1 if value < 50 else 0}f}"
