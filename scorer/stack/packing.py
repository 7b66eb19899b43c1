"""Nested dataclasses as JSON and arrays. Only classes marked `storable` are ever built from a file."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from friendprint.scorer.ensemble import Ranks
from friendprint.scorer.trees import Trees

Class = TypeVar("Class", bound=type)

_CLASSES: dict[str, type] = {"Ranks": Ranks, "Trees": Trees}


def storable(cls: Class) -> Class:
    _CLASSES[cls.__name__] = cls
    return cls


def pack(part: Any, arrays: dict[str, NDArray[Any]]) -> Any:
    """What JSON can hold of the part. Its arrays are added to `arrays`."""
    if isinstance(part, np.ndarray):
        arrays[name := f"arrays/{len(arrays)}"] = part
        return {"array": name}
    if type(part) in _CLASSES.values():
        members = {field.name: pack(getattr(part, field.name), arrays) for field in fields(part)}
        return {"class": type(part).__name__, "members": members}
    if isinstance(part, dict):
        return {"members": {name: pack(member, arrays) for name, member in part.items()}}
    return [pack(member, arrays) for member in part] if isinstance(part, list) else part


def unpack(packed: Any, arrays: Mapping[str, NDArray[Any]]) -> Any:
    if isinstance(packed, list):
        return [unpack(member, arrays) for member in packed]
    if not isinstance(packed, dict):
        return packed
    if "array" in packed:
        return arrays[packed["array"]]
    members = {name: unpack(member, arrays) for name, member in dict(packed["members"]).items()}
    return _CLASSES[packed["class"]](**members) if "class" in packed else members
