"""An account's page, and the walk from one account to the next through a batch's table."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from friendprint.app.admin.labels import contradicted
from friendprint.app.evidence.account import read_evidence
from friendprint.app.results.status import get_batch
from friendprint.store.batches import records
from friendprint.store.db.database import Connection
from friendprint.web.api.accounts import AccountPath
from friendprint.web.backend import TheBackend
from friendprint.web.pages.drawing import draw, redirect
from friendprint.web.pages.labels import LastChange
from friendprint.web.result_pages import AccountText, Cursor, ResultQuery, account_id_of, neighbour

router = APIRouter()


class Walk(ResultQuery):
    """The table's own query leads back to the page that was left.

    A label moves a row, or takes it out of its list. So the walk goes through the list as it stood when it began.
    """

    batch: int | None = None
    at: Cursor = ""  # this account's place in the list
    began: float = Field(0, ge=0, allow_inf_nan=False)  # the time of the newest label then

    @classmethod
    def through(cls, connection: Connection, batch: int, table: ResultQuery) -> Walk:
        return cls(
            **table.model_dump(), batch=batch, began=records.count_labels(connection)["latest_at"] or 0
        )

    def link(self, account_id: int, place: str) -> str:
        return self.address(f"/accounts/{account_id}", at=place)

    @property
    def table(self) -> str:
        return self.address(f"/batches/{self.batch}", batch=None, at=None, began=None) + "#accounts"


class Neighbours(NamedTuple):
    previous: str | None
    next: str | None


@router.get("/batches/{batch}/review")
def start_review(backend: TheBackend, batch: int, table: Annotated[ResultQuery, Query()]) -> Response:
    with backend.read() as connection:
        walk = Walk.through(connection, get_batch(connection, batch).id, table)
        return redirect(_step(connection, walk, batch, backwards=False) or walk.table)


@router.get("/accounts")
def look_up(backend: TheBackend, account: AccountText) -> Response:
    with backend.read() as connection:
        return redirect(f"/accounts/{account_id_of(connection, account.strip())}")


@router.get("/accounts/{given}")
def account_page(
    request: Request,
    backend: TheBackend,
    given: AccountPath,
    walk: Annotated[Walk, Query()],
    change: LastChange,
) -> Response:
    with backend.read() as connection:
        account_id, neighbours = account_id_of(connection, given), None
        evidence = read_evidence(connection, account_id, batch=walk.batch)
        if walk.at and walk.batch == evidence.batch:
            neighbours = Neighbours(
                *(_step(connection, walk, evidence.batch, backwards=each) for each in (True, False))
            )
        is_contradicted = bool(contradicted(connection, [account_id]))
    return draw(
        request,
        "account.html",
        simulated=backend.simulated,
        evidence=evidence,
        is_contradicted=is_contradicted,
        walk=walk,
        neighbours=neighbours,
        here=walk.link(account_id, walk.at),
        change=change,
    )


def _step(connection: Connection, walk: Walk, batch: int, *, backwards: bool) -> str | None:
    found = neighbour(connection, batch, walk, walk.at, backwards=backwards, labels_until=walk.began)
    return found and walk.link(*found)
