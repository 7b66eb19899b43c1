"""The kinds of batch. A batch stores the name of a module here, whose `KIND` supplies what differs."""

from importlib import import_module
from typing import ClassVar

from friendprint.crawler.collect.listing import list_audiences
from friendprint.crawler.collect.sampling import Sampler, draw_from_the_accounts
from friendprint.crawler.collect.sizing import size_up
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage

SCAN, AUDIT_PAGE, NIGHT_CHECK = "scan", "audit_page", "night_check"


class BatchKind:
    """What a plain scan does. Every other kind changes some of it."""

    needs_every_audience: ClassVar[bool] = True  # so it waits if no token may list one
    fills_its_limit: ClassVar[bool] = False  # its cost is its limit of calls, whatever its seeds are

    def checks_tokens_first(self, connection: Connection, batch: Batch) -> bool:
        """Whether its next step is worth the calls that find out what the tokens may do."""
        return True

    async def prepare(self, sampler: Sampler) -> None:
        """Take the batch one stage further from its seeds to its accounts. After Blocked, it is called again."""
        match sampler.batch.stage:
            case Stage.SIZING:
                await size_up(sampler.vk, sampler.lease, sampler.batch)
            case Stage.DRAWING:
                await draw_from_the_accounts(sampler)
            case _:
                await list_audiences(sampler)

    def add_round(self, connection: Connection, batch: Batch) -> bool:
        """Add accounts to a batch that is scored and judged. Return False to let it finish."""
        return False


def kind_of(batch: Batch) -> BatchKind:
    kind: type[BatchKind] = (
        BatchKind if batch.kind == SCAN else import_module(f"{__name__}.{batch.kind}").KIND
    )
    return kind()
