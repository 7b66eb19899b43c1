"""Before a batch is submitted: the seeds in a file, and what scanning them would cost."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import Field

from friendprint.app.run.planning import ScanPlan, estimate_seeds
from friendprint.web.api.fields import Body, Seeds, WithOptions
from friendprint.web.backend import TheBackend
from friendprint.web.errors import BadField
from friendprint.web.seed_files import ONE_AT_A_TIME, FileSeeds, uploaded_seeds
from friendprint.words import _

router = APIRouter(tags=["Planning"])


class Question(Body, WithOptions):
    """Either `seeds` or `accounts`."""

    seeds: Seeds | None = None
    accounts: int | None = Field(None, ge=1, le=10**10)
    tokens: int | None = Field(None, ge=1, le=10_000, description="By default, those that the service has.")


@router.post("/plan")
def plan(backend: TheBackend, question: Question) -> ScanPlan:
    """The usual cost of that many accounts, if none is stored yet and no other batch runs. It calls no VK.

    Without `sample_size`, each post or community is taken to have 1,000 accounts, and `is_guess` is true.
    It is also true with a screen name, whose cost is unknown: the figures are then the least that it takes.
    """
    if (question.seeds is None) == (question.accounts is None):
        raise BadField("seeds", _("Give either seeds or accounts."))
    with backend.read() as connection:
        return estimate_seeds(
            connection,
            backend.settings,
            question.seeds or [],
            question.options(),
            accounts=question.accounts,
            tokens=question.tokens,
        )


@router.post("/seeds", dependencies=[ONE_AT_A_TIME], response_model_exclude_defaults=True)
def read_file(file: UploadFile, column: Annotated[str, Form(max_length=200)] = "") -> FileSeeds:
    """The seeds in a text, CSV, XLSX or JSON file. `column` is a heading, a letter or a number."""
    return uploaded_seeds(file, column)
