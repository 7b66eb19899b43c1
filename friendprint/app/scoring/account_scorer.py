"""Scores stored accounts with one model, one base rate and the user's labels."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from friendprint.app.scoring.models import model_for, model_source, rebuilt_model
from friendprint.app.scoring.stored_inputs import (
    STATES_WITHOUT_A_LIST,
    read_lists,
    stored_dataset,
    without_lists,
)
from friendprint.scorer.audience import AudienceModel, judge_audience
from friendprint.scorer.audience.judgement import audience_model_for, on_their_own, results_of
from friendprint.scorer.features import feature_names
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.id_scale import IdScale
from friendprint.scorer.models.list_model import AFTER_THE_FEATURES, Model
from friendprint.scorer.models.references import References
from friendprint.scorer.models.trained import UNSCORED, Scores, Trained
from friendprint.scorer.reasons import encode, sentence, wrapped
from friendprint.store.accounts import friend_data, profiles
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Evidence
from friendprint.store.scores import labels
from friendprint.store.scores.results import Score

REBUILDABLE = (Evidence.CLOSED, Evidence.NO_FRIENDS, Evidence.MASKED)


@dataclass
class ScoredAccounts:
    scores: list[Score] = field(default_factory=list)
    # Accounts whose data has changed or gone since the crawl.
    incomplete: list[int] = field(default_factory=list)
    digests: dict[int, bytes] = field(default_factory=dict)  # worth keeping for the next model


@dataclass(frozen=True)
class AccountScorer:
    model: Trained
    model_source: str | None
    base_rate: float
    references: References | None
    labels_version: str
    depth: str  # at one that reads no friends, `model` scores nobody

    @cached_property
    def audience_model(self) -> AudienceModel:
        return audience_model_for(self.model)

    @cached_property
    def model_names(self) -> list[str]:
        """The names that its scores can bear."""
        return [self.model.name, rebuilt_model().name, self.audience_model.name]

    @property
    def version(self) -> str:
        """A text that changes whenever the same data could get another score."""
        return f"{' '.join(self.model_names)} {self.base_rate} {self.labels_version}"

    def score(
        self,
        connection: Connection,
        findings: Sequence[Finding],
        *,
        scale: IdScale,
        batch_id: int | None = None,
    ) -> ScoredAccounts:
        scored = ScoredAccounts()
        sources = {
            Evidence.OWN_LIST: friend_data.own_lists(),
            Evidence.SUPPLIED_LIST: friend_data.supplied_lists(batch_id or 0),
        }
        for kind, source in sources.items():
            found = {each.account_id: each for each in findings if each.evidence == kind}
            for ids in friend_data.in_parts(connection, source, list(found)) if found else ():
                lists, complete = read_lists(connection, source, ids, depth=self.model.depth, scale=scale)
                complete &= lists.lengths > 0
                scored.incomplete += lists.account_ids[~complete].tolist()
                whole = [found[each] for each in lists.account_ids[complete].tolist()]
                lists = lists if complete.all() else lists.take(complete)
                scored.scores += self._by_lists(connection, whole, lists, scored.digests)
        by_posts = self._by_posts_alone(connection, findings, scale) if self.model.reads_posts else {}
        scored.scores += by_posts.values()
        listless = [each for each in findings if each.evidence in STATES_WITHOUT_A_LIST]
        if listless := [each for each in listless if each.account_id not in by_posts]:
            scored.scores += self._without_lists(connection, listless, scale)
        scored.scores += [
            self._unscored(each)
            for each in findings
            if each.evidence not in (*sources, *STATES_WITHOUT_A_LIST)
        ]
        return scored

    @property
    def digest_kind(self) -> str | None:
        """Names the digests that this scorer can score from. None if it needs the lists themselves."""
        if not isinstance(self.model, Model) or self.references:
            return None
        feature_set = self.model.card.feature_set
        names = " ".join([feature_set, *feature_names(feature_set), *AFTER_THE_FEATURES])
        return hashlib.sha256(names.encode()).hexdigest()[:12]

    def score_digests(self, findings: Sequence[Finding], stored: Sequence[bytes]) -> list[Score]:
        assert isinstance(self.model, Model)  # no other has a digest_kind
        digests = np.frombuffer(b"".join(stored)).reshape(len(stored), -1)
        scores = self.model.score_digests(digests, base_rate=self.base_rate)
        return list(self._rows(findings, scores, digests[:, -1].astype(int).tolist()))

    def _by_posts_alone(
        self, connection: Connection, findings: Sequence[Finding], scale: IdScale
    ) -> dict[int, Score]:
        """Score by their walls the accounts that show no friends."""
        friendless = [each for each in findings if each.evidence == Evidence.NO_FRIENDS]
        walls = profiles.walls_of(connection, [each.account_id for each in friendless])
        writers = [each for each in friendless if walls.get(each.account_id)]
        ids = [each.account_id for each in writers]
        lists, _ = read_lists(connection, friend_data.own_lists(), ids, depth=self.model.depth, scale=scale)
        return {score.account_id: score for score in self._by_lists(connection, writers, lists, {})}

    def _by_lists(
        self, connection: Connection, findings: Sequence[Finding], lists: FriendLists, keep: dict[int, bytes]
    ) -> Iterator[Score]:
        if isinstance(self.model, Model) and self.digest_kind:
            digests = self.model.digests(lists)
            keep.update(zip(lists.account_ids.tolist(), (row.tobytes() for row in digests), strict=True))
            scores = self.model.score_digests(digests, base_rate=self.base_rate)
        else:
            dataset = stored_dataset(connection, lists)
            scores = self.model.score_dataset(dataset, references=self.references, base_rate=self.base_rate)
        for at, finding in enumerate(findings):
            if finding.evidence == Evidence.SUPPLIED_LIST:
                scores.coded_reason[at] = wrapped("supplied", scores.coded_reason[at])
        return self._rows(findings, scores, lists.lengths.tolist())

    def _without_lists(
        self, connection: Connection, findings: Sequence[Finding], scale: IdScale
    ) -> Iterator[Score]:
        members, reasons = without_lists(connection, findings, scale)
        judgement = judge_audience(members, self.base_rate, self.audience_model, together=False)
        _, by_namers, by_profile = self.model_names
        rows = zip(findings, results_of(judgement, reasons), judgement.rests_on.tolist(), strict=True)
        for finding, result, rests_on in rows:
            assert result  # they all exist
            # The length of a rebuilt list is not the account's number of friends.
            friends, rebuilt = 0 if finding.evidence == Evidence.NO_FRIENDS else None, rests_on != "profile"
            model = by_namers if rebuilt else by_profile
            yield Score(
                *finding, result.verdict, result.probability, result.reason, friends, rebuilt, False, model
            )

    def _unscored(self, finding: Finding) -> Score:
        reason = encode(sentence(finding.evidence.name.lower()))
        model = self.model.name if self.model.depth == self.depth else self.model_names[-1]
        return Score(*finding, UNSCORED, None, reason, None, False, False, model)

    def _rows(self, findings: Sequence[Finding], scores: Scores, friends: Sequence[int]) -> Iterator[Score]:
        scores = on_their_own(scores, self.audience_model, self.base_rate)
        columns = (
            scores.verdict,
            scores.probability,
            scores.coded_reason,
            scores.unusual,
            scores.without_labels,
        )
        rows = zip(*(column.tolist() for column in columns), strict=True)
        for finding, length, (verdict, probability, reason, unusual, unlabelled) in zip(
            findings, friends, rows, strict=True
        ):
            known = None if math.isnan(probability) else probability
            moved_from = None if known in (None, unlabelled) else unlabelled
            yield Score(*finding, verdict, known, reason, length, False, unusual, self.model.name, moved_from)


class ScorerCache:
    """Keeps models and labelled lists loaded from one job to the next."""

    def __init__(self, model: str | None, base_rate: float | None) -> None:
        self._model, self._base_rate = model, base_rate
        self._labels_version = ""
        self._references: References | None = None

    def get(
        self, connection: Connection, depth: str, model: str | None = None, base_rate: float | None = None
    ) -> AccountScorer:
        """Return a scorer with the current labels. `model` and `base_rate` override the defaults."""
        version = labels.version(connection)
        if version != self._labels_version:
            self._references, self._labels_version = _read_references(connection), version
        source = model_source(model or self._model, depth)
        loaded = model_for(source, depth)
        return AccountScorer(
            loaded, source, base_rate or self._base_rate or loaded.base_rate, self._references, version, depth
        )


def _read_references(connection: Connection) -> References | None:
    known = labels.every(connection)
    if not known:
        return None
    # References need the friends' ids alone, so the scale of their ages does not matter.
    ids = [label.account_id for label in known]
    lists, _ = read_lists(connection, friend_data.own_lists(), ids, depth="quick")
    return References(lists, [label.is_bot for label in known])
