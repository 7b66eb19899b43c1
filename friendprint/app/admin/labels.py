"""The accounts that the user knows to be bots or humans."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from friendprint.app.config.secrets import MASK, SecretMask
from friendprint.app.config.settings import Settings
from friendprint.crawler.submit import TOKEN_SHAPED, Request
from friendprint.errors import UserError
from friendprint.options import Options
from friendprint.store.db.database import Connection
from friendprint.store.scores import labels
from friendprint.store.scores.labels import Label, ScoredLabel, every, remove
from friendprint.words import Message, _

__all__ = ["Label", "ScoredLabel", "contradicted", "every", "from_files", "remove", "request_for_all", "save"]


def from_files(files: Sequence[Path], tell: Callable[[str], object] = lambda note: None) -> list[Label]:
    from friendprint.files.inputs import read_labels  # it needs Polars, which labelling one account does not

    found: dict[int, Label] = {}
    for file in files:
        for label in (Label(*row) for row in read_labels(file, tell)):
            if found.setdefault(label.account_id, label).is_bot != label.is_bot:
                raise UserError(
                    _(
                        "{file} and an earlier file disagree about account {account}.",
                        file=file,
                        account=label.account_id,
                    )
                )
    return list(found.values())


def save(connection: Connection, new: Sequence[Label], settings: Settings | None = None) -> None:
    """Store labels, with any token or key in their texts masked. `settings` adds to those that the database knows."""
    mask = SecretMask(connection, settings)

    def masked(text: str | None) -> str | None:
        return text and TOKEN_SHAPED.sub(MASK, mask(text))

    safe = [each._replace(group_name=masked(each.group_name), quality=masked(each.quality)) for each in new]
    labels.save(connection, safe, time.time())


def contradicted(connection: Connection, account_ids: Sequence[int] | None = None) -> list[ScoredLabel]:
    """The labels, of these accounts or of all, whose latest score has the opposite verdict.

    The most doubtful come first. No score rests on its account's own label, so it is a second opinion.
    """
    found = [
        each
        for each in labels.with_latest_scores(connection, account_ids)
        if each.verdict == ("likely_human" if each.is_bot else "likely_bot")
    ]
    return sorted(found, key=lambda each: (-abs(each.probability - each.is_bot), each.account_id))


def request_for_all(connection: Connection, options: Options) -> Request:
    if not (seeds := [str(label.account_id) for label in every(connection)]):
        raise UserError(_("There are no labels yet. Start with `friendprint labels import`."))
    return Request(seeds=seeds, options=options, title=Message("Labelled accounts"))
