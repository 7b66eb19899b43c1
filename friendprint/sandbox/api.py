"""Answers a request: checks it against the limits, and runs its call or its `execute` script."""

import json
import re
from collections.abc import Callable
from typing import Any

import orjson

from friendprint.sandbox.calls import Call, ErrorPage, Refusal, Stats
from friendprint.sandbox.faults import Faults, Mishap
from friendprint.sandbox.methods import Methods
from friendprint.sandbox.populations.population import Population
from friendprint.sandbox.rules import Limiter, Rules

MOST_CALLS = 25
INNER_MISHAPS = (Mishap.INNER_FAILURE, Mishap.MISALIGNED)

_START = re.compile(r"\s*return\s*\[")
_CALL = re.compile(r"\s*API\.(\w+\.\w+)\(\s*")
_AFTER_CALL = re.compile(r"\s*\)\s*(?:(,)|\]\s*;\s*\Z)")
_JSON = json.JSONDecoder()


class Api:
    def __init__(
        self, population: Population, rules: Rules, faults: Faults, stats: Stats, clock: Callable[[], float]
    ) -> None:
        self._rules = rules
        self._faults = faults
        self._stats = stats
        self._limiter = Limiter(rules, clock)
        self._methods = Methods(population, rules, faults)

    def admit(self, request: Call) -> None:
        """Check the token, the version and the pace, the moment that a request arrives."""
        if not request.token.text:
            raise Refusal(15, "no access_token passed")
        if request.token.text.startswith("revoked"):
            raise Refusal(5)
        if "v" not in request.params:
            raise Refusal(8, "v (version) is required")
        self._limiter.admit(request.token)

    def answer(self, request: Call, mishap: Mishap | None) -> bytes:
        is_execute = request.method == "execute"
        if mishap in (Mishap.HTML_404, Mishap.HTML_500, Mishap.HTML_502):
            raise ErrorPage(int(mishap.removeprefix("html")))
        if mishap not in (None, Mishap.SHORT) and not (is_execute and mishap in INNER_MISHAPS):
            raise Refusal(1 if mishap is Mishap.ERROR_1 else 10)
        if is_execute:
            body = orjson.dumps(self._execute(request, mishap))
        else:
            body = orjson.dumps({"response": self._run(request, mishap, inner=False)})
        if is_execute and len(body) > self._rules.max_reply_bytes:
            if self._rules.oversized_reply == "error":
                raise Refusal(13, "response size is too big")
            raise ErrorPage(int(self._rules.oversized_reply.removeprefix("html")))
        return body

    def refuse(self, request: Call, refusal: Refusal) -> bytes:
        self._stats.refusals[refusal.code] += 1
        request.served.clear()
        echoed = {"method": request.method, **request.params, "access_token": request.token.text}
        request_params = [{"key": key, "value": value} for key, value in echoed.items()]
        return orjson.dumps({"error": refusal.as_json() | {"request_params": request_params}})

    def _execute(self, request: Call, mishap: Mishap | None) -> dict[str, Any]:
        self._permit(request, inner=False)
        script = parse_script(request.params.get("code", ""))
        unlucky = self._faults.random.randrange(len(script)) if mishap else None
        results, errors = [], []
        for place, (method, params) in enumerate(script):
            call = Call(request.token, method, params, request.takes_long_ids)
            try:
                if place == unlucky and mishap in INNER_MISHAPS:
                    raise Refusal(10)
                results.append(self._run(call, mishap if place == unlucky else None, inner=True))
                request.served += call.served
            except Refusal as refusal:
                self._stats.refusals[refusal.code] += 1
                results.append(False)
                if not (place == unlucky and mishap is Mishap.MISALIGNED):
                    errors.append({"method": method, **refusal.as_json()})
        if errors and self._rules.trailing_execute_error:
            errors.append({**errors[-1], "method": "execute"})
        return {"response": results, "execute_errors": errors} if errors else {"response": results}

    def _run(self, call: Call, mishap: Mishap | None, *, inner: bool) -> Any:
        self._permit(call, inner=inner)
        self._stats.count_call(call)
        return self._faults.altered(call, self._methods.answer(call), mishap)

    def _permit(self, call: Call, *, inner: bool) -> None:
        self._faults.check(call)
        self._methods.check_access(call)
        self._limiter.charge(call, inner=inner)


def parse_script(code: str) -> list[tuple[str, dict[str, Any]]]:
    calls: list[tuple[str, dict[str, Any]]] = []
    step = _expect(_START, code, 0)
    while not calls or step[1]:
        call = _expect(_CALL, code, step.end())
        params, end = _arguments(code, call.end())
        calls.append((call[1], params))
        step = _expect(_AFTER_CALL, code, end)
    if len(calls) > MOST_CALLS:
        raise Refusal(13, "too many API calls")
    return calls


def _arguments(code: str, position: int) -> tuple[dict[str, Any], int]:
    if not code.startswith("{", position):
        return {}, position
    try:
        return _JSON.raw_decode(code, position)
    except ValueError:
        raise Refusal(12, f"arguments at position {position} are not JSON") from None


def _expect(pattern: re.Pattern[str], code: str, position: int) -> re.Match[str]:
    if match := pattern.match(code, position):
        return match
    raise Refusal(12, f"not the flat form at position {position}")
