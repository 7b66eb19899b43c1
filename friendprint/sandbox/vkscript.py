"""Reads the flat form of an execute script: `return [API.method({...}),...];`."""

import json
import re
from typing import Any

from friendprint.sandbox.errors import Refusal

MOST_CALLS = 25

_START = re.compile(r"\s*return\s*\[")
_CALL = re.compile(r"\s*API\.(\w+\.\w+)\(\s*")
_AFTER_CALL = re.compile(r"\s*\)\s*(?:(,)|\]\s*;\s*\Z)")
_JSON = json.JSONDecoder()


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
