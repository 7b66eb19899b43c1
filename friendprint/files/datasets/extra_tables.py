"""The rest of a folder of tables: the accounts' bios and counts, `posts` and `edges`."""

from pathlib import Path

import polars as pl

from friendprint.errors import FileError
from friendprint.files.datasets.cells import THOUSANDS, names, numbers, refuse_first, require_columns
from friendprint.files.tables import ROW, read_table
from friendprint.files.tables.grid import FLAGS, MISSING
from friendprint.scorer.extras import EDGES, KEYS, POSTS, Extras, hashed_keys

NOT_COUNTS = (ROW, "id", "label", "group", "quality", "bio", "text", "created_at")
# Slashes need the year first, since 01/02/2024 is two different days.
TIMES = [
    f"{day}{time}"
    for day in ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y")
    for time in (" %H:%M:%S%.f%#z", " %H:%M:%S%.f", " %H:%M", "")
]


def read_extras(accounts: Path, posts: Path | None, edges: Path | None, ids: pl.DataFrame) -> Extras:
    """Read the tables. `ids` has the `id` in the friend lists of each `name`."""
    return Extras(
        profiles=_profiles(accounts, ids),
        posts=_posts(posts, ids) if posts else POSTS.to_frame(),
        edges=_edges(edges) if edges else EDGES.to_frame(),
        keys=pl.DataFrame({"id": ids["id"], "key": _keys(ids["name"])}, schema=KEYS),
    )


def _profiles(file: Path, ids: pl.DataFrame) -> pl.DataFrame:
    table = read_table(file, ("account_id",))
    bio = pl.col("bio") if "bio" in table.columns else pl.lit(None, pl.String)
    profiles = table.select(_account_ids(table, file, ids), bio.alias("bio"), *_counts(table, file))
    return profiles.unique("account_id", keep="first", maintain_order=True)


def _posts(file: Path, ids: pl.DataFrame) -> pl.DataFrame:
    table = read_table(file, ("account_id", "text"))
    require_columns(table, ["account_id", "text"], file)
    times = _seconds(table, file) if "created_at" in table.columns else pl.lit(None, pl.Float64)
    posts = table.select(
        _account_ids(table, file, ids),
        pl.col("text").fill_null(""),
        times.alias("created_at"),
        *_counts(table, file),
    ).drop_nulls("account_id")
    if posts.is_empty() and not table.is_empty():
        raise FileError(f"No account_id in {file} is in the accounts table beside it.")
    return posts


def _edges(file: Path) -> pl.DataFrame:
    table = read_table(file, ("source", "target"))
    require_columns(table, list(EDGES), file)
    refuse_first(table, table["relation"].is_null(), "relation", file, "should be a word such as follower")
    ends = {}
    for end in ("source", "target"):
        # Taken for a name, n/a would tie together everyone who has it.
        refuse_first(table, table[end].str.to_lowercase().is_in(MISSING), end, file, "should name an account")
        ends[end] = _keys(names(table, end, file))
    return table.select(**ends, relation=pl.col("relation").str.to_lowercase())


def _account_ids(table: pl.DataFrame, file: Path, ids: pl.DataFrame) -> pl.Series:
    named = names(table, "account_id", file).to_frame("name")
    return named.join(ids, on="name", how="left", maintain_order="left")["id"].alias("account_id")


def _keys(given: pl.Series) -> pl.Series:
    """Turn names into keys. A whole number is its own, so that a model knows the same accounts in a crawl."""
    return given.cast(pl.Int64, strict=False).fill_null(pl.Series(hashed_keys(given)))


def _counts(table: pl.DataFrame, file: Path) -> list[pl.Series]:
    """Read the columns that are mostly numbers or flags. Ids are left out, as their order can betray a label."""
    found = []
    for name in table.columns:
        if name in NOT_COUNTS or name.endswith("_id"):
            continue
        cells = table[name].str.to_lowercase().replace({word: str(int(flag)) for word, flag in FLAGS.items()})
        filled = cells.filter(~cells.is_in(MISSING)).str.replace_all(r"\s", "")
        if 2 * filled.str.contains(r"^[-+]?[\d.,]+(e[-+]?\d+)?$").sum() > len(filled):
            whole = filled.str.contains(rf"^-?\d+([.,]0{{1,2}})?$|{THOUSANDS}").all()
            found.append(numbers(table.with_columns(cells), name, file, whole=bool(whole)).alias(name))
    return found


def _seconds(table: pl.DataFrame, file: Path) -> pl.Series:
    cell = pl.col("created_at").str.replace(r"(\d)T(\d)", "$1 $2").str.replace(r" ?(Z|UTC)$", "")
    moments = (cell.str.to_datetime(form, time_zone="UTC", strict=False).dt.epoch("s") for form in TIMES)
    since_1970 = cell.str.extract(r"^(\d{9,10})([.,]\d+)?$").cast(pl.Int64)
    seconds = table.select(pl.coalesce(*moments, since_1970).cast(pl.Float64)).to_series()
    unread = seconds.is_null() & ~table["created_at"].str.to_lowercase().is_in(MISSING)
    refuse_first(table, unread, "created_at", file, "should be a time such as 2024-03-16 09:30:00")
    return seconds
