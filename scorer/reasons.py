"""Says in words what moved an account's score.

The model's credit to its features is summed by topic. For the topics that pushed hardest, the reason
quotes the plainest feature that pushed the same way, beside its usual value in the training data.
"""

from typing import NamedTuple

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.card import Card
from friendprint.scorer.verdicts import LIKELY_BOT, LIKELY_HUMAN, UNSCORED

PERCENT, NUMBER = "{:.0%}", "{:,.0f}"
TOWARD_BOT, TOWARD_HUMAN = 1, -1
LEAST_GAP = (
    0.12  # of the middle half: classes whose quartiles are closer do not differ in a way worth quoting
)


class Phrase(NamedTuple):
    text: str
    number: str = PERCENT


PHRASES = {
    "list_length": Phrase("the list has {} friends", NUMBER),
    "age_recent": Phrase("{} of friends are recent accounts"),
    "age_old": Phrase("{} of friends are old accounts"),
    "age_below_70": Phrase("{} of friends are among VK's earliest accounts"),
    "burst_largest_25": Phrase("{} of friends registered at nearly the same time"),
    "hidden_share": Phrase("{} of friends are closed or deactivated"),
    "followers_q50": Phrase("the typical friend has {} friends and followers", NUMBER),
    "followers_over_1000": Phrase("{} of open friends have over 1,000 friends and followers"),
    "followers_over_5000": Phrase("{} of open friends have over 5,000 friends and followers"),
    "friends_q50": Phrase("the typical friend has {} friends", NUMBER),
    "friends_over_1000": Phrase("{} of open friends have over 1,000 friends"),
    "friends_0_20": Phrase("{} of open friends have under 20 friends"),
    "groups_q50": Phrase("the typical friend is in {} groups", NUMBER),
    "subscriptions_q50": Phrase("the typical friend has {} subscriptions", NUMBER),
    "albums_0_1": Phrase("{} of open friends have no albums"),
    "photos_0_1": Phrase("{} of open friends have no photos in albums"),
    "posts_q50": Phrase("the typical friend has {} posts", NUMBER),
    "posts_0_1": Phrase("{} of open friends have no posts"),
}
# A rebuilt list gets no numbers: those of a few friends could tell who they are.
PRIVATE_TOPICS = {"age": "account ages", "followers": "numbers of friends and followers"}
TRAITS = {
    "list": "length of the list",
    "age": "age of friends' accounts",
    "burst": "friends who registered together",
    "hidden": "closed or deactivated friends",
    "followers": "friends' own friends and followers",
}


def topic_of(feature: str) -> str:
    return feature.partition("_")[0]


def trait_of(feature: str) -> str:
    return TRAITS.get(topic := topic_of(feature), f"friends' {topic}")


class Explainer:
    """Reasons for the accounts of one call."""

    def __init__(self, card: Card, features: Floats, credit: Floats, friends: Ints) -> None:
        self._card, self._friends = card, friends.tolist()
        topics = np.array([topic_of(name) for name in card.features])
        self._topic_credit = {topic: credit[:, topics == topic].sum(axis=1) for topic in set(topics.tolist())}
        self._quotable = [name for name in PHRASES if name in card.usual]
        columns = [card.features.index(name) for name in self._quotable]
        self._values = features[:, columns]
        self._best = {side: self._ranked(side, credit[:, columns]) for side in (TOWARD_BOT, TOWARD_HUMAN)}

    def reason(self, account: int, verdict: str, notes: list[str]) -> str:
        """`notes` are sentences from outside the features, which come first."""
        friends = self._friends[account]
        if self._card.feature_set == "rebuilt":
            return self._rebuilt_reason(account, verdict)
        if verdict == UNSCORED:
            return "no visible friends"
        if friends < self._card.fewest_for_verdict:
            notes = [
                f"only {friends} visible {'friend' if friends == 1 else 'friends'}, too few to judge",
                *notes,
            ]
        for_bot, for_human = self._best[TOWARD_BOT][account], self._best[TOWARD_HUMAN][account]
        wanted = {LIKELY_BOT: (2, 0), LIKELY_HUMAN: (0, 2)}.get(verdict, (1, 1))
        sentences = [
            *notes,
            *(self._sentence(account, at, TOWARD_BOT) for at in for_bot[: wanted[0]] if at >= 0),
            *(self._sentence(account, at, TOWARD_HUMAN) for at in for_human[: wanted[1]] if at >= 0),
        ] or [f"no one trait of the {friends:,} friends stands out; the score adds up many small ones"]
        return ". ".join([sentences[0], *(later[0].upper() + later[1:] for later in sentences[1:])])

    def _ranked(self, side: int, credit: Floats) -> list[list[int]]:
        """For each account the quotable feature of its two strongest topics on this side, or -1."""
        topics = [topic_of(name) for name in self._quotable]
        strength = np.full((len(credit), len(topics) + 2), -np.inf)
        push = np.where(self._telling(side), side * credit, 0)
        accounts = np.arange(len(credit))
        for topic in set(topics):
            columns = np.flatnonzero(np.array(topics) == topic)
            best = columns[push[:, columns].argmax(axis=1)]
            strength[accounts, best] = side * self._topic_credit[topic] * (push[accounts, best] > 0)
        order = np.argsort(-strength, axis=1, kind="stable")[:, :2]
        return list(np.where(np.take_along_axis(strength, order, axis=1) > 0, order, -1).tolist())

    def _telling(self, side: int) -> Bools:
        """A value that is ordinary for the other class would explain nothing."""
        human, bot = (
            np.array([self._card.usual[name][kind] for name in self._quotable]).reshape(-1, 3).T
            for kind in ("human", "bot")
        )
        own, other = (bot, human) if side == TOWARD_BOT else (human, bot)
        # Nor would one that lies beyond the other class, away from this one.
        gap, least = (own - other).mean(axis=0), LEAST_GAP * (other[2] - other[0])
        below, above = (gap < -least) & (self._values < other[0]), (gap > least) & (self._values > other[2])
        return np.asarray(below | above)

    def _sentence(self, account: int, at: int, side: int) -> str:
        name = self._quotable[at]
        text, number = PHRASES[name]
        other = "human" if side == TOWARD_BOT else "bot"
        usual = number.format(self._card.usual[name][other][1])
        return f"{text.format(number.format(self._values[account, at]))}; {usual} is usual for {other}s"

    def _rebuilt_reason(self, account: int, verdict: str) -> str:
        friends = self._friends[account]
        known = f"list rebuilt from {friends:,} known {'friend' if friends == 1 else 'friends'}"
        if friends < self._card.fewest_for_verdict:
            return f"{known}, too few to judge"
        if verdict not in (LIKELY_BOT, LIKELY_HUMAN):
            return f"{known}, who point neither way clearly"
        side, whose = (TOWARD_BOT, "bots'") if verdict == LIKELY_BOT else (TOWARD_HUMAN, "humans'")
        topic = max(PRIVATE_TOPICS, key=lambda topic: side * self._topic_credit[topic][account])
        return f"{known}, whose {PRIVATE_TOPICS[topic]} are like those of {whose} friends"


def shared_friends_note(bots: int, humans: int, shift: float) -> str:
    counts = [(bots, "bot"), (humans, "human")]
    parts = [f"{count:,} labelled {kind}{'s' if count > 1 else ''}" for count, kind in counts if count]
    lean = f", which on balance points to a {'bot' if shift > 0 else 'human'}" if bots and humans else ""
    return f"shares friends with {' and '.join(parts)}{lean}"
