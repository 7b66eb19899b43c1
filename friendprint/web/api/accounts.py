"""One account's evidence, and labels."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Response
from pydantic import Field

from friendprint.app.admin import labels
from friendprint.app.evidence.account import PastScore, as_object, read_evidence
from friendprint.app.evidence.contributions import Contribution
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.store.scores import browsing
from friendprint.web.api.fields import Body
from friendprint.web.backend import TheBackend
from friendprint.web.result_pages import Row, account_id_of

router = APIRouter(tags=["Accounts"])

Kind = Literal["bot", "human"]
AccountPath = Annotated[str, Path(max_length=100, description="An id, or a screen name that was scanned.")]


class BatchRow(Row):
    batch: int


class Account(BatchRow):
    name: str | None = Field(None, description="The screen name by which it was given.")
    scored_by: str | None
    note: str | None
    contributions: list[Contribution]
    comparisons: dict[str, dict[str, list[str] | list[float]]]
    history: list[BatchRow]
    score_history: list[PastScore]
    simulated: bool


class NewLabel(Body):
    label: Kind
    group: str | None = Field(
        None, pattern=r"^[^\x00-\x1f]{1,200}$", description="The bots' seller or the humans' community."
    )


@dataclass
class Label:
    account_id: int
    label: Kind
    group: str | None


@dataclass
class LabelList:
    labels: list[Label]
    next: int | None  # the `after` of the next page


@router.get("/accounts/{account}")
def account_evidence(backend: TheBackend, account: AccountPath, batch: int | None = None) -> Account:
    """Its result in `batch`, or else its latest, with the evidence that `explain --json` gives."""
    with backend.read() as connection:
        account_id = account_id_of(connection, account)
        evidence = read_evidence(connection, account_id, batch=batch)
    return Account(**as_object(evidence), simulated=backend.simulated)


@router.get("/labels")
def list_labels(
    backend: TheBackend,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1_000,
) -> LabelList:
    """By account id."""
    with backend.read() as connection:
        found = [_shown(label) for label in browsing.labels_after(connection, after, most=limit + 1)]
    return LabelList(found[:limit], found[limit - 1].account_id if found[limit:] else None)


@router.put("/labels/{account}")
def set_label(backend: TheBackend, account: AccountPath, new: NewLabel) -> Label:
    """Labels feed the references of later scores, and `train crawl`."""
    with backend.read() as connection:
        label = labels.Label(account_id_of(connection, account), new.label == "bot", new.group)
    with backend.write() as connection:
        labels.save(connection, [label], backend.settings)
        return _shown(browsing.label_of(connection, label.account_id) or label)  # with the group that it kept


@router.delete("/labels/{account}", status_code=204, response_class=Response)
def remove_label(backend: TheBackend, account: AccountPath) -> None:
    """An account without a label is no error."""
    with backend.read() as connection:
        account_id = account_id_of(connection, account)
    with backend.write() as connection:
        labels.remove(connection, [account_id])


def _shown(label: labels.Label) -> Label:
    return Label(label.account_id, "bot" if label.is_bot else "human", label.group_name)
