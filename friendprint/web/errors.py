"""Turns errors into answers: JSON for programs, and a page for people."""

import logging
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from friendprint.app.audits.results import NoSuchAudit
from friendprint.app.evidence.account import NotScanned
from friendprint.app.results.status import NoSuchBatch
from friendprint.app.run.steering import WrongState
from friendprint.app.watching.checks import NoSuchAlert
from friendprint.app.watching.managing import NotWatched
from friendprint.crawler.submit import KeyReused
from friendprint.errors import StoreError, UserError, broken_rule
from friendprint.web.backend import language_of
from friendprint.web.pages.drawing import draw
from friendprint.words import N_, _, language

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
STATUS_AND_FIELD: dict[type[Exception], tuple[int, str | None]] = {
    NoSuchAudit: (404, "audit"),
    NoSuchBatch: (404, "batch"),
    NotScanned: (404, "account"),
    NotWatched: (404, "page"),
    NoSuchAlert: (404, "alert"),
    WrongState: (409, "batch"),
    KeyReused: (409, "Idempotency-Key"),
    UserError: (422, None),
}
# In place of the router's bare phrases.
PLAIN_WORDS = {
    "Not Found": N_("There is nothing at this address."),
    "Method Not Allowed": N_("This address does not take that kind of request."),
}


@dataclass
class Error:
    error: str
    field: str | None


class BadField(UserError):
    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def wants_json(request: Request) -> bool:
    path = request.scope["path"]
    is_for_programs = path.startswith("/api/") and not path.endswith("/table")  # the batch's page posts there
    return is_for_programs or "text/html" not in request.headers.get("accept", "")


def error_response(request: Request, status: int, message: str, field: str | None = None) -> Response:
    message = message.encode(errors="replace").decode()  # JSON can bring in lone surrogates
    if wants_json(request):
        return JSONResponse(vars(Error(message, field and field.encode(errors="replace").decode())), status)
    return draw(request, "error.html", status_code=status, status=status, message=message)


def handle_errors(app: FastAPI) -> None:
    for kind in STATUS_AND_FIELD:
        app.add_exception_handler(kind, _refused)
    app.exception_handler(RequestValidationError)(_invalid)
    app.exception_handler(HTTPException)(http_error)
    app.add_exception_handler(StoreError, database_down)
    app.add_exception_handler(Exception, _unforeseen)


def _refused(request: Request, error: Exception) -> Response:
    status, field = next(answer for kind, answer in STATUS_AND_FIELD.items() if isinstance(error, kind))
    return error_response(request, status, str(error), error.field if isinstance(error, BadField) else field)


def _invalid(request: Request, error: RequestValidationError) -> Response:
    # The value is left out, since it may be huge or a secret.
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return error_response(
            request, 422, _("The body is not JSON: {why}.", why=first["ctx"]["error"]), "body"
        )
    field = ".".join(map(str, first["loc"][1:])) or "body"
    # The validator's own words are for programmers.
    if first["type"] != "value_error" and not wants_json(request):
        return error_response(
            request, 422, _("The value for “{field}” is missing or cannot be used.", field=field)
        )
    return error_response(request, 422, f"{field}: {broken_rule(first)}.", field)


def http_error(request: Request, error: HTTPException) -> Response:
    message = _(PLAIN_WORDS.get(error.detail, error.detail))
    response = error_response(request, error.status_code, f"{message.rstrip('.')}.")
    response.headers.update(error.headers or {})
    return response


def database_down(request: Request, error: Exception) -> Response:
    log.warning("waiting for the database", extra={"error": str(error)})
    response = error_response(
        request, 503, _("The database cannot be used just now. The server's log says why.")
    )
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def _unforeseen(request: Request, error: Exception) -> Response:
    with language(language_of(request)):  # this handler stands outside all middleware
        return error_response(request, 500, _("Friendprint failed. The server's log has the details."))
