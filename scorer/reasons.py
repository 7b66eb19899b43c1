"""The short codes of the scorer's reasons, and their words.

A reason has the form of `words.to_store`, such as [["too_few",{"amount":[["post",{"count":3}]]}]].
Text among its values is a code too. To add a code, add its line to a table below. Codes are stored, so they stay.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import orjson

from friendprint import words
from friendprint.words import CODED, N_, _, figure, from_store, message_of, ngettext

type Sentence = words.Sentence
type Wording = str | Callable[[int], str]  # a function gives the form that suits the value `count`

# The features that a reason may quote, each as a share or as a count.
PHRASES: dict[str, Wording] = {
    "list_length": lambda n: ngettext("the list has {count} friend", "the list has {count} friends", n),
    "age_recent": N_("{share} of friends are recent accounts"),
    "age_old": N_("{share} of friends are old accounts"),
    "age_below_70": N_("{share} of friends are among VK's earliest accounts"),
    "burst_largest_25": N_("{share} of friends registered at nearly the same time"),
    "hidden_share": N_("{share} of friends are closed or deactivated"),
    "followers_q50": lambda n: ngettext(
        "the typical friend has {count} friend or follower",
        "the typical friend has {count} friends and followers",
        n,
    ),
    "followers_over_1000": N_("{share} of open friends have over 1,000 friends and followers"),
    "followers_over_5000": N_("{share} of open friends have over 5,000 friends and followers"),
    "friends_q50": lambda n: ngettext(
        "the typical friend has {count} friend", "the typical friend has {count} friends", n
    ),
    "friends_over_1000": N_("{share} of open friends have over 1,000 friends"),
    "friends_0_20": N_("{share} of open friends have under 20 friends"),
    "groups_q50": lambda n: ngettext(
        "the typical friend is in {count} group", "the typical friend is in {count} groups", n
    ),
    "subscriptions_q50": lambda n: ngettext(
        "the typical friend has {count} subscription", "the typical friend has {count} subscriptions", n
    ),
    "albums_0_1": N_("{share} of open friends have no albums"),
    "photos_0_1": N_("{share} of open friends have no photos in albums"),
    "posts_q50": lambda n: ngettext(
        "the typical friend has {count} post", "the typical friend has {count} posts", n
    ),
    "posts_0_1": N_("{share} of open friends have no posts"),
}

WORDS: dict[str, Wording] = {
    # Why there is no score
    "closed": N_("closed"),
    "deleted": N_("deleted"),
    "banned": N_("banned"),
    "deactivated": N_("deleted or banned"),
    "not_found": N_("not found"),
    "not_stored": N_("no longer stored"),
    "no_friends": N_("no visible friends"),
    "no_counter": N_("no data: none of its friends has a number of {things}"),
    "nothing": N_("no {things}"),
    "either": N_("{first} or {second}"),
    # Friend lists
    "too_few": N_("only {amount}, too few to judge alone"),
    "too_many_masked": N_("too many of its friends are shown to signed-in people only to judge it alone"),
    "small_traits": lambda n: ngettext(
        "no one trait of the {count} friend stands out; the score adds up many small ones",
        "no one trait of the {count} friends stands out; the score adds up many small ones",
        n,
    ),
    "young_friends": N_("its friends' ages count for little, since young people have young friends too"),
    "like_low": N_("most like low-quality bots"),
    "like_mid": N_("most like mid-quality bots"),
    "like_high": N_("most like high-quality bots"),
    "shares": N_("shares friends with {amount}"),
    "shares_bot": N_("shares friends with {bots} and {humans}, which on balance points to a bot"),
    "shares_human": N_("shares friends with {bots} and {humans}, which on balance points to a human"),
    "supplied": N_("from the supplied list: {reason}"),
    "rebuilt": N_("{cause}; {reason}"),
    "rebuilt_too_few": N_("other people's lists show {amount}, too few to judge alone"),
    "rebuilt_unclear": N_("other people's lists show {amount}, who point neither way clearly"),
    "rebuilt_bot": N_("other people's lists show {amount}, whose {things} are like those of bots' friends"),
    "rebuilt_human": N_(
        "other people's lists show {amount}, whose {things} are like those of humans' friends"
    ),
    "novelty": N_(
        "{share} of the scored accounts have friend lists unlike those that the model learnt from "
        "(about {usual_share} is usual), so its error rates may not hold. "
        "Check the newest VK ids with `friendprint doctor`, or train a model on labelled accounts like these."
    ),
    # Accounts with no list
    "by_profile": N_("{cause}; judged by its own id and profile"),
    "profile": N_("friends not fetched"),
    "masked": N_("shown to signed-in people only"),
    "by_id": N_("{cause}; judged by its own id"),
    "own_id_age_bot": N_("it registered late, as most bots did"),
    "own_id_age_human": N_("it registered earlier than most bots did"),
    "own_profile_bot": N_("its profile is thin"),
    "own_profile_human": N_("its profile is filled in, or it has many friends and followers"),
    # What the audience added
    "among_ties_bot": N_("it shares friends with {amount} in this audience, which counts against it"),
    "among_ties_human": N_("it shares friends with {amount} in this audience, which counts in its favour"),
    "among_named_bot": N_("its ties inside this audience point to a bot"),
    "among_named_human": N_("its ties inside this audience count in its favour"),
    "among_id_run_bot": N_("it registered together with unusually many others in this audience"),
    "among_id_run_human": N_("few others in this audience registered together with it"),
    "among_like_ids_bot": N_("others of its age in this audience look like bots"),
    "among_like_ids_human": N_("others of its age in this audience look like people"),
    # Why a verdict is uncertain
    "unsure_profile_only": N_("uncertain, since a profile alone is too little to accuse it"),
    "unsure_conflicting": N_("uncertain, since the evidence points both ways"),
    "unsure_weak_evidence": N_("uncertain, since the evidence is too weak either way"),
    # Stacks, and the aspect that each of their signals looks at
    "signal_bot": N_("{aspect} of its {amount} makes a bot {odds} times as likely"),
    "signal_human": N_("{aspect} of its {amount} makes a human {odds} times as likely"),
    "unclear": N_("nothing points clearly either way"),
    "content": N_("the content"),
    "make_up": N_("the make-up"),
    "metadata": N_("the metadata"),
    "neighbourhood": N_("the neighbourhood"),
    "pattern": N_("the pattern"),
    "repetition": N_("the repetition"),
    "spelling": N_("the spelling"),
    "style": N_("the style"),
    "timing": N_("the timing"),
    "wording": N_("the wording"),
    # Traits, which name a model's contributions
    "trait_list": N_("length of the list"),
    "trait_age": N_("age of friends' accounts"),
    "trait_burst": N_("friends who registered together"),
    "trait_hidden": N_("closed or deactivated friends"),
    "trait_followers": N_("friends' own friends and followers"),
    "trait_base_rate": N_("base rate of {rate}"),
    "trait_start": N_("the model's starting point"),
    "trait_own_list": N_("the model's own score"),
    "trait_labels": N_("friends shared with labelled accounts"),
    "trait_rebuilt_list": N_("the lists that name it"),
    "trait_id_age": N_("age of its own account"),
    "trait_profile": N_("its own profile"),
    "trait_no_list": N_("showing no friends"),
    "trait_ties": N_("audience: shared friends"),
    "trait_named": N_("audience: members who name it"),
    "trait_id_run": N_("audience: close ids"),
    "trait_like_ids": N_("audience: members of its age"),
    "trait_held_back": N_("too little evidence for a verdict"),
    "counter_trait": N_("friends' {things}"),
    "signal_trait": N_("{aspect} of its {things}"),
    # Amounts
    "visible_friend": lambda n: ngettext("{count} visible friend", "{count} visible friends", n),
    "known_friend": lambda n: ngettext("{count} known friend", "{count} known friends", n),
    "bot": lambda n: ngettext("{count} labelled bot", "{count} labelled bots", n),
    "human": lambda n: ngettext("{count} labelled human", "{count} labelled humans", n),
    "other": lambda n: ngettext("{count} other account", "{count} other accounts", n),
    "post": lambda n: ngettext("{count} post", "{count} posts", n),
    "dated_post": lambda n: ngettext("{count} dated post", "{count} dated posts", n),
    "bio": lambda n: ngettext("{count} bio", "{count} bios", n),
    "profile_count": lambda n: ngettext("{count} profile count", "{count} profile counts", n),
    "tie": lambda n: ngettext("{count} tie", "{count} ties", n),
    # Things
    "ages": N_("account ages"),
    "albums": N_("albums"),
    "bios": N_("bios"),
    "dated_posts": N_("dated posts"),
    "follower_counts": N_("numbers of friends and followers"),
    "followers": N_("followers"),
    "friends": N_("friends"),
    "groups": N_("groups"),
    "photos": N_("photos"),
    "posts": N_("posts"),
    "profile_counts": N_("profile counts"),
    "subscriptions": N_("subscriptions"),
    "ties": N_("ties"),
    "visible_friends": N_("visible friends"),
}


def sentence(code: str, **values: Any) -> Sentence:
    return code, values


def amount(noun: str, count: int) -> list[Sentence]:
    return [(noun, {"count": count})]


def quoted(feature: str, value: float, usual: float, usual_for: str) -> Sentence:
    """Set a feature beside its usual value for "human" or "bot", both rounded as they are shown."""
    if isinstance(PHRASES[feature], str):
        return feature, {"share": round(100 * value) / 100, usual_for: round(100 * usual) / 100}
    return feature, {"count": round(value), usual_for: round(usual)}


def encode(*sentences: Sentence) -> str:
    return orjson.dumps(sentences).decode()


def decode(stored: str) -> list[Sentence]:
    """Read a stored reason. Text that is not coded becomes one sentence, which stands for itself."""
    return orjson.loads(stored) if stored.startswith(CODED) else [sentence(stored)]


def wrapped(code: str, reason: str, **values: Any) -> str:
    """Encode a reason that holds another as its value `reason`."""
    return encode((code, values | {"reason": orjson.loads(reason)}))


def in_words(stored: str) -> str:
    """Put the reason of a result row into words, whether the scorer or the crawler gave it."""
    return from_store(stored, say)


def say(sentences: Sequence[Sentence]) -> str:
    text = ""
    for code, values in sentences:
        said = _quote(code, values) if code in PHRASES else word(code, **values)
        text = f"{text}. {said[:1].upper()}{said[1:]}" if text else said
    return text


def word(code: str, /, **values: Any) -> str:
    """Put a code into words. One that has none here is its own English."""
    if (wording := WORDS.get(code)) is None:
        if "count" in values:
            return f"{values['count']:,} {code}"
        return message_of([(code, values)]) if values else _(code)
    text = _(wording) if isinstance(wording, str) else wording(values["count"])
    return text.format_map({name: _shown(name, value) for name, value in values.items()})


def _shown(name: str, value: Any) -> str:
    if isinstance(value, str):
        return word(value)
    if isinstance(value, list):
        return say(value)
    return figure(value, ".0%" if name.endswith("share") else ",")


def _quote(feature: str, values: dict[str, Any]) -> str:
    if "human" in values:
        frame, usual = _("{fact}; {usual} is usual for humans"), values["human"]
    else:
        frame, usual = _("{fact}; {usual} is usual for bots"), values["bot"]
    if isinstance(wording := PHRASES[feature], str):
        return _filled(frame, _(wording), "share", values["share"], usual)
    return _filled(frame, wording(values["count"]), "count", values["count"], usual)


@lru_cache(maxsize=10_000)  # rounded values repeat throughout an export; the texts are already translated
def _filled(frame: str, fact: str, name: str, value: float, usual: float) -> str:
    return frame.format(fact=fact.format_map({name: _shown(name, value)}), usual=_shown(name, usual))
