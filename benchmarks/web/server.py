"""The real web server as a separate process, and a client that times it."""

import json
import os
import re
import subprocess
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import requests

from benchmarks.harness import PROGRAM
from tests.servers import free_port, wait_until


class Web:
    def __init__(self, port: int, pid: int) -> None:
        self.url, self.pid = f"http://127.0.0.1:{port}", pid

    def open(self, path: str, body: Any = None) -> Any:
        return urllib.request.urlopen(self.url + path, None if body is None else json.dumps(body).encode())

    def json(self, path: str, body: Any = None) -> Any:
        with self.open(path, body) as reply:
            return json.load(reply)

    def read(self, path: str, form: bytes | None = None) -> bytes:
        with urllib.request.urlopen(self.url + path, form) as reply:
            return reply.read()

    def upload(self, path: str, file: Path, fields: Mapping[str, str]) -> bytes:
        reply = requests.post(self.url + path, fields, files={"file": (file.name, file.read_bytes())})
        reply.raise_for_status()
        return reply.content

    def answers(self) -> bool:
        with suppress(OSError):
            return bool(self.json("/healthz"))
        return False

    def milliseconds(self, path: str) -> tuple[float, float]:
        """Until the whole answer is read, and of the server's CPU meanwhile."""
        cpu_before, started = self.cpu_seconds(), time.perf_counter()
        self.read(path)
        return 1_000 * (time.perf_counter() - started), 1_000 * (self.cpu_seconds() - cpu_before)

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, measure: str = "VmRSS") -> float:
        """Now, or with VmHWM at the peak."""
        return int(re.search(rf"{measure}:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024


@contextmanager
def started(commands: tuple[list[str], ...], env: Mapping[str, str]) -> Iterator[Web]:
    """The first command is the one that serves."""
    port = free_port()
    with ExitStack() as running:
        processes = []
        for command in [[*commands[0], "--port", str(port)], *commands[1:]]:
            processes.append(
                running.enter_context(
                    subprocess.Popen([*PROGRAM, *command], env=env, stderr=subprocess.DEVNULL)
                )
            )
            running.callback(processes[-1].terminate)
        web = Web(port, processes[0].pid)
        wait_until(web.answers, 120)
        yield web
