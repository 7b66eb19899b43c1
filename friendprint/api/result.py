"""What the Python interface returns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from friendprint.app.results.headline import Headline, describe
from friendprint.app.results.status import Status
from friendprint.errors import FriendprintError, UserError
from friendprint.files.result_row import ResultRow
from friendprint.words import _, current_language, language

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl

ROWS_SHOWN = 20
COLUMNS_SHOWN = ("input", "account_id", "verdict", "probability", "reason")


@dataclass(frozen=True)
class Result[Figures: Headline]:
    rows: list[ResultRow] = field(repr=False)
    status: Figures
    _write: Callable[..., None] = field(repr=False)
    _write_own: Callable[..., None] | None = field(default=None, repr=False)
    notes: list[str] = field(default_factory=list)  # on how the files were read
    _language: str = field(default_factory=current_language, repr=False)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[ResultRow]:
        return iter(self.rows)

    def to_polars(self) -> pl.DataFrame:
        from friendprint.files.exports.formats import data_frame

        return data_frame(self.rows)

    def to_pandas(self) -> pd.DataFrame:
        """Needs pandas, which is not installed with Friendprint."""
        import pandas as pd

        # Nullable integers, or one row without an account would turn every id into a float.
        table = pd.DataFrame(self.rows, columns=ResultRow._fields, dtype=object)
        table = table.astype(
            {"account_id": "Int64", "probability": float, "probability_alone": float, "friends": "Int64"}
        ).infer_objects()
        return table.assign(crawled_at=pd.to_datetime(table["crawled_at"], utc=True))

    def save(self, path: str | Path, *, keep_columns: bool = False, translate_headings: bool = False) -> None:
        """As .csv, .jsonl, .parquet or .xlsx, or as .html for the report.

        With `keep_columns`, it is the scan's `file` with the result added to each row.
        With `translate_headings`, the columns of a spreadsheet are headed in words.
        """
        with language(self._language):
            if not (write := self._write_own if keep_columns else self._write):
                raise UserError(_("keep_columns needs a scan of a file."))
            write(Path(path), worded=translate_headings)

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[object]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(_shown(cell))}</{tag}>" for cell in cells) + "</tr>"

        rows = [line("td", [getattr(row, name) for name in COLUMNS_SHOWN]) for row in self.rows[:ROWS_SHOWN]]
        rows += [line("td", ["…"] * len(COLUMNS_SHOWN))] * (len(self) > ROWS_SHOWN)
        with language(self._language):
            headline = "<br>".join(map(escape, describe(self.status)))
        return f"<p>{headline}</p><table>{line('th', list(COLUMNS_SHOWN))}{''.join(rows)}</table>"


class ScanIncomplete(FriendprintError):
    """Some seeds have no result. `result` has the others, and the same call resumes the scan."""

    def __init__(self, message: str, result: Result[Status]) -> None:
        super().__init__(message)
        self.result = result


def _shown(cell: object) -> str:
    return "" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell)
