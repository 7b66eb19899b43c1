import threading
import time
from types import SimpleNamespace

from friendprint.app.results.eta import live_crawlers, live_workers
from friendprint.app.service.process import report_as_worker
from friendprint.store.service import jobs, leases
from tests.servers import wait_until


def test_a_killed_process_is_not_counted_beside_the_one_that_replaced_it(database):
    with database.write() as connection:
        for name, seen_at in (("killed", 96), ("new", 100), ("other", 99)):
            leases.join(connection, name, seen_at + 10)
            jobs.note_worker(connection, name, seen_at)
        counts = [(live_crawlers(connection, now), live_workers(connection, now)) for now in (100, 105, 111)]
    assert counts == [(2, 2), (2, 2), (0, 0)]


def test_a_worker_that_stops_is_gone_at_once(database):
    def workers():
        with database.read() as connection:
            return live_workers(connection, time.time())

    process = SimpleNamespace(database=database, stop=threading.Event())
    (thread := threading.Thread(target=report_as_worker, args=[process])).start()
    wait_until(workers)
    process.stop.set()
    thread.join()
    assert workers() == 0
