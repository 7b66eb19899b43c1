"""The model of friend lists, such as the shipped forest, and `load_model`, which opens any kind."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import logit

from friendprint.errors import ScorerError
from friendprint.options import find_depth
from friendprint.scorer.arrays import Floats, Texts
from friendprint.scorer.datasets import Dataset, counters_at, friend_inputs
from friendprint.scorer.detectors import SHIPPED_NAMES, find_detector
from friendprint.scorer.features import FEATURE_SETS, columns_of, compute_features, feature_names
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.models.ensemble import Ensemble, Trees
from friendprint.scorer.models.explainer import Explainer, shared_friends_note, trait_of
from friendprint.scorer.models.model_file import opened_parts, read_card
from friendprint.scorer.models.references import Overlap, References
from friendprint.scorer.models.trained import (
    LIKELY_BOT,
    LIKELY_HUMAN,
    STACKED,
    Scores,
    Trained,
    checked_base_rate,
    probabilities,
    unusual_accounts,
    verdicts,
)
from friendprint.scorer.reasons import encode, sentence
from friendprint.words import _

SHIPPED = Path(__file__).parents[1] / "shipped"
NOTABLE_SHIFT = 0.3  # what shared friends must do to the log-odds to be mentioned
# Of so many friends somebody shows each counter. If nobody does, it was not collected.
FRIENDS_TO_EXPECT_A_COUNTER = 10
# Young people have young friends, as bots do. So ages may lower a list's evidence freely, and raise it only this
# far above the age-free model's. That model is too sure of itself in communities that it has not seen.
MOST_FROM_AGES, AGE_FREE_WEIGHT = 0.6, 0.8
AFTER_THE_FEATURES = ("effective_lengths", "lengths")  # the last columns of a digest


@dataclass(frozen=True, eq=False)
class Model(Trained):
    """Scores accounts by their friend lists alone."""

    ensemble: Ensemble
    kinds: dict[str, Trees] = field(default_factory=dict)  # votes for each kind, if trained with classes
    age_free: Model | None = None  # a model of the same lists that ignores the friends' ages

    def features(self, lists: FriendLists) -> Floats:
        """Compute a column for each of `card.features`, from only what this model's depth collects."""
        return compute_features(lists, self.card.feature_set)[:, self._columns]

    def score(
        self, lists: FriendLists, *, references: References | None = None, base_rate: float | None = None
    ) -> Scores:
        rate = checked_base_rate(self.card, base_rate)
        parts = []
        for chunk in lists.chunks():
            chunk = self._usable(chunk)
            overlap = Overlap(chunk, references) if references and self.card.reference_weights else None
            parts.append(self._score(self.digests(chunk), overlap, rate))
        return Scores.join(parts)

    def digests(self, lists: FriendLists) -> Floats:
        """Compute all that scoring without references needs of each list, for any model of the same feature set."""
        lists = self._usable(lists)
        features = compute_features(lists, self.card.feature_set)
        return np.column_stack([features, *(getattr(lists, name) for name in AFTER_THE_FEATURES)])

    def score_digests(self, digests: Floats, *, base_rate: float | None = None) -> Scores:
        return self._score(digests, None, checked_base_rate(self.card, base_rate))

    def score_dataset(
        self, dataset: Dataset, *, references: References | None = None, base_rate: float | None = None
    ) -> Scores:
        return self.score(dataset.lists, references=references, base_rate=base_rate)

    def contributions(self, account: Dataset) -> dict[str, float]:
        """Split among its traits how far its log-odds are from those of a list with every feature's median."""
        traits, trait_of_feature = np.unique(
            [trait_of(name) for name in self.card.features], return_inverse=True
        )
        pushes = self.ensemble.shapley_values(self.features(account.lists)[0], trait_of_feature)
        return dict(zip(traits.tolist(), pushes.tolist(), strict=True))

    @property
    def inputs(self) -> list[str]:
        return friend_inputs(self.depth)

    @property
    def _parts(self) -> list[Any]:
        return [self.ensemble, self.kinds]  # the age-free model has a file of its own

    @cached_property
    def _columns(self) -> list[int]:
        return columns_of(self.card.features, self.card.feature_set)

    def _usable(self, lists: FriendLists) -> FriendLists:
        return lists.keep_friends(~lists.hidden) if self.card.feature_set == "rebuilt" else lists

    def _score(self, digests: Floats, overlap: Overlap | None, base_rate: float) -> Scores:
        card, features, lengths = self.card, digests[:, self._columns], digests[:, -1].astype(np.int64)
        effective = digests[:, -2]
        log_odds, credit = self.ensemble.explain(features)
        shift = np.zeros(len(digests))
        bots = humans = np.zeros(len(digests), dtype=np.int64)
        if overlap:
            shared = overlap.evidence(log_odds)
            shift, bots, humans = shared.shift(card.reference_weights), shared.bots, shared.humans
        lacking = self._lacking(features, effective)
        probability, without_labels = (
            probabilities(card, each, lengths * (lacking == ""), base_rate)
            for each in (log_odds + shift, log_odds)
        )
        verdict = verdicts(card, log_odds + shift, probability, effective)
        scored = ~np.isnan(probability)
        kind = np.where(scored, self._kinds(features), "")

        explainer = Explainer(card, features, credit, lengths)
        against = np.where(shift > 0, verdict == LIKELY_HUMAN, verdict == LIKELY_BOT)
        mention = (np.abs(shift) >= NOTABLE_SHIFT) & ~against
        too_few = effective < card.fewest_for_verdict
        reasons = []
        for account, (its_verdict, its_kind) in enumerate(zip(verdict, kind, strict=True)):
            notes = []
            if too_few[account] and lengths[account] >= card.fewest_for_verdict:
                notes.append(sentence("too_many_masked"))
            if mention[account]:
                notes.append(shared_friends_note(bots.item(account), humans.item(account), shift[account]))
            if its_verdict == LIKELY_BOT and its_kind not in ("", "human"):
                notes.append(sentence(f"like_{its_kind}"))
            unknown = lacking[account] and [sentence("no_counter", things=str(lacking[account]))]
            reasons.append(encode(*(unknown or explainer.reason(account, its_verdict, notes))))
        unusual = scored & unusual_accounts(card, self.ensemble.ranks, features, effective)
        coded, ceiling = np.array(reasons, dtype=object), self._ceiling(digests)
        return Scores(probability, verdict, coded, unusual, kind, too_few, without_labels, ceiling)

    def _ceiling(self, digests: Floats) -> Floats:
        if not (model := self.age_free):
            return np.full(len(digests), np.inf)
        evidence = model.ensemble.explain(digests[:, model._columns])[0] - logit(model.base_rate)
        return np.asarray(AGE_FREE_WEIGHT * evidence + MOST_FROM_AGES)

    def _lacking(self, features: Floats, lengths: Floats) -> Texts:
        """Name for each account a counter that the model reads and its list does not have, or ""."""
        counters = counters_at(self.depth)
        medians = features[:, [self.card.features.index(f"{counter}_q50") for counter in counters]]
        unknown = np.isnan(medians) & (lengths >= FRIENDS_TO_EXPECT_A_COUNTER)[:, None]
        return np.where(unknown.any(axis=1), np.take(counters, unknown.argmax(axis=1)), "").astype(object)

    def _kinds(self, features: Floats) -> Texts:
        if not self.kinds:
            return np.full(len(features), "", dtype=object)
        columns = self.ensemble.tree_columns(features)
        votes = [trees.predict(columns) for trees in self.kinds.values()]
        return np.asarray(np.array(list(self.kinds), dtype=object)[np.argmax(votes, axis=0)])


