"""Keeps models and labelled lists loaded from one job to the next."""

from friendprint.app.scoring.judge import Judge
from friendprint.app.scoring.models import model_for, model_source
from friendprint.app.scoring.stored_lists import read_lists
from friendprint.scorer.references import References
from friendprint.store import evidence, labels
from friendprint.store.database import Connection


class Judges:
    def __init__(self, model: str | None, base_rate: float | None) -> None:
        self._model, self._base_rate = model, base_rate
        self._labels_version = ""
        self._references: References | None = None

    def get(
        self, connection: Connection, depth: str, model: str | None = None, base_rate: float | None = None
    ) -> Judge:
        """`model` and `base_rate` override the defaults."""
        version = labels.version(connection)
        if version != self._labels_version:
            self._references, self._labels_version = _read_references(connection), version
        source = model_source(model or self._model, depth)
        loaded = model_for(source, depth)
        return Judge(
            loaded, source, base_rate or self._base_rate or loaded.base_rate, self._references, version
        )


def _read_references(connection: Connection) -> References | None:
    known = labels.every(connection)
    if not known:
        return None
    # References need the friends' ids alone, so the scale of their ages does not matter.
    ids = [label.account_id for label in known]
    lists, _ = read_lists(connection, evidence.own_lists(), ids, depth="quick")
    return References(lists, [label.is_bot for label in known])
