"""Puts the API, the pages and their guards together, and serves them from a thread."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import copy_context
from importlib.metadata import version

import uvicorn
from fastapi import APIRouter, Depends, FastAPI
from fastapi.security import HTTPBearer
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from friendprint.app.config.settings import Settings
from friendprint.errors import UserError
from friendprint.web import keys
from friendprint.web.api import accounts, audits, batches, plans, results, service, watches
from friendprint.web.backend import Backend, LanguageMiddleware, language_switch
from friendprint.web.errors import Error, handle_errors
from friendprint.web.guard import Guard, is_loopback, refuse_unknown_parameters
from friendprint.web.pages import audit_pages, labels, review, submit, views, watching
from friendprint.words import _

log = logging.getLogger(__name__)

STOP_SECONDS = 5  # for downloads under way


def create_app(backend: Backend) -> FastAPI:
    settings = backend.settings
    key = settings.api_key.get_secret_value() if settings.api_key else None
    max_body_size = settings.max_body_mb * 10**6
    app = FastAPI(
        title="Friendprint",
        version=version("friendprint"),
        description=f"Scores VK accounts from their friend lists. A body may have {settings.max_body_mb} MB.",
        dependencies=[Depends(refuse_unknown_parameters)],
        openapi_url=None,  # added below, since the built-in route passes by the dependencies
        docs_url=None,  # both viewers load scripts from other sites
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        form_limits={"max_part_size": max_body_size},
    )
    app.state.backend = backend
    app.state.reading_a_file = asyncio.Lock()
    if key:
        app.state.key_check, app.state.sessions = keys.KeyCheck(key), keys.Sessions(backend, key)

    api = APIRouter(
        prefix="/api",
        # This only describes the key. The guard checks it, for every path.
        dependencies=[Depends(HTTPBearer(auto_error=False))] if key else [],
        responses={
            "4XX": {"model": Error, "description": "The request is refused"},
            503: {"model": Error, "description": "The database is down"},
        },
    )
    for part in (batches, audits, results, plans, accounts, service, watches):
        api.include_router(part.router)
    app.include_router(api)
    app.include_router(service.probes)
    app.include_router(language_switch, include_in_schema=False)
    app.add_api_route("/openapi.json", app.openapi, response_model=None, include_in_schema=False)
    for pages in (views, audit_pages, review, labels, submit, watching, *([keys] if key else [])):
        app.include_router(pages.router, include_in_schema=False)

    handle_errors(app)
    # The one added last sees a request first. This one counts a body whose length was not announced.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=max_body_size)
    app.add_middleware(Guard, needs_key=bool(key), max_body_size=max_body_size)
    app.add_middleware(LanguageMiddleware)
    return app


@contextmanager
def serving(settings: Settings, host: str, port: int) -> Iterator[str]:
    """Serve from a thread for as long as the block lasts, and give it the address."""
    if not is_loopback(host):
        _check_key(settings, host or _("this machine"))
    with closing(Backend(settings)) as backend, _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(backend),
            log_config=None,
            access_log=False,  # an address can hold anything that a client has pasted into it
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=copy_context().run, args=(server.run, [listener]))
        url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        thread.start()
        try:
            log.info("dashboard started", extra={"url": url})
            yield url
        finally:
            server.should_exit = True
            thread.join()


def _check_key(settings: Settings, host: str) -> None:
    if not settings.api_key:
        problem = _("Anyone who can reach {host} could read the results and spend the budget.", host=host)
    elif keys.is_easy_to_guess(settings.api_key.get_secret_value()):
        problem = _("The key is too easy to guess for anyone who can reach {host}.", host=host)
    else:
        return
    advice = _(
        "Set FRIENDPRINT_API_KEY to what `{command}` prints, or leave out --host.",
        command='python -c "import secrets; print(secrets.token_urlsafe())"',
    )
    raise UserError(f"{problem} {advice}")


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        # The system's own words, since os.strerror knows none of Windows' errors about sockets.
        said = str(error.strerror).partition(" (while attempting")[0]
        cause = _(said) if error.errno and error.errno > 0 else _("No such address")
        raise UserError(
            _(
                "Cannot listen on {host}, port {port}: {why}. Choose another with --host or --port.",
                host=host,
                port=port,
                why=cause,
            )
        ) from error
    # Without it, each answer on a connection that is kept open waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
