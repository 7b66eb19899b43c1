"""Long-running processes of one user, with their logs."""

import json
import signal

from friendprint.app.audits.results import read_audit
from friendprint.app.results.status import current_statuses
from friendprint.app.run.submitting import submit_request
from friendprint.errors import StoreUnavailable
from tests.harness import request_of
from tests.servers import wait_until


class Fleet:
    def __init__(self, user):
        self.user = user
        self._processes = []

    def __enter__(self):
        self.database = self.user.database()
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.communicate()
        self.database.close()

    def start(self, *arguments, **settings):
        with (self.user.folder / f"{len(self._processes)}.log").open("w") as log:
            self._processes.append(self.user.start(*arguments, output=log, **settings))
        return self._processes[-1]

    def stop(self, process):
        process.send_signal(signal.SIGTERM)
        return process.wait(30)

    def log_text(self):
        return "".join(path.read_text() for path in sorted(self.user.folder.glob("*.log")))

    def messages(self):
        return [json.loads(line)["message"] for line in self.log_text().splitlines()]

    def submit(self, seeds, **request):
        with self.database.write() as connection:
            request = request_of(seeds, **request)
            return submit_request(connection, request, self.user.settings(), queued=True)

    def read(self, query, *arguments, **options):
        with self.database.read() as connection:
            return query(connection, *arguments, **options)

    def status(self, batch):
        return self.read(current_statuses, self.user.settings(), [batch])[0]

    def audit(self, number):
        return read_audit(self.database, self.user.settings(), number)

    def wait_for(self, batch, condition=lambda status: status.state == "done", seconds=90):
        def met():
            try:
                status = self.status(batch)
            except StoreUnavailable:
                return None
            return status if condition(status) else None

        try:
            return wait_until(met, seconds)
        except AssertionError:
            raise AssertionError(f"{self.status(batch)}\n{self.log_text()[-3000:]}") from None
