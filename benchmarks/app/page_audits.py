"""How well an audit's samples find a page's share and its bought post, on real accounts and out of fold.

python -m benchmarks.app.page_audits DATASET [PAGES]

It runs the real allocation and judgement in this process, on lists scored by models that have seen neither the
account's seller nor its community. Every account costs its calls, as if none were closed, and the listing is
charged as for a million members.
"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from friendprint.app.audits.results import stands_out
from friendprint.app.audits.starting import CALLS_A_PAGE
from friendprint.app.results.headline import AudienceResult
from friendprint.crawler.budget.forecast import calls_an_account
from friendprint.crawler.kinds import page_samples
from friendprint.crawler.kinds.page_samples import ROUNDS
from friendprint.files.datasets import load_dataset
from friendprint.files.datasets.own_profiles import read_own_ids
from friendprint.options import Options
from friendprint.scorer.audience import AudienceModel, Members, State, judge_audience
from friendprint.scorer.datasets import Dataset
from friendprint.scorer.research.audiences import score_strangers
from friendprint.scorer.shares import BOTS_FOUND, UNCLEAR, share_figures
from friendprint.scorer.training.audience import ORDINARY_PEOPLE, drawn_ages, fit_audience_model, set_names

POSTS, LIKES, BOUGHT, COMMENTERS = 10, 300, 100, 100
CALLS_TO_LIST = 125  # a million members, the posts, their profiles and the probes
FOLLOWER_SHARES = (0, 0.1, 0.2)
COPY = 10**6  # a candidate's number is its place in the data set, plus this for each audience before its own


class Scored(NamedTuple):
    dataset: Dataset
    fold: np.ndarray
    evidence: np.ndarray
    ages: np.ndarray
    models: list[AudienceModel]


def score(path):
    dataset, own_ids = load_dataset(path), read_own_ids(path.parent)
    strangers = score_strangers(dataset, "quick", "forest", 0)
    folds, models = range(len(strangers.folds)), []
    for fold in folds:
        others = [other for other in folds if other != fold]
        inner = [each for other in others for each in strangers.mixed(dataset, own_ids, other, fold)]
        models.append(fit_audience_model(dataset.take(~strangers.folds[fold]), inner, own_ids))
    evidence = np.select(strangers.folds, [strangers.evidence[frozenset({fold})] for fold in folds])
    return Scored(
        dataset, np.argmax(strangers.folds, axis=0), evidence, drawn_ages(dataset, own_ids, 0), models
    )


def judged(scored, model, candidates, size):
    places = np.array(candidates) % COPY
    lists = scored.dataset.lists.take(places)
    members = Members.of(
        lists.account_ids,
        scored.ages[places],
        np.where(lists.lengths > 0, State.OPEN, State.NO_FRIENDS),
        list_evidence=scored.evidence[places],
        friends=lists.lengths,
        friend_ids=lists.friend_ids,
        size=size,
    )
    figures = share_figures(judge_audience(members, model=model).share)
    return AudienceResult.read({"size": size, "accounts": len(places), **figures})


def audit(scored, model, listed, seed):
    """Both rounds. Returns the result of the followers and of each post, and the calls."""
    everyone, lengths = {each for ids in listed.values() for each in ids}, scored.dataset.lists.lengths
    turns = page_samples.turns_of(listed, dict.fromkeys(everyone, (0, 0)), seed)
    queues = page_samples.queues_of(listed, turns, {page_samples.ALL_LIKERS: page_samples.of_likers(listed)})
    usual, for_lists = calls_an_account(Options()), CALLS_A_PAGE - CALLS_TO_LIST
    taken, seen, left = set(), {}, for_lists
    for _ in range(ROUNDS):
        calls = page_samples.calls_for_a_round(for_lists, usual * len(taken), left)
        weights = page_samples.weights_of(queues, seen)
        taken |= page_samples.allocate(queues, weights, dict.fromkeys(everyone, usual), calls, taken)
        left = for_lists - sum(1 + lengths[each % COPY] / 1_000 for each in taken)
        samples = page_samples.samples_of(queues, taken)
        found = {
            number: judged(scored, model, samples[number], len(listed[number]))
            for number in (page_samples.FOLLOWERS, *page_samples.of_likers(listed))
        }
        seen = {
            at: page_samples.Seen(each.bot_share, each.conclusion != UNCLEAR) for at, each in found.items()
        }
    return found, CALLS_A_PAGE - left


def page(scored, random, seller, follower_share, *, likers_recur):
    """Its posts' humans are those of the seller's fold. Unless they recur, no account serves two audiences."""
    is_bot, sets = scored.dataset.is_bot, set_names(scored.dataset)
    sold = np.flatnonzero(sets == seller)
    fold = scored.fold[sold[0]]
    humans, bots = np.flatnonzero(~is_bot), np.flatnonzero(is_bot & (sets != ORDINARY_PEOPLE))
    readers = np.flatnonzero(~is_bot & (scored.fold == fold))
    bought = random.permutation(sold)[:BOUGHT]
    drawn = {
        page_samples.FOLLOWERS: np.r_[
            humans, random.permutation(bots)[: round(len(humans) * follower_share / (1 - follower_share))]
        ],
        page_samples.commenters_of(0): random.permutation(readers)[:COMMENTERS],
        **{page_samples.likers_of(post): random.permutation(readers)[:LIKES] for post in range(1, POSTS)},
        # A set that is smaller than the purchase keeps its share of the post.
        page_samples.likers_of(0): np.r_[
            bought, random.permutation(readers)[: len(bought) * (LIKES // BOUGHT - 1)]
        ],
    }
    listed = {number: (ids + number * COPY * (not likers_recur)).tolist() for number, ids in drawn.items()}
    return scored.models[fold], listed


def measure(scored, pages, *, likers_recur):
    random, sets, rows = np.random.default_rng(0), set_names(scored.dataset), defaultdict(list)
    sellers = sorted(set(sets[scored.dataset.is_bot]) - {ORDINARY_PEOPLE})
    for draw in range(pages):
        seller, share = (
            sellers[draw % len(sellers)],
            FOLLOWER_SHARES[draw // len(sellers) % len(FOLLOWER_SHARES)],
        )
        model, listed = page(scored, random, seller, share, likers_recur=likers_recur)
        found, calls = audit(scored, model, listed, str(draw))
        bought, posts = page_samples.likers_of(0), page_samples.of_likers(listed)
        out = [stands_out(found[at], [found[other] for other in posts if other != at]) for at in posts]
        whole = {
            at: judged(scored, model, listed[at], len(listed[at])) for at in (page_samples.FOLLOWERS, bought)
        }
        error = 100 * (found[page_samples.FOLLOWERS].bot_share - whole[page_samples.FOLLOWERS].bot_share)
        true = scored.dataset.is_bot[np.array(listed[page_samples.FOLLOWERS]) % COPY].mean()
        figures = {
            "calls": calls,
            "followers": len(listed[page_samples.FOLLOWERS]),
            "followers sampled": found[page_samples.FOLLOWERS].accounts,
            "page's share within 4 points of scanning everyone": abs(error) <= 4,
            "its mean distance, points": abs(error),
            "its bias, points": error,
            "its mean distance from the true share, points": 100
            * abs(found[page_samples.FOLLOWERS].bot_share - true),
            "that of scanning everyone, points": 100 * abs(whole[page_samples.FOLLOWERS].bot_share - true),
            "likers sampled of the bought post": found[bought].accounts,
            "its share's bias against scanning them all, points": 100
            * (found[bought].bot_share - whole[bought].bot_share),
            "bought post singled out": out[posts.index(bought)],
            f"  of {seller}, with {len(listed[bought]) // 3} likes": out[posts.index(bought)],
            "bought post bots_found when all its likers are scanned": whole[bought].conclusion == BOTS_FOUND,
            "organic post singled out": (sum(out) - out[posts.index(bought)]) / (POSTS - 1),
            "page with an organic post singled out": sum(out) > out[posts.index(bought)],
        }
        for name, value in figures.items():
            rows[name].append(value)
    print(f"\n{pages} pages whose likers {'recur' if likers_recur else 'never recur'}, as means:")
    for name, values in rows.items():
        print(f"{name}: {np.mean(values):.3f}")


if __name__ == "__main__":
    accounts = score(Path(sys.argv[1]))
    for recur in (False, True):
        measure(accounts, int(sys.argv[2]) if sys.argv[2:] else 105, likers_recur=recur)
