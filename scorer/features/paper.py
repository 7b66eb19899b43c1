"""The paper's 50 features: seven statistics of seven counters, and the length of the list."""

from friendprint.scorer.arrays import Floats
from friendprint.scorer.features.segments import Segments
from friendprint.scorer.friend_lists import COUNTERS, FriendLists


def paper_features(lists: FriendLists) -> dict[str, Floats]:
    owners = lists.owners
    columns = {"list_length": lists.lengths.astype(float)}
    for counter, values in zip(COUNTERS, lists.with_followers_alone().counters.T, strict=True):
        columns |= paper_statistics(counter, Segments(values, owners, len(lists)))
    return columns


def paper_statistics(counter: str, shown: Segments) -> dict[str, Floats]:
    return {
        f"{counter}_mean": shown.mean(),
        f"{counter}_q25": shown.quantile(0.25),
        f"{counter}_q50": shown.quantile(0.5),
        f"{counter}_q75": shown.quantile(0.75),
        f"{counter}_shown": shown.count.astype(float),
        f"{counter}_gini": shown.gini(),
        f"{counter}_benford_p": shown.benford_p_value(),
    }
