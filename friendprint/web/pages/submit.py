"""The form that starts a batch, and its estimate."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import Field

from friendprint.app.run.planning import ASSUMED_AUDIENCE, ScanPlan
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.options import DEPTHS, OPTIONS, USUAL, Options
from friendprint.web.api.batches import Submission, submit_batch
from friendprint.web.api.fields import WithOptions
from friendprint.web.api.plans import Question, plan
from friendprint.web.backend import Backend, TheBackend
from friendprint.web.errors import BadField
from friendprint.web.pages.drawing import draw, redirect
from friendprint.web.seed_files import ONE_AT_A_TIME, FileSeeds, name_of, pasted_seeds, uploaded_seeds
from friendprint.words import _

router = APIRouter(prefix="/submit")


class Filled(WithOptions):
    seeds: str = ""
    file: UploadFile | None = None
    column: str = Field("", max_length=200)
    title: str = Field("", max_length=200)
    form_id: str = Field(default_factory=secrets.token_hex, max_length=100)

    @property
    def upload(self) -> UploadFile | None:
        return self.file if self.file and self.file.filename else None

    def read(self) -> FileSeeds:
        # With a file, the column is the file's.
        parts = [pasted_seeds(self.seeds, "" if self.upload else self.column)] if self.seeds.strip() else []
        parts += [uploaded_seeds(self.upload, self.column)] if self.upload else []
        seeds = [seed for part in parts for seed in part.seeds]
        if not any(map(str.strip, seeds)):
            raise BadField(
                "seeds", _("There is nothing to scan. Paste ids, names or links, or choose a file.")
            )
        return FileSeeds(seeds, [note for part in parts for note in part.notes])


@router.get("")
def submit_page(request: Request, backend: TheBackend) -> Response:
    return _form(request, backend, Filled())


@router.post("/estimate", dependencies=[ONE_AT_A_TIME])
def estimate_cost(request: Request, backend: TheBackend, form: Annotated[Filled, Form()]) -> Response:
    try:
        read = form.read()
    except BadField as problem:
        return _form(request, backend, form, problem=problem)
    question = Question(seeds=read.seeds, **form.model_dump(include=set(OPTIONS)))
    return _form(request, backend, form, estimate=plan(backend, question), notes=read.notes)


@router.post("", dependencies=[ONE_AT_A_TIME])
def start(request: Request, backend: TheBackend, form: Annotated[Filled, Form()]) -> Response:
    try:
        seeds = form.read().seeds
    except BadField as problem:
        return _form(request, backend, form, problem=problem, status_code=422)
    title = form.title or (name_of(form.upload) if form.upload and not form.seeds.strip() else "")
    submission = Submission(seeds=seeds, title=title, **form.model_dump(include=set(OPTIONS)))
    # A double click makes one batch, while going back and changing the form makes another.
    key = hashlib.sha256((form.form_id + submission.model_dump_json()).encode()).hexdigest()
    return redirect(f"/batches/{submit_batch(backend, submission, key).batch}")


def _form(
    request: Request,
    backend: Backend,
    form: Filled,
    *,
    estimate: ScanPlan | None = None,
    notes: Sequence[str] = (),
    problem: BadField | None = None,
    status_code: int = 200,
) -> Response:
    return draw(
        request,
        "submit.html",
        status_code=status_code,
        simulated=backend.simulated,
        form=form,
        estimate=estimate,
        notes=notes,
        problem=problem,
        depths={depth: calls_an_account(Options(depth=depth.name)) for depth in DEPTHS.values()},
        USUAL=USUAL,
        max_body_mb=backend.settings.max_body_mb,
        ASSUMED_AUDIENCE=ASSUMED_AUDIENCE,
    )
