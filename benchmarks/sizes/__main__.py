"""Times what users call, through each interface, on lists of real length. VK's limits are lifted.

python -m benchmarks.sizes [sqlite | postgresql] [--accounts N ...] [--interfaces cli http python]
"""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import environment
from benchmarks.sizes.commands import time_commands
from benchmarks.sizes.functions import time_functions
from benchmarks.sizes.inputs import Inputs, made_up_vk, write_files
from benchmarks.sizes.requests import time_requests
from benchmarks.store.storage import NO_RULES, UNLIMITED, with_real_lengths
from benchmarks.timings import Timings
from friendprint.sandbox import Sandbox, made_up
from tests.servers import PostgreSQL

INTERFACES = {
    "cli": ("Commands", time_commands),
    "http": ("HTTP", time_requests),
    "python": ("Python", time_functions),
}
# What takes a few minutes. Python runs the same queries as the commands.
SIZES = {"sqlite": [10, 300, 3_000], "postgresql": [300, 3_000]}
USUAL_INTERFACES = {"sqlite": list(INTERFACES), "postgresql": ["cli", "http"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", nargs="?", choices=SIZES, default="sqlite")
    parser.add_argument("--accounts", nargs="+", type=int, help="10 or more")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES)
    options = parser.parse_args()
    sizes, population = options.accounts or SIZES[options.kind], made_up()

    with ExitStack() as running:
        postgresql = running.enter_context(PostgreSQL(durable=True)) if options.kind == "postgresql" else None
        for title, time_interface in map(
            INTERFACES.get, options.interfaces or USUAL_INTERFACES[options.kind]
        ):
            timings = Timings()
            for size in sizes:
                timings.size, accounts = f"{size:,}", with_real_lengths(population, size)
                with (
                    tempfile.TemporaryDirectory() as folder,
                    Sandbox(made_up_vk(population, accounts), rules=NO_RULES) as vk,
                ):
                    url = postgresql.new_database() if postgresql else f"sqlite:///{folder}/benchmark.db"
                    env = environment(UNLIMITED | {"vk_url": vk.url, "database_url": url})
                    write_files(Path(folder), accounts)
                    time_interface(timings, Inputs(accounts, Path(folder), env, vk.origin))
            timings.print(f"{title} on {options.kind}, seconds", [f"{size:,}" for size in sizes])
            print()


if __name__ == "__main__":
    main()
