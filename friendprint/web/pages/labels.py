"""The page of all labels, and the buttons that set a label or undo that, on whatever page they stand."""

from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import APIRouter, Depends, Form, Path, Query, Request, Response
from pydantic import BaseModel, Field, ValidationError

from friendprint.app.admin import labels
from friendprint.crawler.seeds import LARGEST_ID
from friendprint.store.batches import records
from friendprint.store.scores import browsing
from friendprint.store.scores.labels import with_latest_scores
from friendprint.web.backend import TheBackend
from friendprint.web.errors import BadField
from friendprint.web.pages.drawing import draw, local_address, redirect
from friendprint.words import _

router = APIRouter()

LABELS_A_PAGE = 50
MOST_CONTRADICTED = 20  # at the top; the others are marked where they stand

Kind = Literal["bot", "human", "none"]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class LabelChange(BaseModel):
    """A change of a label, with all that undoing it needs. It travels in the address, so each tab has its own."""

    account: int = Field(ge=1, le=LARGEST_ID)
    now: Kind
    was: Kind
    group: Text | None = None
    quality: Text | None = None

    @classmethod
    def read(cls, text: str) -> LabelChange:
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise BadField("undo", _("This address names no change of a label.")) from error

    @property
    def text(self) -> str:
        return self.model_dump_json(exclude_none=True)


def _last_change(backend: TheBackend, undo: str = "") -> LabelChange | None:
    """Read the change to offer to undo. None once the label has changed again, as after Back."""
    if not undo:
        return None
    change = LabelChange.read(undo)
    with backend.read() as connection:
        return change if _kind(browsing.label_of(connection, change.account)) == change.now else None


LastChange = Annotated[LabelChange | None, Depends(_last_change)]


@router.get("/labels")
def labels_page(
    request: Request,
    backend: TheBackend,
    change: LastChange,
    after: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> Response:
    with backend.read() as connection:
        found = browsing.labels_after(connection, after, most=LABELS_A_PAGE + 1)
        page, contradicted = found[:LABELS_A_PAGE], labels.contradicted(connection)
        doubtful = [
            browsing.label_of(connection, each.account_id) for each in contradicted[:MOST_CONTRADICTED]
        ]
        scores = contradicted + with_latest_scores(connection, [each.account_id for each in page])
        counts = records.count_labels(connection)
    return draw(
        request,
        "labels.html",
        simulated=backend.simulated,
        counts=counts,
        page=page,
        doubtful=list(filter(None, doubtful)),
        contradicted={each.account_id for each in contradicted},
        scores={each.account_id: each for each in scores},
        after=after,
        next=page[-1].account_id if found[LABELS_A_PAGE:] else None,
        here=f"/labels?after={after}" if after else "/labels",
        change=change,
    )


@router.post("/accounts/{account}")
def label_account(
    backend: TheBackend,
    account: Annotated[int, Path(ge=1, le=LARGEST_ID)],
    label: Annotated[Kind, Form()],
    back: str = "",
) -> Response:
    with backend.write() as connection:
        earlier = browsing.label_of(connection, account)
        if label == "none":
            labels.remove(connection, [account])
        else:
            labels.save(connection, [labels.Label(account, label == "bot")], backend.settings)
    change = LabelChange(account=account, now=label, was=_kind(earlier))
    if earlier:
        change.group, change.quality = earlier.group_name, earlier.quality
    address = urlsplit(local_address(back, f"/accounts/{account}"))
    query = dict(parse_qsl(address.query)) | ({"undo": change.text} if change.was != change.now else {})
    return redirect(address._replace(query=urlencode(query)).geturl())


@router.post("/labels/undo")
def undo_label(backend: TheBackend, undo: Annotated[str, Form()], back: str = "") -> Response:
    change = LabelChange.read(undo)
    earlier = labels.Label(change.account, change.was == "bot", change.group, change.quality)
    with backend.write() as connection:
        # A page that was left open must not take back a later label.
        if _kind(browsing.label_of(connection, change.account)) == change.now:
            labels.remove(connection, [change.account])
            if change.was != "none":
                labels.save(connection, [earlier], backend.settings)
    return redirect(local_address(back, "/labels"))


def _kind(label: labels.Label | None) -> Kind:
    return "none" if label is None else "bot" if label.is_bot else "human"
