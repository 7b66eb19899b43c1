"""The sandbox's HTTP server."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Self

from aiohttp import web

from friendprint.sandbox.api import Api
from friendprint.sandbox.calls import Call, ErrorPage, Refusal, Stats, Token
from friendprint.sandbox.faults import Faults, Mishap
from friendprint.sandbox.populations.handwritten import Changing, Clock
from friendprint.sandbox.populations.population import Population
from friendprint.sandbox.rules import Rules
from friendprint.sandbox.vk_id import SignInRefusal, VkId

LOOPBACK = "127.0.0.1"  # it takes any token and lists them at /stats, so it is not for other machines


class Sandbox:
    """A stand-in for VK. `async with` serves on the running loop, and a plain `with` from a thread."""

    def __init__(
        self,
        population: Population,
        *,
        rules: Rules | None = None,
        faults: Faults | None = None,
        host: str = LOOPBACK,
        port: int = 0,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.population = population
        self.rules = rules or Rules()
        self.faults = faults or Faults()
        self.stats = Stats()
        self.vk_id = VkId(self.faults, self.stats, clock)
        self.host, self.port = host, port
        self.clock = Clock(clock)
        for audiences in (population.members, population.followers, population.likers):
            for audience in audiences.values():
                if isinstance(audience, Changing):
                    audience.clock = self.clock
        self._api = Api(population, self.rules, self.faults, self.stats, self.clock)

    @property
    def origin(self) -> str:
        return f"http://{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{self.origin}/method/"

    async def __aenter__(self) -> Self:
        self._answering = asyncio.Lock()
        app = web.Application(client_max_size=8 * 2**20)
        app.router.add_route("*", "/method/{method}", self._method)
        app.router.add_get("/authorize", self._authorize)
        app.router.add_post("/oauth2/auth", self._give_tokens)
        app.router.add_post("/next-day", self._next_day)
        app.router.add_get("/stats", self._stats)
        app.router.add_get("/seeds", self._seeds)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, self.host, self.port).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._runner.cleanup()

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="sandbox", daemon=True)
        self._thread.start()
        try:
            return asyncio.run_coroutine_threadsafe(self.__aenter__(), self._loop).result()
        except OSError:
            self.__exit__()
            raise

    def __exit__(self, *exception: object) -> None:
        asyncio.run_coroutine_threadsafe(self.__aexit__(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _method(self, http: web.Request) -> web.Response:
        params = {key: str(value) for key, value in (*http.query.items(), *(await http.post()).items())}
        scheme, _, bearer = http.headers.get("Authorization", "").partition(" ")
        token = bearer if scheme == "Bearer" else params.get("access_token", "")
        takes_long_ids = http.headers.get("X-Owner") == "long" and not self.rules.ignores_long_id_header
        caller = Token(token, self.vk_id.scopes.get(token))
        request = Call(caller, http.match_info["method"], params, takes_long_ids)
        with self.stats.request(token):
            if self.faults.jitter:
                await asyncio.sleep(self.faults.random.uniform(0, self.faults.jitter))
            due = time.monotonic() + self.faults.latency
            response = await self._respond(http, request)
            await asyncio.sleep(due - time.monotonic())
            self.stats.count_served(request)
            return response

    async def _respond(self, http: web.Request, request: Call) -> web.Response:
        try:
            self._api.admit(request)
            if mishap := self.faults.mishap_for(request):
                self.stats.mishaps[mishap.value] += 1
            if mishap is Mishap.DROP and http.transport:
                http.transport.abort()
            if mishap in (Mishap.DROP, Mishap.HANG):
                await asyncio.Event().wait()  # cancelled when the connection closes
            async with self._answering:
                # Large answers take a while. Requests that arrive meanwhile must not be counted as one burst.
                await asyncio.sleep(0.001)
                body = self._api.answer(request, mishap)
        except Refusal as refusal:
            body = self._api.refuse(request, refusal)
        except ErrorPage as page:
            request.served.clear()
            html = f"<html><body><h1>Error {page.status}</h1></body></html>"
            return web.Response(status=page.status, text=html, content_type="text/html")
        return web.Response(body=body, content_type="application/json", charset="utf-8")

    async def _authorize(self, http: web.Request) -> web.Response:
        try:
            return web.Response(status=302, headers={"Location": self.vk_id.authorize(http.query)})
        except SignInRefusal as refusal:
            return web.json_response(refusal.as_json(), status=400)

    async def _give_tokens(self, http: web.Request) -> web.Response:
        reply = self.vk_id.give_tokens({key: str(value) for key, value in (await http.post()).items()})
        await asyncio.sleep(self.faults.latency)
        return web.json_response(reply)

    async def _next_day(self, http: web.Request) -> web.Response:
        self.clock.skip(days=1)
        return web.json_response({"day": self.clock.day})

    async def _stats(self, http: web.Request) -> web.Response:
        return web.json_response(self.stats.as_json())

    async def _seeds(self, http: web.Request) -> web.Response:
        return web.Response(text="".join(f"{seed}\n" for seed in self.population.seeds))
