"""The errors that reach a user. Each message says what is wrong and what to do, and needs no traceback."""


class FriendprintError(Exception):
    """The base of them all."""


class UserError(FriendprintError):
    """Something that the user can put right."""


class SettingsError(UserError):
    """A setting has a wrong value, or no token is set."""


class FileError(UserError):
    """A file or a table cannot be read or written."""


class ScorerError(UserError):
    """A model cannot be loaded, trained or used on this data."""


class OverBudget(UserError):
    """An audience would cost more than is left of the month's budget. Nothing was crawled."""


class CrawlError(FriendprintError):
    """The crawl cannot start or go on: VK is down, or refuses the tokens."""


class StoreError(FriendprintError):
    """The database cannot be used."""


class StoreUnavailable(StoreError):
    """The database did not answer or could not write; trying again later may work."""


class Deadlock(StoreUnavailable):
    """PostgreSQL undid this transaction to let another go on. It can be run again at once."""
