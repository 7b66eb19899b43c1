import numpy as np
import pytest
from scipy.special import logit

from friendprint.scorer import References
from friendprint.scorer.models.references import Overlap
from tests.scorer.made_up import friends, lists_of


def ordinary(seed, count=60):
    return friends(np.random.default_rng(seed), count, farm=False)


def test_overlap_is_counted_as_defined():
    def quiet(*ids):
        return [(friend, [0] * 7) for friend in ids]

    star = (14, [0, 0, 10**6, 0, 0, 0, 0])
    labelled = lists_of([*quiet(11, 12), star], quiet(11, 98, 99), quiet(97), account_ids=[101, 102, 13])
    account = lists_of([*quiet(11, 12, 13), star])
    evidence = Overlap(account, References(labelled, [True, True, False])).evidence(
        np.zeros(1), fallible=False
    )
    assert (evidence.bots[0], evidence.humans[0]) == (2, 1)
    of_bots, of_humans = np.expm1(evidence.columns[0, :10]).reshape(2, 5)
    np.testing.assert_allclose(of_bots, [2, 75, 50, 75, 100])
    np.testing.assert_allclose(of_humans, [1, 25, 25, 100 / 8**0.5, 100 / 8**0.5])


@pytest.mark.parametrize(("label", "direction", "word"), [(True, 1, "bots"), (False, -1, "humans")])
def test_shared_friends_move_the_score_toward_the_label(forest, label, direction, word):
    shared = ordinary(0)
    account = lists_of(shared)
    labelled = lists_of(*(shared[at::3] + ordinary(at + 1) for at in range(3)), account_ids=[7, 8, 9])
    scores = forest.score(account, references=References(labelled, [label] * 3))
    assert direction * (logit(scores.probability[0]) - logit(forest.score(account).probability[0])) > 1
    assert f"shares friends with 3 labelled {word}" in scores.reason[0]


@pytest.mark.parametrize("labels", [[True, False], [True, True], [False, None], [None, None]])
def test_references_that_share_nobody_change_nothing(forest, made_up, labels):
    strangers = References(lists_of(ordinary(500), ordinary(501), account_ids=[901, 902]), labels)
    scores = forest.score(made_up.lists, references=strangers)
    np.testing.assert_array_equal(scores.probability, forest.score(made_up.lists).probability)


def test_no_account_sees_its_own_label(forest):
    shared = ordinary(0)
    lists = lists_of(shared, shared[:20] + ordinary(1), shared[30:] + ordinary(2))
    as_bot, as_human, unlabelled = (
        forest.score(lists, references=References(lists, [own, True, False])).probability
        for own in (True, False, None)
    )
    assert as_bot[0] == as_human[0] == unlabelled[0]
    assert as_bot[1] > as_human[1]


@pytest.mark.parametrize("label", [True, False])
def test_one_label_says_little_and_nothing_against_many(forest, label):
    twins = lists_of(*[ordinary(0)] * 7, account_ids=range(101, 108))

    def shift(*labels):
        known = References(twins.take(np.arange(len(labels))), labels)
        scores = forest.score(twins.take([6]), references=known)
        return logit(scores.probability[0]) - logit(scores.without_labels[0])

    toward = 1 if label else -1
    assert shift(label) == pytest.approx(toward, abs=0.01)
    assert toward * shift(*[label] * 5, not label) > 2


def test_labels_must_match_the_accounts(made_up):
    with pytest.raises(ValueError, match="80 labels"):
        References(made_up.lists, [True])
