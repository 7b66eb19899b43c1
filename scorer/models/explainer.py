"""Picks what moved an account's score, and gives the histograms that show it."""

import numpy as np

from friendprint.scorer.arrays import Bools, Floats, Ints
from friendprint.scorer.features.quick import friend_rows
from friendprint.scorer.features.statistics import BENFORD, bands, ratio
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.models.model_file import Card
from friendprint.scorer.models.trained import LIKELY_BOT, LIKELY_HUMAN, UNSCORED
from friendprint.scorer.reasons import PHRASES, WORDS, Sentence, amount, quoted, sentence, word

__all__ = ["BARS", "BENFORD", "as_shares", "histograms"]

TOWARD_BOT, TOWARD_HUMAN = 1, -1
# Of the middle half: classes whose quartiles are closer do not differ in a way worth quoting.
LEAST_GAP = 0.12
# A rebuilt list gets no numbers: those of a few friends could tell who they are.
PRIVATE_TOPICS = {"age": "ages", "followers": "follower_counts"}

EDGES = {"id_age": tuple(range(50, 1000, 50)), "followers": (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000)}

# What each bar starts at. The last bar of the first two has no upper end.
BARS: dict[str, list[float]] = {
    "id_age": [edge / 1000 for edge in (0, *EDGES["id_age"])],
    "followers": [0, *EDGES["followers"]],
    "first_digits": list(range(1, 10)),
}


def topic_of(feature: str) -> str:
    return feature.partition("_")[0]


def trait_of(feature: str) -> str:
    topic = topic_of(feature)
    return word(code) if (code := f"trait_{topic}") in WORDS else word("counter_trait", things=topic)


class Explainer:
    """Writes the reasons for the accounts of one call.

    The model's credit to its features is summed by topic. For the topics that pushed hardest, the reason
    quotes a plain feature that points the same way, beside its usual value in the training data.
    """

    def __init__(self, card: Card, features: Floats, credit: Floats, friends: Ints) -> None:
        self._card, self._friends = card, friends.tolist()
        topics = np.array([topic_of(name) for name in card.features])
        self._topic_credit = {topic: credit[:, topics == topic].sum(axis=1) for topic in set(topics.tolist())}
        self._quotable = [name for name in PHRASES if name in card.usual]
        columns = [card.features.index(name) for name in self._quotable]
        self._values = features[:, columns]
        self._best = {side: self._ranked(side, credit[:, columns]) for side in (TOWARD_BOT, TOWARD_HUMAN)}

    def reason(self, account: int, verdict: str, notes: list[Sentence]) -> list[Sentence]:
        """Write one account's reason. `notes` are sentences from outside the features, which come first."""
        friends = self._friends[account]
        if self._card.feature_set == "rebuilt":
            return [self._rebuilt_reason(account, verdict)]
        if verdict == UNSCORED:
            return [sentence("no_friends")]
        if friends < self._card.fewest_for_verdict:
            notes = [sentence("too_few", amount=amount("visible_friend", friends)), *notes]
        for_bot, for_human = self._best[TOWARD_BOT][account], self._best[TOWARD_HUMAN][account]
        wanted = {LIKELY_BOT: (2, 0), LIKELY_HUMAN: (0, 2)}.get(verdict, (1, 1))
        return [
            *notes,
            *(self._sentence(account, at, TOWARD_BOT) for at in for_bot[: wanted[0]] if at >= 0),
            *(self._sentence(account, at, TOWARD_HUMAN) for at in for_human[: wanted[1]] if at >= 0),
        ] or [sentence("small_traits", count=friends)]

    def _ranked(self, side: int, credit: Floats) -> list[list[int]]:
        """Pick the quotable feature of each account's two strongest topics on this side, or -1."""
        topics = [topic_of(name) for name in self._quotable]
        strength = np.full((len(credit), len(topics) + 2), -np.inf)
        # Alike features split their credit at random, so the topic decides and any telling one may speak for it.
        push = np.where(self._telling(side), side * credit, -np.inf)
        accounts = np.arange(len(credit))
        for topic in set(topics):
            columns = np.flatnonzero(np.array(topics) == topic)
            best = columns[push[:, columns].argmax(axis=1)]
            strength[accounts, best] = side * self._topic_credit[topic] * np.isfinite(push[accounts, best])
        order = np.argsort(-strength, axis=1, kind="stable")[:, :2]
        return list(np.where(np.take_along_axis(strength, order, axis=1) > 0, order, -1).tolist())

    def _telling(self, side: int) -> Bools:
        """Mark the values worth quoting. One that is ordinary for the other class would explain nothing."""
        human, bot = (
            np.array([self._card.usual[name][kind] for name in self._quotable]).reshape(-1, 3).T
            for kind in ("human", "bot")
        )
        own, other = (bot, human) if side == TOWARD_BOT else (human, bot)
        # Nor would one that lies beyond the other class, away from this one.
        gap, least = (own - other).mean(axis=0), LEAST_GAP * (other[2] - other[0])
        below, above = (gap < -least) & (self._values < other[0]), (gap > least) & (self._values > other[2])
        return np.asarray(below | above)

    def _sentence(self, account: int, at: int, side: int) -> Sentence:
        name, other = self._quotable[at], "human" if side == TOWARD_BOT else "bot"
        return quoted(name, self._values.item(account, at), self._card.usual[name][other][1], other)

    def _rebuilt_reason(self, account: int, verdict: str) -> Sentence:
        known = amount("known_friend", self._friends[account])
        if self._friends[account] < self._card.fewest_for_verdict:
            return sentence("rebuilt_too_few", amount=known)
        if verdict not in (LIKELY_BOT, LIKELY_HUMAN):
            return sentence("rebuilt_unclear", amount=known)
        side, code = (TOWARD_BOT, "rebuilt_bot") if verdict == LIKELY_BOT else (TOWARD_HUMAN, "rebuilt_human")
        topic = max(PRIVATE_TOPICS, key=lambda topic: side * self._topic_credit[topic][account])
        return sentence(code, amount=known, things=PRIVATE_TOPICS[topic])


def shared_friends_note(bots: int, humans: int, shift: float) -> Sentence:
    of_bots, of_humans = amount("bot", bots), amount("human", humans)
    if bots and humans:
        return sentence("shares_bot" if shift > 0 else "shares_human", bots=of_bots, humans=of_humans)
    return sentence("shares", amount=of_bots if bots else of_humans)


def histograms(lists: FriendLists) -> dict[str, Floats]:
    """Count bars of the friends' id ages, their followers and the first digits of those.

    Each account adds 1 in all, so a list of thousands cannot drown the others, and the histograms
    of the parts of an audience add up to that of the whole.
    """
    totals = {name: np.zeros(len(bars)) for name, bars in BARS.items()}
    for chunk in lists.chunks():
        rows = friend_rows(chunk.at_depth("quick"))
        followers = rows.counters["followers"]
        for name, values in (("id_age", rows.age), ("followers", followers)):
            totals[name] += np.nansum(list(rows.shares(bands(name, values, EDGES[name])).values()), axis=1)
        digits = rows.sorted(followers).first_digit_counts
        totals["first_digits"] += np.nansum(ratio(digits, digits.sum(axis=1, keepdims=True)), axis=0)
    return totals


def as_shares(totals: dict[str, Floats]) -> dict[str, list[float]]:
    """Scale each histogram to add up to 1, as in `Model.typical`."""
    return {name: (bars / (bars.sum() or 1)).round(5).tolist() for name, bars in totals.items()}
