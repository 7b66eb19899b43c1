"""What requests work with: the settings, the database and Redis."""

import threading
from contextlib import AbstractContextManager
from typing import Annotated

from fastapi import Depends, Request

from friendprint.app.config.database import is_simulated, open_database
from friendprint.app.config.settings import Settings
from friendprint.app.service.crawl import open_queue
from friendprint.store.db.database import Connection, Database


class Backend:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.queue = open_queue(settings)
        self._database: Database | None = None
        self._opening = threading.Lock()

    @property
    def database(self) -> Database:
        """The database, opened on first use so that the server answers while it is down."""
        if self._database is None:
            # Outside the lock, or requests would wait for each other's time-outs.
            opened = open_database(self.settings)
            with self._opening:
                self._database = self._database or opened
            if self._database is not opened:
                opened.close()
        return self._database

    @property
    def simulated(self) -> bool:
        return self.settings.simulated or is_simulated(self.database)

    def read(self) -> AbstractContextManager[Connection]:
        return self.database.read()

    def write(self) -> AbstractContextManager[Connection]:
        return self.database.write()

    def close(self) -> None:
        if self._database:
            self._database.close()
        if self.queue is not None:
            self.queue.connection.close()


async def _of_app(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


TheBackend = Annotated[Backend, Depends(_of_app)]
