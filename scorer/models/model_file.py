"""A model on disk: a zip of `card.json`, NumPy arrays and the layout that nests them in dataclasses.

Reading one never runs code from it: only classes marked `storable` are built.
"""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, dataclass_transform

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from friendprint.errors import ScorerError
from friendprint.scorer.models.ensemble import Ensemble, Kernel, Ranks, Trees
from friendprint.words import _

FORMAT = 5  # raise it when the layout changes, or the meaning of a feature that keeps its name
READABLE_FORMATS = (4, FORMAT)
CARD, LAYOUT = "card.json", "layout"
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)

type Arrays = dict[str, NDArray[Any]]

_CLASSES: dict[str, type] = {cls.__name__: cls for cls in (Ensemble, Kernel, Ranks, Trees)}


@dataclass(frozen=True)
class Card:
    """What a model is, what it learned from, how well it did, and its limits."""

    detector: str
    depth: str
    feature_set: str
    features: list[str]
    training: dict[str, Any]  # source, credit, bots, humans, seed
    figures: dict[str, Any]  # measured on scores from parts of the model that never saw the account
    base_rate: float  # the share of bots in the training data, which probabilities assume by default
    bot_threshold: float  # log-odds at that base rate
    human_threshold: float
    fewest_to_score: int  # friends
    fewest_for_verdict: int
    reference_weights: list[float]  # empty if the model cannot use references
    share_overcount: float  # how far too high the bot share of unfamiliar accounts may be
    share_undercount: float
    usual: dict[str, dict[str, list[float]]]  # feature, then "human" or "bot", then the three quartiles
    most_outliers: int  # features in the training data's tails that an ordinary account may have
    typical: dict[str, dict[str, list[float]]]  # "human" or "bot", then histogram


@dataclass_transform(frozen_default=True, eq_default=False)
def storable[Class: type](cls: Class) -> Class:
    """Make a class a frozen dataclass that a model file may hold.

    A renamed class keeps its first name in `stored_as`, since files and models' names depend on it.
    """
    _CLASSES[_stored_name(cls)] = dataclass(frozen=True, eq=False)(cls)
    return cls


def fingerprint(card: Card, parts: list[Any]) -> str:
    digest = hashlib.sha256(json.dumps(asdict(card)).encode())
    for name, array in _arrays_of(parts).items():
        # Forests had no layout in format 4, and stored scores know them by the names that they had then.
        if name != LAYOUT or not isinstance(parts[0], Ensemble):
            digest.update(array.tobytes())
    return digest.hexdigest()[:8]


def write_model_file(path: Path, card: Card, parts: list[Any]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same model is always the same bytes.
        text = json.dumps({"format": FORMAT, **asdict(card)}, indent=1)
        archive.writestr(zipfile.ZipInfo(CARD), text, zipfile.ZIP_DEFLATED)
        for name, array in _arrays_of(parts).items():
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
        if card["format"] not in READABLE_FORMATS:
            raise ScorerError(
                _("{file} is from another version of Friendprint. Train the model again.", file=path)
            )
        return TypeAdapter(Card).validate_python(card)


@contextmanager
def opened_parts(path: Path) -> Iterator[list[Any]]:
    """Read a model's parts. Whatever goes wrong inside the block is put down to a damaged file."""
    with _opened(path) as archive:
        arrays = {
            name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
            for name in archive.namelist()
            if name != CARD
        }
        yield (
            _unpack(json.loads(arrays[LAYOUT].tobytes()), arrays)
            if LAYOUT in arrays
            else _parts_of_format_4(arrays)
        )


def _parts_of_format_4(arrays: Arrays) -> list[Any]:
    """Read the parts of a forest of format 4, which has paths such as `ensemble/trees/value` for a layout."""
    folders: dict[str, dict[str, Any]] = {}
    for name, array in arrays.items():
        folder, _, member = name.rpartition("/")
        folders.setdefault(folder, {})[member] = array
    ensemble = Ensemble(
        ranks=Ranks(**folders.pop("ensemble/ranks")),
        trees=Trees(**folders.pop("ensemble/trees")),
        kernel=Kernel(**folders.pop("ensemble/kernel")) if "ensemble/kernel" in folders else None,
        **folders.pop("ensemble"),
    )
    return [ensemble, {folder.removeprefix("kinds/"): Trees(**each) for folder, each in folders.items()}]


def _arrays_of(parts: list[Any]) -> Arrays:
    arrays: Arrays = {}
    layout = json.dumps(_pack(parts, arrays))
    return arrays | {LAYOUT: np.frombuffer(layout.encode(), dtype=np.uint8)}


def _pack(part: Any, arrays: Arrays) -> Any:
    """Turn a part into what JSON can hold, and add its arrays to `arrays`."""
    if isinstance(part, np.ndarray):
        arrays[name := f"arrays/{len(arrays)}"] = part
        return {"array": name}
    if type(part) in _CLASSES.values():
        members = {field.name: _pack(getattr(part, field.name), arrays) for field in fields(part)}
        return {"class": _stored_name(type(part)), "members": members}
    if isinstance(part, dict):
        return {"members": {name: _pack(member, arrays) for name, member in part.items()}}
    return [_pack(member, arrays) for member in part] if isinstance(part, list) else part


def _unpack(packed: Any, arrays: Arrays) -> Any:
    if isinstance(packed, list):
        return [_unpack(member, arrays) for member in packed]
    if not isinstance(packed, dict):
        return packed
    if "array" in packed:
        return arrays[packed["array"]]
    members = {name: _unpack(member, arrays) for name, member in packed["members"].items()}
    return _CLASSES[packed["class"]](**members) if "class" in packed else members


def _stored_name(cls: type) -> str:
    return getattr(cls, "stored_as", cls.__name__)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except OSError as error:
        raise ScorerError(
            _("The model {file} cannot be read: {why}.", file=path, why=_(str(error.strerror)))
        ) from error
    except DAMAGE as error:
        cause = str(error).partition("\n")[0]
        raise ScorerError(
            _("{file} is damaged or is not a Friendprint model ({cause}).", file=path, cause=cause)
        ) from error
