"""Adds and removes watched pages."""

from friendprint.app.config.secrets import SecretMask
from friendprint.app.config.settings import Settings
from friendprint.crawler.audiences.followers import Followers
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.audiences.members import Community
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.errors import UserError
from friendprint.store.batches import batches, watches
from friendprint.store.batches.watches import Watch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import BatchState
from friendprint.words import _

USUAL_CALLS = 200  # a hundred newcomers
FEWEST_CALLS, MOST_CALLS = 50, 10**6  # fewer would judge too few for a share


class NotWatched(UserError):
    pass


def add_watch(connection: Connection, settings: Settings, text: str, calls: int | None) -> Watch:
    """Watch a page. One that is watched already keeps its history, and takes the allowance if given."""
    if calls is not None and not FEWEST_CALLS <= calls <= MOST_CALLS:
        raise UserError(
            _(
                "An allowance lies between {low:,} and {high:,} calls a night.",
                low=FEWEST_CALLS,
                high=MOST_CALLS,
            )
        )
    page = _spelled(SecretMask(connection, settings)(text))
    watches.add(connection, page, None if page.startswith("@") else page, calls or USUAL_CALLS)
    if calls:
        watches.change(connection, find_watch(connection, page).id, calls_a_night=calls, calls_given=True)
    return find_watch(connection, page)


def find_watch(connection: Connection, text: str) -> Watch:
    page = _spelled(text)
    for watch in watches.find(connection, page=page) or watches.find(connection, audience=page):
        return watch
    raise NotWatched(_("{page} is not watched. `friendprint watch list` shows the pages.", page=page))


def remove_watch(connection: Connection, text: str) -> Watch:
    """Stop watching a page, and delete its members, history and alerts. Its batches stay."""
    watch = find_watch(connection, text)
    for check in watches.checks(connection, watch_id=watch.id, finished_at=None):
        if check.batch_id and check.came:
            batches.switch(
                connection, check.batch_id, sources=batches.UNFINISHED, target=BatchState.CANCELLED
            )
        elif check.batch_id:
            batches.remove(connection, check.batch_id)
    watches.remove(connection, watch.id)
    return watch


def _spelled(text: str) -> str:
    seed = parse_seed(text)
    if isinstance(seed, AccountId):
        return str(Followers(seed.id))
    if not isinstance(seed, ScreenName | Community | Followers | Item):
        raise UserError(_("That is no community, person or post. Give a link, a screen name or an id."))
    return str(seed)
