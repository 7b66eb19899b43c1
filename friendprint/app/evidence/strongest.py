"""The strongest evidence behind a batch's answer, in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from friendprint.app.evidence.comparisons import Comparison
from friendprint.app.results.headline import Headline
from friendprint.app.results.tally import Tally
from friendprint.scorer import reasons
from friendprint.scorer.models.explainer import BARS
from friendprint.scorer.models.references import Group
from friendprint.scorer.reasons import PHRASES, Sentence
from friendprint.scorer.shares import BOTS_FOUND, NO_SIGN
from friendprint.store.db.database import Connection
from friendprint.store.scores import findings
from friendprint.words import N_, N_forms, _, plural, sentence

MOST_SHOWN = 3
MOST_READ = 5_000  # reasons of one verdict

# By how a reason's code starts; the first that fits counts. Each topic is told once.
TOPICS = {
    ("list_length",): N_("Number of friends"),
    ("age_",): N_("Age of friends' accounts"),
    ("burst_",): N_("Friends who registered together"),
    ("hidden_",): N_("Closed, deleted and banned friends"),
    ("followers_", "friends_"): N_("Popularity of friends"),
    ("groups_", "subscriptions_", "albums_", "photos_", "posts_"): N_("Activity of friends"),
    ("among_ties_", "among_named_"): N_("Ties inside the audience"),
    ("among_id_run_", "among_like_ids_", "own_id_age_"): N_("Time of registration"),
    ("own_profile_",): N_("The profile itself"),
    ("shares_",): N_("Ties to accounts that were reviewed"),
    ("rebuilt_",): N_("Friends of accounts that hide them"),
    ("signal_",): N_("Posts and other activity"),
}
REACH = {
    "likely_bot": (
        N_forms(
            "A main reason for {part:,} of {n:,} likely bot.",
            "A main reason for {part:,} of {n:,} likely bots.",
        ),
        N_("A main reason for about {share:.0%} of the likely bots."),
    ),
    "uncertain": (
        N_forms(
            "A main reason for {part:,} of {n:,} uncertain account.",
            "A main reason for {part:,} of {n:,} uncertain accounts.",
        ),
        N_("A main reason for about {share:.0%} of the uncertain accounts."),
    ),
    "likely_human": (
        N_forms(
            "A main reason for {part:,} of {n:,} likely human.",
            "A main reason for {part:,} of {n:,} likely humans.",
        ),
        N_("A main reason for about {share:.0%} of the likely humans."),
    ),
}
# A reason as it is said of many accounts. One that is missing here is quoted from a typical account.
OF_MANY = {
    "among_ties_bot": N_(
        "They have friends in common with other suspects here, as accounts that were made together do."
    ),
    "among_ties_human": N_(
        "They have friends in common with others here, in a way that counts in their favour."
    ),
    "among_named_bot": N_("They show no friends, but suspects here have them as friends."),
    "among_named_human": N_(
        "They show no friends, but others here who look like real people have them as friends."
    ),
    "among_id_run_bot": N_("Unusually many of them registered at nearly the same time."),
    "among_id_run_human": N_("Few others here registered at the same time as they did."),
    "among_like_ids_bot": N_("They registered in the same period as the accounts here that look like bots."),
    "among_like_ids_human": N_(
        "They registered in the same period as the accounts here that look like real people."
    ),
    "own_id_age_bot": N_("Their accounts are fairly new, as those of most known bots are."),
    "own_id_age_human": N_("Their accounts are older than those of most known bots."),
    "own_profile_bot": N_("Their profiles are thin."),
    "own_profile_human": N_("Their profiles are filled in, or they have many friends and followers."),
}
# For a plot of friends: the value from which its bars are summed, a code of its topic, and the sentence.
COMPARED = {
    "id_age": (
        0.5,
        "age_",
        N_(
            "{share:.0%} of friends are in the newer half of VK's accounts; "
            "{humans:.0%} is usual for humans, and {bots:.0%} for bots."
        ),
    ),
    "followers": (
        1000,
        "followers_",
        N_(
            "{share:.0%} of open friends have 1,000 or more friends and followers; "
            "{humans:.0%} is usual for humans, and {bots:.0%} for bots."
        ),
    ),
}


class Point(NamedTuple):
    """One piece of evidence, in words."""

    side: str  # what it points to: bots, humans, or neither if empty
    topic: str
    text: str
    reach: str = ""  # for how many accounts it counted


def strongest_points(
    connection: Connection,
    batch_id: int,
    answer: Headline,
    tally: Tally,
    groups: Sequence[Group],
    comparisons: Sequence[Comparison],
) -> list[Point]:
    """Choose the points to tell. They come from the batch's own rows, so they stay as they are once it is done."""

    def stored(verdict: str) -> list[str]:
        return findings.reasons_of(connection, batch_id, verdict, most=MOST_READ)

    def toward(side: str, verdict: str) -> list[Point]:
        verdict = verdict if tally.verdicts[verdict] else "uncertain"  # as are all suspects at depth profile
        return list(_commonest(stored(verdict), side, verdict, tally.verdicts[verdict]))

    if not tally.scored:
        return []
    compared = list(_compared(comparisons))
    if tally.accounts == 1:
        [reason] = stored(*+tally.verdicts)
        points = _of_one_account(reason) + compared
    elif answer.conclusion == BOTS_FOUND:
        points = [*toward("bots", "likely_bot"), *_grouped(groups), *compared]
        points = [*(each for each in points if each.side == "bots"), _counted(tally)]
    elif answer.conclusion == NO_SIGN:
        points = [*toward("humans", "likely_human"), *compared]
        points = [_counted(tally), *(each for each in points if each.side == "humans")]
    else:
        bots, humans = toward("bots", "likely_bot"), toward("humans", "likely_human")
        points = [*bots[:1], *humans[:1], *bots[1:], *humans[1:], _counted(tally), *compared]
    told: dict[str, Point] = {}
    for point in points:
        told.setdefault(point.topic, point)
    return list(told.values())[:MOST_SHOWN]