def load_model(name_or_path: str | Path | None = None, depth: str = "quick") -> Trained:
    """Open a shipped model by name ("forest", the default; "boosted"; "rebuilt"), or a model file."""
    find_depth(depth)
    wanted = name_or_path or "forest"
    path = Path(wanted)
    if wanted in SHIPPED_NAMES:
        find_detector(str(wanted), depth)
        path = SHIPPED / f"{wanted}-{depth}.model"
    if not path.exists():
        raise ScorerError(
            _("There is no model {model}. Give forest, boosted or the path of a model file.", model=wanted)
        )
    card = read_card(path)
    if card.depth != depth:
        raise ScorerError(
            _(
                "{file} was trained for depth {own}, not {depth}. Use --depth {own} or another model.",
                file=path,
                own=card.depth,
                depth=depth,
            )
        )
    if card.feature_set == STACKED:
        # It needs scikit-learn and Polars, which a forest does not.
        from friendprint.scorer.research.stack.model import read_stack

        return read_stack(path, card)
    if card.feature_set not in FEATURE_SETS or not set(card.features) <= set(feature_names(card.feature_set)):
        raise ScorerError(
            _("{file} was trained on other features than this version computes. Train it again.", file=path)
        )
    with opened_parts(path) as (ensemble, kinds):
        columns = len(card.features) + ensemble.blends.shape[1]
        if not all(trees.is_sound(columns) for trees in (ensemble.trees, *kinds.values())):
            raise ValueError("its trees are broken")
        ensemble.explain(np.zeros((1, len(card.features))))  # arrays that do not fit each other fail here
    return _with_age_free(Model(card, ensemble, kinds))


def age_free_file(feature_set: str) -> Path:
    return SHIPPED / f"age-free-{feature_set}.model"


def _with_age_free(model: Model) -> Model:
    """Add the shipped age-free model, if it learned from the same accounts."""
    age_free = _shipped_age_free(model.card.feature_set)
    keys = "source", "bots", "humans"
    same = age_free and all(age_free.card.training[key] == model.card.training.get(key) for key in keys)
    return replace(model, age_free=age_free) if same else model


@cache
def _shipped_age_free(feature_set: str) -> Model | None:
    if not (path := age_free_file(feature_set)).exists():
        return None
    with opened_parts(path) as parts:
        return Model(read_card(path), *parts)
