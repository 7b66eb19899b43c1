"""The one reader of tables as people save them: text, CSV, TSV, XLSX, JSON and JSON Lines."""

from friendprint.files.tables.grid import ROW, Grid, column_name
from friendprint.files.tables.reading import read_grid, read_table, shown

__all__ = ["ROW", "Grid", "column_name", "read_grid", "read_table", "shown"]
