"""The paper's 50 features for all accounts at once, beside a NumPy loop over the accounts; then scoring.

python -m benchmarks.scorer.features DATASET
"""

import sys
import timeit
from functools import partial

import numpy as np
from scipy.special import kolmogorov

from friendprint.options import list_depths
from friendprint.scorer import FriendLists, load_dataset, load_model
from friendprint.scorer.features import compute_features

BENFORD_CDF = np.log10(np.arange(2, 11))


def statistics(column: np.ndarray) -> list[float]:
    """One sort serves the quartiles and the Gini index, and SciPy's slow kstest is not called."""
    values = np.sort(column[~np.isnan(column)])
    if not (count := len(values)):
        return [np.nan] * 4 + [0, np.nan, np.nan]
    total, positive = values.sum(), values[values > 0]
    quartiles = np.interp(np.array([0.25, 0.5, 0.75]) * (count - 1), np.arange(count), values)
    gini = (2 * np.arange(1, count + 1) - count - 1) @ values / (count * total) if total else 0.0
    p_value = np.nan
    if len(positive):
        digits = (positive // 10 ** np.floor(np.log10(positive))).astype(int)
        distance = np.abs(np.bincount(digits, minlength=10)[1:].cumsum() / len(digits) - BENFORD_CDF).max()
        p_value = kolmogorov(len(digits) ** 0.5 * distance)
    return [total / count, *quartiles, count, gini, p_value]


def account_by_account(lists: FriendLists) -> np.ndarray:
    rows, lists = [], lists.with_followers_alone()
    for start, end in zip(lists.offsets[:-1], lists.offsets[1:], strict=True):
        rows.append(
            [end - start, *(value for column in lists.counters[start:end].T for value in statistics(column))]
        )
    return np.array(rows)


def seconds(work: partial) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def main(path: str) -> None:
    lists = load_dataset(path, "full").learnable().lists
    np.testing.assert_allclose(compute_features(lists, "paper"), account_by_account(lists), atol=1e-9)
    ours, loop = (
        seconds(partial(compute_features, lists, "paper")),
        seconds(partial(account_by_account, lists)),
    )
    print(f"{len(lists):,} accounts, {len(lists.friend_ids):,} friends")
    print(f"The 50 features: {ours:.3f} s at once, {loop:.3f} s in a loop, {loop / ours:.1f} times faster")
    for name in ("forest", "boosted"):
        for depth in list_depths():
            model = load_model(name, depth)
            explain = partial(model.ensemble.explain, model.features(lists))
            whole, predict = (
                1000 * seconds(work) / len(lists) for work in (partial(model.score, lists), explain)
            )
            print(
                f"{name} at {depth}: {whole:.3f} ms an account, {predict:.3f} of it from features to explained score"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
