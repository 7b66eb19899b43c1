"""A clock for the sandbox that tells when each request was sent.

On a busy machine the sandbox sees requests late and in bursts, and would refuse a well-paced crawler. So every
process notes when it sends, and the sandbox's nth request counts at the nth of those moments.
"""

import time
from pathlib import Path

from friendprint.crawler.vk.client import Client


def noting_send(path):
    send = Client.send

    def note_and_send(*arguments, **options):
        with Path(path).open("a") as file:
            file.write(f"{time.time()}\n")
        return send(*arguments, **options)

    return note_and_send


def moment_of(request, path):
    return sorted(map(float, path.read_text().split("\n")[:-1]))[request - 1]
