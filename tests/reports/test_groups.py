import numpy as np
import pytest

from friendprint.scorer.friend_lists import COUNTERS, FriendLists, offsets_of
from friendprint.scorer.models.references import find_groups


def lists_of(friends):
    ids = np.array([friend for each in friends.values() for friend in sorted(each)], dtype=np.int64)
    return FriendLists(
        account_ids=np.array(list(friends), dtype=np.int64),
        offsets=offsets_of([len(each) for each in friends.values()]),
        friend_ids=ids,
        id_age=np.zeros(len(ids)),
        hidden=np.zeros(len(ids), dtype=bool),
        counters=np.zeros((len(ids), len(COUNTERS))),
    )


def own(account, count):
    return range(account * 1_000, account * 1_000 + count)


def test_an_account_in_two_circles_does_not_merge_them():
    first, second = range(100, 120), range(200, 220)
    friends = {account: [*first, *own(account, 20)] for account in range(20, 40)}
    friends |= {account: [*second, *own(account, 60)] for account in range(7, 11)}
    friends[11] = [*first, *second]
    friends[12] = own(12, 40)

    larger, smaller = find_groups(lists_of(friends))

    assert larger.account_ids == [*range(20, 40), 11]
    assert smaller == ([7, 8, 9, 10], 20, 0.25)


def test_one_popular_friend_makes_no_group():
    assert find_groups(lists_of({account: [7, *own(account, 2)] for account in range(1, 9)})) == []


@pytest.mark.parametrize(("accounts", "groups"), [(0, 0), (2, 0), (3, 1)])
def test_identical_lists_are_a_group_from_three_on(accounts, groups):
    assert len(find_groups(lists_of({account: range(10, 17) for account in range(accounts)}))) == groups


def test_groups_of_real_bots_follow_their_sellers(real_archive):
    from friendprint.scorer import load_dataset

    dataset = load_dataset(real_archive)
    bots = dataset.take(dataset.is_bot & (dataset.lists.lengths > 0))
    seller = dict(zip(bots.lists.account_ids.tolist(), bots.groups, strict=True))
    sellers = [[seller[each] for each in group.account_ids] for group in find_groups(bots.lists)]

    grouped = sum(map(len, sellers))
    assert grouped > len(bots) / 4
    assert sum(max(map(each.count, set(each))) for each in sellers) > 0.85 * grouped
