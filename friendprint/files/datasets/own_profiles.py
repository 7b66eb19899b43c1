"""Tables of accounts' own ids and profiles, which train and test the score that needs no friend list."""

from pathlib import Path

import numpy as np
import polars as pl

from friendprint.errors import FileError
from friendprint.scorer.audience import Members, State
from friendprint.scorer.id_scale import TODAY
from friendprint.scorer.training.audience import OwnIds, Profiles

OWN_IDS_FILE, PROFILES_FILE = "mkvk2021-own-id-ages.csv", "vk-profiles-2025.csv"
AUDIENCES_FILE = "vk-audiences-2025.csv"
PROFILES_CREDIT = "Profiles from the GitHub repository JaneeWatermelon/ML_vk_bots_filter, Apache-2.0 licence"
# In the order of FACTS. The file's ids give its labels away, so they are never read.
FACT_COLUMNS = ("followers_count", "has_status", "has_city", "has_occupation", "has_site")


def read_own_ids(folder: Path) -> OwnIds | None:
    """Read the accounts' own id ages. Return None if the folder has no such file."""
    if (table := _read(folder / OWN_IDS_FILE, ("set",), ("id_age",))) is None:
        return None
    table = table.drop_nulls()
    return OwnIds(table["set"].to_numpy(), (table["label"] == "bot").to_numpy(), table["id_age"].to_numpy())


def read_profiles(folder: Path) -> Profiles | None:
    """Read the profiles but for the deactivated, which are never scored. Return None if there is no file."""
    if (table := _read(folder / PROFILES_FILE, (), ("deactivated", *FACT_COLUMNS))) is None:
        return None
    table = table.filter(pl.col("deactivated") == 0)
    facts = np.asarray(table.select(FACT_COLUMNS).to_numpy(), dtype=np.float64)
    return Profiles((table["label"] == "bot").to_numpy(), facts)


def read_audiences(folder: Path) -> dict[str, Members]:
    """Read real audiences that nobody had reason to pad, by name. Return none if the folder has no such file."""
    facts = ("followers_count", "status", "city", "occupation", "site")
    table = _read(folder / AUDIENCES_FILE, ("audience", "state"), ("id_millions", *facts), labelled=False)
    if table is None:
        return {}
    if not set(table["state"]) <= set(states := {each.name.lower(): each for each in State}):
        raise FileError(f"{folder / AUDIENCES_FILE} has a state other than {', '.join(states)}.")
    random, audiences = np.random.default_rng(0), {}
    for (name,), rows in table.drop_nulls("id_millions").group_by("audience", maintain_order=True):
        ids = (1e6 * (rows["id_millions"].to_numpy() + random.random(len(rows)))).astype(np.int64)
        audiences[str(name)] = Members.of(
            ids,
            TODAY.ages(ids),
            [states[each] for each in rows["state"]],
            facts=rows.select(facts).to_numpy(),
        )
    return audiences


def _read(
    path: Path, texts: tuple[str, ...], numbers: tuple[str, ...], *, labelled: bool = True
) -> pl.DataFrame | None:
    if not path.is_file():
        return None
    try:
        table = pl.read_csv(path, infer_schema=False).select(
            *["label"] * labelled, *texts, pl.col(numbers).cast(pl.Float64)
        )
    except pl.exceptions.PolarsError as error:
        raise FileError(f"{path} cannot be read: {str(error).splitlines()[0]}") from error
    if labelled and set(table["label"]) != {"bot", "human"}:
        raise FileError(f"{path} needs the labels bot and human, and no others.")
    return table
