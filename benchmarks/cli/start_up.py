"""How long the light commands take to start, beside a bare Typer program.

python -m benchmarks.cli.start_up
"""

import subprocess
import sys
import tempfile
import time

from benchmarks.harness import PROGRAM, environment

BARE = "import typer\napp = typer.Typer()\n@app.command()\ndef main(name: str): ...\napp()"
REPEATS = 9


def fastest(command: list[str], env: dict[str, str]) -> float:
    times = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        subprocess.run(command, env=env, check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return min(times)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        env = environment({"database_url": f"sqlite:///{folder}/start.db"})
        bare = fastest([sys.executable, "-c", BARE, "--help"], env)
        print(f"a bare Typer program's --help: {bare:.2f} s")
        for arguments in ("--help", "status", "plan --accounts 1000"):
            seconds = fastest([*PROGRAM, *arguments.split()], env)
            print(f"{arguments}: {seconds:.2f} s, {seconds / bare:.2f} times that")
