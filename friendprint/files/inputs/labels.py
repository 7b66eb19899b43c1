"""Label files: which accounts are known to be bots."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from friendprint.errors import FileError
from friendprint.files.datasets.cells import IS_BOT
from friendprint.files.inputs.cells import account_ids, find_column, require_column, restored
from friendprint.files.inputs.headings import ACCOUNT_ID_COLUMNS
from friendprint.files.tables import ROW, read_table, shown
from friendprint.words import _

LABEL_COLUMNS = ("label", "is_bot")
GROUP_COLUMNS = ("group", "bot_trader", "community")


class Label(NamedTuple):
    account_id: int
    is_bot: bool
    group: str | None  # a bot's seller or a human's community
    quality: str | None  # lower-cased


def read_labels(path: str | Path) -> list[Label]:
    """One label for each account, in file order. A row with an empty label is not labelled yet."""
    table = read_table(path, LABEL_COLUMNS)
    id_column = require_column(table, ACCOUNT_ID_COLUMNS, path)
    label_column = require_column(table, LABEL_COLUMNS, path)
    table = table.drop_nulls(label_column)
    # The published lists, joined, have the sellers in one column and the communities in another.
    groups = pl.coalesce(*(name for name in GROUP_COLUMNS if name in table.columns), pl.lit(None))
    quality = pl.col("quality").str.to_lowercase() if find_column(table, ("quality",)) else pl.lit(None)
    rows = table.select(ROW, label_column, group=groups, quality=quality).iter_rows()

    labels: dict[int, Label] = {}
    for account, (row, word, group, grade) in zip(account_ids(table, id_column, path), rows, strict=True):
        if (is_bot := IS_BOT.get(restored(word).lower())) is None:
            raise FileError(
                _(
                    "{file}, row {row}: the label {label!r} should be bot or human.",
                    file=shown(path),
                    row=row,
                    label=word,
                )
            )
        if labels.setdefault(account, Label(account, is_bot, group, grade)).is_bot != is_bot:
            raise FileError(
                _(
                    "{file}, row {row}: account {account} is labelled both bot and human.",
                    file=shown(path),
                    row=row,
                    account=account,
                )
            )
    if not labels:
        raise FileError(_("{file} has no labelled accounts.", file=shown(path)))
    return list(labels.values())
