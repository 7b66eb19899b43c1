"""Before a batch is submitted: the seeds in a file, and what scanning them would cost."""

import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from pydantic import Field

from friendprint.app.batches.planning import planned_capacity
from friendprint.crawler import costs, forecast
from friendprint.crawler.plan import estimate
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.web.api.fields import Body, Seeds, WithOptions
from friendprint.web.backend import TheBackend
from friendprint.web.errors import BadField
from friendprint.web.seed_files import uploaded_seeds

router = APIRouter(tags=["Planning"])

ASSUMED_AUDIENCE = 1_000
LARGE_AUDIENCE = 10**7  # a sample of it costs the most to list


class Question(Body, WithOptions):
    """Either `seeds` or `accounts`."""

    seeds: Seeds | None = None
    accounts: int | None = Field(None, ge=1, le=10**10)
    tokens: int | None = Field(None, ge=1, le=10_000, description="By default, those that the service has.")


@dataclass(kw_only=True)
class Estimate:
    accounts: int  # that the figures are for
    audiences: int  # posts and communities, whose sizes only VK knows
    names: int  # screen names, each taken to be one account
    unusable: int
    is_guess: bool  # audiences were taken to have ASSUMED_AUDIENCE accounts each
    calls: int
    seconds: int
    limit: str
    tokens: int
    fits_month: bool
    month_left: int
    sample_that_fits: int


@dataclass
class FileSeeds:
    seeds: list[str]


@router.post("/plan")
def plan(backend: TheBackend, question: Question) -> Estimate:
    """The usual cost of that many accounts, if none is stored yet and no other batch runs. It calls no VK.

    Without `sample_size`, each post or community is taken to have 1,000 accounts, and `is_guess` is true.
    """
    if (question.seeds is None) == (question.accounts is None):
        raise BadField("seeds", "Give either seeds or accounts.")
    options = question.options()
    parsed = {parse_seed(text) or text for text in question.seeds or []}
    ids, names, unusable = (
        sum(isinstance(seed, kind) for seed in parsed) for kind in (AccountId, ScreenName, str)
    )
    audiences = len(parsed) - ids - names - unusable
    accounts = question.accounts or ids + names + audiences * ASSUMED_AUDIENCE
    if options.sample_size:
        accounts = options.sample_size if audiences else min(accounts, options.sample_size)

    now = time.time()
    with backend.read() as connection:
        capacity = planned_capacity(connection, backend.settings, now, tokens=question.tokens)
    found = estimate(costs.calls_for(accounts, options), capacity, now)
    return Estimate(
        accounts=accounts,
        audiences=audiences,
        names=names,
        unusable=unusable,
        is_guess=bool(audiences) and not options.sample_size,
        calls=found.calls,
        seconds=round(found.seconds),
        limit=found.binding,
        tokens=len(capacity.tokens),
        fits_month=found.fits_month,
        month_left=round(capacity.month_left),
        sample_that_fits=forecast.largest_sample(
            LARGE_AUDIENCE if audiences else accounts, options, capacity.month_left
        ),
    )


@router.post("/seeds")
def read_file(file: UploadFile, column: Annotated[str, Form(max_length=200)] = "") -> FileSeeds:
    """The seeds in a text, CSV, XLSX or JSON file. `column` is a heading, a letter or a number."""
    return FileSeeds(uploaded_seeds(file, column))
