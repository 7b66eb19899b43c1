"""A model on disk: a zip of `card.json` and NumPy arrays. Reading one never runs code from it."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from friendprint.errors import ScorerError
from friendprint.scorer.card import Card
from friendprint.scorer.ensemble import Ensemble, Kernel, Ranks
from friendprint.scorer.trees import Trees

FORMAT = 4  # raise it when the layout changes, or the meaning of a feature that keeps its name
CARD = "card.json"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)

Arrays = dict[str, NDArray[Any]]


def pack_arrays(ensemble: Ensemble, kinds: Mapping[str, Trees]) -> Arrays:
    """Every array under a path such as `ensemble/trees/value`."""
    arrays = dict(_arrays_in(ensemble, "ensemble"))
    for kind, trees in kinds.items():
        arrays.update(_arrays_in(trees, f"kinds/{kind}"))
    return arrays


def write_model_file(path: Path, card: Card, arrays: Arrays) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model is always the same bytes.
        text = json.dumps({"format": FORMAT, **asdict(card)}, indent=1)
        archive.writestr(zipfile.ZipInfo(CARD), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED)
    try:
        path.write_bytes(packed.getvalue())
    except OSError as error:
        raise ScorerError(f"{path} cannot be written: {error.strerror}.") from error


def read_card(path: Path) -> Card:
    with _opened(path) as archive:
        card = json.loads(archive.read(CARD))
        if card["format"] != FORMAT:
            raise ScorerError(f"{path} is from another version of Friendprint. Train the model again.")
        return TypeAdapter(Card).validate_python(card)


def read_parts(path: Path, feature_count: int) -> tuple[Ensemble, dict[str, Trees]]:
    with opened_arrays(path) as stored:
        folders: dict[str, dict[str, Any]] = {}
        for name, array in stored.items():
            folder, _, member = name.rpartition("/")
            folders.setdefault(folder, {})[member] = array
        ensemble = Ensemble(
            ranks=Ranks(**folders.pop("ensemble/ranks")),
            trees=Trees(**folders.pop("ensemble/trees")),
            kernel=Kernel(**folders.pop("ensemble/kernel")) if "ensemble/kernel" in folders else None,
            **folders.pop("ensemble"),
        )
        kinds = {folder.removeprefix("kinds/"): Trees(**arrays) for folder, arrays in folders.items()}
        columns = feature_count + ensemble.blends.shape[1]
        if not all(trees.is_sound(columns) for trees in (ensemble.trees, *kinds.values())):
            raise ValueError("its trees are broken")
        ensemble.explain(np.zeros((1, feature_count)))  # arrays that do not fit each other fail here
        return ensemble, kinds


@contextmanager
def opened_arrays(path: Path) -> Iterator[Arrays]:
    """Whatever goes wrong with them inside the block is put down to a damaged file."""
    with _opened(path) as archive:
        yield {
            name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
            if name != CARD
        }


def _arrays_in(part: Any, name: str) -> Iterator[tuple[str, NDArray[Any]]]:
    if is_dataclass(part):
        for field in fields(part):
            yield from _arrays_in(getattr(part, field.name), f"{name}/{field.name}")
    elif part is not None:
        yield name, np.asarray(part)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise ScorerError(f"The model {path} cannot be read: {error.strerror}.") from error
    except DAMAGE as error:
        cause = str(error).partition("\n")[0]
        raise ScorerError(f"{path} is damaged or is not a Friendprint model ({cause}).") from error
