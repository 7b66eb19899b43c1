"""Refuses a JSON body with too many values, and a query that its route would in part ignore."""

from fastapi import Request, params
from fastapi.dependencies.utils import get_flat_params
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from friendprint.web.errors import BadField
from friendprint.words import N_, _

MOST_VALUES = 3_000_000
TOO_MANY = N_("The request has too many values. Split the seeds.")


class JsonLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        values = 0

        async def counting() -> Message:
            nonlocal values
            message = await receive()
            values += sum(map(message.get("body", b"").count, b",[{"))
            if values > MOST_VALUES:
                raise HTTPException(413, TOO_MANY)
            return message

        is_json = scope["type"] == "http" and "json" in Headers(scope=scope).get("content-type", "").lower()
        await self._app(scope, counting if is_json else receive, send)


LONGEST_NAME_SHOWN = 40


async def refuse_unknown_parameters(request: Request) -> None:
    if not request.query_params:
        return
    declared = get_flat_params(request.scope["route"].dependant)
    # A field of a query's model bears no mark of its place.
    elsewhere = params.Path, params.Header, params.Cookie
    known = [field.alias for field in declared if not isinstance(field.field_info, elsewhere)]
    for name in request.query_params:
        if name not in known:
            shown = name[:LONGEST_NAME_SHOWN]
            message = (
                _("{name!r} is no parameter of this address. It takes {known}.")
                if known
                else _("{name!r} is no parameter of this address. It takes none.")
            )
            raise BadField(shown, message.format(name=shown, known=", ".join(known)))
        if request.query_params.getlist(name)[1:]:
            raise BadField(name, _("{name!r} is given more than once.", name=name))
