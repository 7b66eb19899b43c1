"""Runs the program in a process that is forked from one with its libraries loaded, which saves a second each time."""

import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

SERVER = multiprocessing.get_context("forkserver")
SERVER.set_forkserver_preload(
    [
        "alembic.command",
        "friendprint.app.run.runner",
        "friendprint.reports.scan_report",
        "pytest",  # each child imports the main module
        "rich.progress",
        "rich.table",
        "typer",
    ]
)


def run(arguments, *, cwd, env, stdin, timeout):
    """As `subprocess.run` would run `python -m friendprint`."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        for path, text in zip(streams, (stdin, "", ""), strict=True):
            path.write_text(text)
        process = SERVER.Process(target=_main, args=(arguments, cwd, env, streams))
        process.start()
        try:
            process.join(timeout)
            if process.is_alive():
                raise subprocess.TimeoutExpired(arguments, timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.exitcode, *map(Path.read_text, streams[1:]))


def _main(arguments, cwd, env, streams):
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 - multiprocessing has closed it
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module("friendprint", run_name="__main__")
