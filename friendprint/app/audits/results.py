"""What an audit has found so far: each page, its audiences and its posts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from statistics import median

from friendprint.app.config.database import is_simulated
from friendprint.app.config.settings import Settings
from friendprint.app.results.headline import AudienceResult, Share
from friendprint.app.results.status import Status, current_statuses, get_batch, warnings_of
from friendprint.crawler.audiences.commenters import Commenters
from friendprint.crawler.audiences.likers import Item
from friendprint.crawler.budget.call_limit import (
    FAILING,
    FEW_UNREAD,
    OUT_OF_CALLS,
    is_mostly_read,
    lost_many_calls,
)
from friendprint.crawler.collect.listing import NOBODY
from friendprint.crawler.kinds import page_samples
from friendprint.errors import UserError
from friendprint.scorer.shares import BOTS_FOUND, UNCLEAR
from friendprint.store.batches import audiences, audits, batches
from friendprint.store.batches.audits import Page, Post
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState
from friendprint.store.service import spending
from friendprint.words import N_, _, from_store

MOST_SUSPECTS_NAMED = 20
RAN_SHORT = N_(
    "This page ran short: it lost calls to an interruption or to VK's failures, so its samples are smaller. "
    "To top it up, run the same audit again or retry batch {batch}. The lists that were read cost nothing."
)


class NoSuchAudit(UserError):
    def __init__(self, audit: int) -> None:
        super().__init__(_("There is no audit {audit}.", audit=audit))


@dataclass(frozen=True, kw_only=True)
class PostResult:
    """A post of a page. Its counts and ratios are no evidence of bots, and None is unknown."""

    post: str
    date: datetime | None
    is_advert: bool
    is_coauthored: bool  # so it is judged by itself, and never counts against the page
    likes: int | None
    comments: int | None
    reposts: int | None
    views: int | None
    likes_per_view: float | None
    comments_per_view: float | None
    likes_per_follower: float | None
    comments_per_follower: float | None
    not_following: float | None  # the share of its likers
    likers: AudienceResult | None
    commenters: AudienceResult | None
    stands_out: bool


@dataclass(frozen=True)
class Missing:
    part: str  # page, followers, friends, posts, likers, commenters or sample
    why: str
    posts: list[str]  # that lack it


@dataclass(frozen=True)
class Suspect:
    account_id: int
    posts: int  # that it liked or commented on


@dataclass(frozen=True, kw_only=True)
class PageResult(Share):
    """A page of an audit. Its share is that of its followers, while its conclusion covers its posts too."""

    page: str  # as it was given
    name: str  # such as id1 or club1; empty while VK has not said whose it is
    title: str
    batch: int
    state: str
    calls: int
    size: int | None
    real_audience: int | None  # neither bots nor deleted nor banned
    real_audience_low: int | None
    real_audience_high: int | None
    followers: AudienceResult | None
    likers: AudienceResult | None  # of all its posts together
    commenters: AudienceResult | None
    audiences: list[AudienceResult]  # its followers or members, and those of each post
    posts: list[PostResult]
    recurring_suspects: int  # likely bots in the samples that came to several posts
    top_recurring_suspects: list[Suspect]
    missing: list[Missing]
    not_seen: list[str]  # the parts that are missing, wholly or largely; with any, it is never `no_sign`
    failed: int  # accounts and parts that VK kept failing on
    ran_short: bool  # it lost calls to a kill or to VK's failures, so its samples are smaller than planned
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class AuditResult:
    audit: int
    finished: bool
    created_at: float
    calls: int
    calls_allowed: int
    simulated: bool
    pages: list[PageResult]

    @property
    def unknown_pages(self) -> list[str]:
        """A sentence for each page that could not be audited."""
        return [
            _("{page} could not be audited ({why}).", page=page.page, why=each.why)
            for page in self.pages
            for each in page.missing
            if each.part == "page"
        ]


def read_audit(database: Database, settings: Settings, audit: int) -> AuditResult:
    simulated = is_simulated(database)
    with database.read() as connection:
        if not (pages := audits.pages_of(connection, audit) if 0 < audit <= batches.LARGEST_ID else []):
            raise NoSuchAudit(audit)
        statuses = current_statuses(connection, settings, [page.batch_id for page in pages])
        # A page that was audited again has had its limit more than once.
        every = [each for page in pages for each in _with_its_origins(connection, page.batch_id)]
        return AuditResult(
            audit=audit,
            finished=not any(each.state in batches.UNFINISHED for each in statuses),
            created_at=min(each.created_at for each in every),
            calls=sum(sum(spending.of_batch(connection, each.id).values()) for each in every),
            calls_allowed=sum(each.options.most_calls or 0 for each in every),
            simulated=simulated,
            pages=[_page_result(connection, *each) for each in zip(pages, statuses, strict=True)],
        )


def _with_its_origins(connection: Connection, batch_id: int | None) -> Iterator[Batch]:
    while batch := batches.get(connection, batch_id or 0):
        yield batch
        batch_id = batch.origin_id


def stands_out(post: Share | None, others: Sequence[Share]) -> bool:
    """Whether a post's likers hold bots, and more of them than chance explains beside the other posts."""
    if not post or post.conclusion != BOTS_FOUND:
        return False
    shares = [each.bot_share for each in others if each.bot_share is not None]
    return not shares or (post.familiar_low or 0) > median(shares)


