"""Finds, checks and loads the model that a setting names."""

from functools import lru_cache
from pathlib import Path

from friendprint.errors import ScorerError
from friendprint.options import PROFILE, USUAL, list_depths
from friendprint.scorer import datasets
from friendprint.scorer.detectors import SHIPPED_NAMES
from friendprint.scorer.models.list_model import load_model
from friendprint.scorer.models.trained import Trained
from friendprint.words import _

INTERACTION = "interaction"  # the relation from an account to an audited post that it liked
POST_NUMBERS = ("likes", "reposts", "comments", "views", "attachments", "is_repost")


def model_source(setting: str | None, depth: str) -> str | None:
    """Return a model's name, or its absolute path so that other processes find it. `{depth}` is filled in."""
    if depth == PROFILE:
        return None
    if setting is None or setting in SHIPPED_NAMES:
        return setting
    return str(Path(setting.replace("{depth}", depth)).absolute())


def model_for(source: str | None, depth: str) -> Trained:
    """Load a model once, and again when its file is replaced."""
    depth = USUAL if depth == PROFILE else depth  # which then scores nobody
    is_file = source is not None and source not in SHIPPED_NAMES and Path(source).exists()
    return _load(source, depth, Path(source).stat().st_mtime_ns if source and is_file else 0)


def rebuilt_model() -> Trained:
    return model_for("rebuilt", "quick")


def crawl_inputs(depth: str) -> frozenset[str]:
    """Name all that a crawl with posts gives a model to read."""
    posts = [datasets.POSTS, *datasets.in_table("posts", ["created_at", *POST_NUMBERS])]
    of_accounts = [*datasets.in_table("accounts", ["followers"]), *datasets.in_table("edges", [INTERACTION])]
    return frozenset([*datasets.friend_inputs(depth), *of_accounts, *posts])


def check_scan(source: str | None, depth: str, *, with_posts: bool) -> None:
    """Refuse now, and not after the crawl, a model that could not score what will be collected."""
    model = model_for(source, depth)
    if lacking := [each for each in model.inputs if each not in crawl_inputs(model.depth)]:
        raise ScorerError(
            _(
                "{model} was trained on {inputs}, which a crawl does not collect. "
                "Train a model without that, such as on your own crawl with `friendprint train crawl`.",
                model=source,
                inputs=" and ".join(lacking),
            )
        )
    if model.reads_posts and not with_posts:
        raise ScorerError(
            _("{model} reads posts. Add --with-posts, which costs one more call an account.", model=source)
        )


def check_model(setting: str | None, *, with_posts: bool = True) -> None:
    """Refuse a model that serves no depth at all. Which depths will be asked for is not known yet."""
    problems = []
    for depth in list_depths():
        try:
            check_scan(model_source(setting, depth), depth, with_posts=with_posts)
            return
        except ScorerError as problem:
            problems.append(problem)
    raise problems[0]


@lru_cache(maxsize=8)
def _load(source: str | None, depth: str, modified: int) -> Trained:
    return load_model(source, depth)
