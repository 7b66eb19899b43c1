"""The accounts that the user knows to be bots or humans."""

import time
from collections.abc import Sequence
from pathlib import Path

from friendprint.crawler.submit import Request
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store import labels
from friendprint.store.database import Connection
from friendprint.store.labels import Label, every, remove
from friendprint.words import _

__all__ = ["Label", "every", "from_files", "remove", "request_for_all", "save"]


def from_files(files: Sequence[Path]) -> list[Label]:
    from friendprint.files.inputs import read_labels  # it needs Polars, which labelling one account does not

    found: dict[int, Label] = {}
    for file in files:
        for label in (Label(*row) for row in read_labels(file)):
            if found.setdefault(label.account_id, label).is_bot != label.is_bot:
                raise UserError(
                    _(
                        "{file} and an earlier file disagree about account {account}.",
                        file=file,
                        account=label.account_id,
                    )
                )
    return list(found.values())


def save(connection: Connection, new: Sequence[Label]) -> None:
    labels.save(connection, new, time.time())


def request_for_all(connection: Connection, options: Options) -> Request:
    if not (seeds := [str(label.account_id) for label in every(connection)]):
        raise UserError(_("There are no labels yet. Start with `friendprint labels import`."))
    return Request(seeds=seeds, options=options, title=_("Labelled accounts"))