def _page_result(connection: Connection, page: Page, status: Status) -> PageResult:
    known = {each.name: each for each in audiences.of_batch(connection, page.batch_id)}
    found = {known[each.audience].number: each for each in status.audiences if each.audience in known}
    size = next((each.size for each in known.values() if each.number == page_samples.FOLLOWERS), None)
    followers, likers, commenters = map(
        found.get, (page_samples.FOLLOWERS, page_samples.ALL_LIKERS, page_samples.ALL_COMMENTERS)
    )
    posts, suspects = (
        _posts(page, found, size, is_done=status.state == BatchState.DONE),
        _recurring_suspects(connection, page),
    )
    batch = get_batch(connection, page.batch_id)
    missing, ran_short = _missing(connection, page, batch, status), _ran_short(connection, batch, status)
    not_seen = list(dict.fromkeys([*(each.part for each in missing), *_listed_in_part(page, batch)]))

    has_bots = any(each and each.conclusion == BOTS_FOUND for each in (followers, likers, commenters))
    share = {each.name: getattr(followers or Share(), each.name) for each in fields(Share)}
    if batch.state != BatchState.DONE:
        share["conclusion"] = UNCLEAR
    elif has_bots or any(post.stands_out for post in posts):
        share["conclusion"] = BOTS_FOUND
    elif not_seen or any(each.conclusion == BOTS_FOUND for each in found.values()):
        share["conclusion"] = UNCLEAR
    return PageResult(
        **share,
        page=page.input,
        name=page_samples.page_name(page.owner_id) if page.owner_id else "",
        title=page.title or "",
        batch=page.batch_id,
        state=status.state,
        calls=status.calls,
        size=size,
        real_audience=_real(followers, share["bot_share"]),
        real_audience_low=_real(followers, share["bot_share_high"]),
        real_audience_high=_real(followers, share["bot_share_low"]),
        followers=followers,
        likers=likers,
        commenters=commenters,
        audiences=[
            found[each]
            for each in found
            if each not in (page_samples.ALL_LIKERS, page_samples.ALL_COMMENTERS)
        ],
        posts=posts,
        recurring_suspects=len(suspects),
        top_recurring_suspects=suspects[:MOST_SUSPECTS_NAMED],
        missing=missing,
        not_seen=not_seen,
        failed=batch.failed,
        ran_short=ran_short,
        warnings=warnings_of(batch, with_empty_audiences=False) + ran_short * [_(RAN_SHORT, batch=batch.id)],
    )


def _ran_short(connection: Connection, batch: Batch, status: Status) -> bool:
    is_sampled = (
        batch.unread or batch.shortfalls or any(each.accounts < each.size for each in status.audiences)
    )
    return batch.state == BatchState.DONE and bool(is_sampled) and lost_many_calls(connection, batch)


