"""An audit's findings in plain words, for the terminal, the report and the dashboard."""

from friendprint.app.audits.results import Missing, PageResult
from friendprint.app.results.headline import AudienceResult, Share
from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN, UNCLEAR
from friendprint.words import N_, N_forms, _, figure, plural

CONCLUSIONS = {BOTS_FOUND: N_("Bots found"), NO_SIGN: N_("No sign of bots"), UNCLEAR: N_("Unclear")}
# A terminal shows the codes.
N_("bots_found")
N_("no_sign")
N_("unclear")
MISSING = {
    "page": N_("This page could not be audited ({why})."),
    "followers": N_("Missing: its followers or members ({why})."),
    "friends": N_("Missing: its friends ({why})."),
    "posts": N_("Missing: its posts ({why})."),
    "sample": N_("Missing: many accounts of its samples ({why})."),
}
PARTS = {
    "page": N_("the page"),
    "followers": N_("followers"),
    "friends": N_("friends"),
    "posts": N_("posts"),
    "likers": N_("likers"),
    "commenters": N_("commenters"),
    "sample": N_("much of the sample"),
}
MISSING_OF_POSTS = {
    "likers": N_forms(
        "Missing: the likers of {n:,} post ({why}).", "Missing: the likers of {n:,} posts ({why})."
    ),
    "commenters": N_forms(
        "Missing: the commenters of {n:,} post ({why}).", "Missing: the commenters of {n:,} posts ({why})."
    ),
}


def title_of(page: PageResult) -> str:
    return page.title or page.page


def conclusion_of(share: Share) -> str:
    return _(CONCLUSIONS[share.conclusion])


def not_seen(page: PageResult) -> str:
    """Name the parts that were not seen. It goes with the page's conclusion, wherever that stands."""
    return (
        _("not seen: {parts}", parts=", ".join(_(PARTS[each]) for each in page.not_seen))
        if page.not_seen
        else ""
    )


def about(number: int | None) -> str:
    """An estimate, to three digits."""
    return _("unknown") if number is None else figure(round(number, min(0, 3 - len(str(number)))))


def what_is_missing(gap: Missing) -> str:
    if gap.part in MISSING_OF_POSTS:
        return plural(*MISSING_OF_POSTS[gap.part], len(gap.posts), why=gap.why)
    return _(MISSING[gap.part], why=gap.why)


def audiences_of(page: PageResult) -> list[tuple[str, AudienceResult | None]]:
    followers = _("Members") if page.name.startswith("club") else _("Followers and friends")
    return [(followers, page.followers), (_("Likers"), page.likers), (_("Commenters"), page.commenters)]


def findings(page: PageResult) -> list[str]:
    """What its posts add to the three shares."""
    found = [
        _(
            "{post} stands out: about {share:.0%} of its likes come from bots.",
            post=post.post,
            share=post.likers.bot_share,
        )
        for post in page.posts
        if post.stands_out and post.likers
    ]
    if not found and any(post.likers and post.likers.bot_share is not None for post in page.posts):
        found.append(_("No post stands out from the others by its likers."))
    found += [
        _(
            "About {share:.0%} of the commenters of {post} are bots.",
            post=post.post,
            share=post.commenters.bot_share,
        )
        for post in page.posts
        if post.commenters and post.commenters.conclusion == BOTS_FOUND
    ]
    found += [
        _("{post} is co-authored, so its likes and comments do not count against the page.", post=post.post)
        for post in page.posts
        if post.is_coauthored
    ]
    if page.recurring_suspects:
        found.append(
            plural(
                "{n:,} likely bot in the samples came back to several posts.",
                "{n:,} likely bots in the samples came back to several posts.",
                page.recurring_suspects,
            )
        )
    return found