def _commonest(stored: Sequence[str], side: str, verdict: str, accounts: int) -> Iterator[Point]:
    given: dict[str, list[Sentence]] = defaultdict(list)
    for reason in stored:
        for code, values in dict(_signs(reasons.decode(reason))).items():
            if _side((code, values)) == side:
                given[code].append((code, values))
    counted, estimated = REACH[verdict]
    for code, alike in sorted(given.items(), key=lambda item: (-len(item[1]), item[0])):
        typical = reasons.say([sorted(alike, key=_size)[len(alike) // 2]])
        text = _(OF_MANY[code]) if code in OF_MANY else _("In a typical case, {reason}.", reason=typical)
        if len(stored) == accounts:
            yield Point(side, _topic(code), text, plural(*counted, accounts, part=len(alike)))
        else:
            yield Point(side, _topic(code), text, _(estimated, share=len(alike) / len(stored)))


def _of_one_account(reason: str) -> list[Point]:
    return [
        Point(_side(each), _topic(each[0]), sentence(reasons.say([each])))
        for each in _signs(reasons.decode(reason))
    ]


def _counted(tally: Tally) -> Point:
    bots, humans = tally.verdicts["likely_bot"], tally.verdicts["likely_human"]
    of_bots = plural(
        "{n:,} of the {scored:,} scored accounts is likely a bot.",
        "{n:,} of the {scored:,} scored accounts are likely bots.",
        bots,
        scored=tally.scored,
    )
    of_humans = plural(
        "{n:,} account is likely a real person.", "{n:,} accounts are likely real people.", humans
    )
    return Point(
        "",
        _("Account by account"),
        of_bots if bots else _("No scored account was judged a likely bot."),
        of_humans,
    )


def _compared(comparisons: Sequence[Comparison]) -> Iterator[Point]:
    """Make points of the plots of friends, for when the reasons give too little."""
    for plot in comparisons:
        if plot.key in COMPARED and plot.references:
            start, code, text = COMPARED[plot.key]
            first = BARS[plot.key].index(start)
            share, usual = (
                sum(plot.shares[first:]),
                {each.key: sum(each.shares[first:]) for each in plot.references},
            )
            __, nearest = min((abs(value - share), side) for side, value in usual.items())
            yield Point(nearest, _topic(code), _(text, share=share, **usual))


def _grouped(groups: Sequence[Group]) -> list[Point]:
    """Make a point of the largest group, for when no reason tells of ties."""
    return [
        Point(
            "bots",
            _("Ties inside the audience"),
            plural(
                "A group of {n:,} suspect shares friends, as accounts that were made together do.",
                "A group of {n:,} suspects shares friends, as accounts that were made together do.",
                len(largest.account_ids),
            ),
        )
        for largest in groups[:1]
    ]


def _signs(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Yield the sentences that point one way or the other."""
    for code, values in sentences:
        if "reason" in values:
            yield from _signs(values["reason"])
        elif _side((code, values)) and _topic(code):
            yield code, values


def _side(sign: Sentence) -> str:
    code, values = sign
    if code in PHRASES:  # a feature is quoted beside what is usual for the other side
        return "bots" if "human" in values else "humans"
    return {"bot": "bots", "human": "humans"}.get(code.rpartition("_")[2], "")


def _topic(code: str) -> str:
    return next((_(topic) for starts, topic in TOPICS.items() if code.startswith(starts)), "")


def _size(sign: Sentence) -> float:
    return float(sign[1].get("share") or sign[1].get("count") or 0)
