"""A stand-in for the VK API on loopback. It shares no code with the crawler that it tests."""

from friendprint.sandbox.faults import Faults
from friendprint.sandbox.populations.accounts import State
from friendprint.sandbox.populations.handwritten import Account, Change, Changing, handwritten
from friendprint.sandbox.populations.made_up import made_up
from friendprint.sandbox.populations.population import (
    Comment,
    Item,
    Page,
    Population,
    WallPost,
    with_coauthored_posts,
    with_pages,
)
from friendprint.sandbox.rules import QUIRKS, Rules
from friendprint.sandbox.server import Sandbox

__all__ = [
    "QUIRKS",
    "Account",
    "Change",
    "Changing",
    "Comment",
    "Faults",
    "Item",
    "Page",
    "Population",
    "Rules",
    "Sandbox",
    "State",
    "WallPost",
    "handwritten",
    "made_up",
    "with_coauthored_posts",
    "with_pages",
]