def _real(followers: AudienceResult | None, bot_share: float | None) -> int | None:
    if not (followers and followers.shows_share) or bot_share is None:
        return None
    existing = 1 - (followers.deleted + followers.banned) / followers.accounts
    return round(followers.size * existing * (1 - bot_share))


def _posts(
    page: Page, found: Mapping[int, AudienceResult], size: int | None, *, is_done: bool
) -> list[PostResult]:
    def ratio(part: int | None, whole: int | None) -> float | None:
        return round(part / whole, 6) if part is not None and whole else None

    own = page_samples.pools(found, page.posts or ())[page_samples.ALL_LIKERS]
    return [
        PostResult(
            post=_name_of(post),
            date=datetime.fromtimestamp(post["date"], UTC) if post["date"] else None,
            is_advert=post["is_advert"],
            is_coauthored=post["is_coauthored"],
            likes=post["likes"],
            comments=post["comments"],
            reposts=post["reposts"],
            views=post["views"],
            likes_per_view=ratio(post["likes"], post["views"]),
            comments_per_view=ratio(post["comments"], post["views"]),
            likes_per_follower=ratio(post["likes"], size),
            comments_per_follower=ratio(post["comments"], size),
            not_following=post["not_following"],
            likers=found.get(page_samples.likers_of(place)),
            commenters=found.get(page_samples.commenters_of(place)),
            stands_out=is_done
            and not post["is_coauthored"]
            and stands_out(
                found.get(page_samples.likers_of(place)),
                [found[each] for each in own if each != page_samples.likers_of(place)],
            ),
        )
        for place, post in enumerate(page.posts or ())
    ]


def _recurring_suspects(connection: Connection, page: Page) -> list[Suspect]:
    posts = defaultdict(set)
    for account_id, number in audits.suspects_in(
        connection, page.batch_id, from_number=page_samples.FIRST_POST
    ):
        if page_samples.of_own_posts([number], page.posts or ()):
            posts[account_id].add(page_samples.post_of(number))
    suspects = [
        Suspect(account_id, len(came_to)) for account_id, came_to in posts.items() if len(came_to) > 1
    ]
    return sorted(suspects, key=lambda each: (-each.posts, each.account_id))


def _missing(connection: Connection, page: Page, batch: Batch, status: Status) -> list[Missing]:
    unread = [each for each in audiences.given_up(connection, page.batch_id) if each.reason != NOBODY]
    if status.state == BatchState.DONE and not (page.title or page.posts or status.audiences):
        why = unread[0].reason if unread else audits.why_no_page(connection, page.batch_id) or NOBODY
        return [Missing("page", from_store(why), [])]
    of_posts = _audiences_of_posts(page)
    gaps: dict[tuple[str, str], list[str]] = {}
    for each in unread:
        part, post = of_posts.get(each.name, ("followers", ""))
        gaps.setdefault((part, each.reason), []).extend(filter(None, [post]))
    gaps |= {gap: [] for gap in (page.missing or {}).items()}
    if batch.state == BatchState.DONE and not is_mostly_read(batch):
        gaps["sample", OUT_OF_CALLS if batch.unread else FAILING] = []
    return [Missing(part, from_store(why), posts) for (part, why), posts in gaps.items()]


def _listed_in_part(page: Page, batch: Batch) -> list[str]:
    of_posts = _audiences_of_posts(page)
    return [
        of_posts.get(name, ("followers",))[0]
        for name, each in batch.shortfalls.items()
        if not each["why_nobody"] and each["missing"] > FEW_UNREAD * each["wanted"]
    ]


def _audiences_of_posts(page: Page) -> dict[str, tuple[str, str]]:
    """The part and the post, by the audience's name."""
    found = {}
    for post in page.posts or ():
        found[_name_of(post)] = "likers", _name_of(post)
        found[str(Commenters(post["owner_id"], post["id"]))] = "commenters", _name_of(post)
    return found


def _name_of(post: Post) -> str:
    return str(Item("post", post["owner_id"], post["id"]))
