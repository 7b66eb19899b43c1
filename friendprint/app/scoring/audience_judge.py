"""Judges each audience of a batch as a whole, once its accounts have their own scores."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from friendprint.app.scoring.account_scorer import AccountScorer
from friendprint.app.scoring.stored_inputs import (
    STATES_WITHOUT_A_LIST,
    scale_of,
    with_friends,
    with_lists,
    without_lists,
)
from friendprint.crawler.audiences import Audience as Kind
from friendprint.crawler.budget.call_limit import is_mostly_read
from friendprint.crawler.seeds import parse_seed
from friendprint.scorer.audience import Judgement, Members
from friendprint.scorer.audience.judgement import judge_labelled, results_of
from friendprint.scorer.shares import share_figures
from friendprint.store.batches import audiences
from friendprint.store.batches.audiences import Audience
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import AudienceFigures
from friendprint.store.batches.work import Finding
from friendprint.store.db.database import Database
from friendprint.store.db.tables import Evidence
from friendprint.store.scores import results
from friendprint.store.scores.results import OwnScore

# A larger audience is judged in random parts of this size, which bounds the memory.
MOST_TOGETHER = 100_000
MOST_FOR_A_FIRST_LOOK = 500
ROWS_A_WRITE = 8_000


class AudienceJudge:
    def __init__(self, database: Database, batch: Batch, scorer: AccountScorer) -> None:
        self._database, self._batch, self._scorer = database, batch, scorer
        self._written: set[int] = set()

    def first_look(self) -> list[AudienceFigures]:
        """Estimate each audience's figures from a fair sample of the accounts that are done. Change no row."""
        figures = []
        for audience in self._audiences():
            with self._database.read() as connection:
                scores = results.own_scores(
                    connection, self._batch.id, audience.number, most=MOST_FOR_A_FIRST_LOOK
                )
            found = Counter(each.evidence for each in scores)
            figures.append(self._figures(audience, found, self._judge(audience, scores)[2]))
        return figures

    def judge(self) -> list[AudienceFigures]:
        """Judge every audience and save its rows. An account counts in each, and its row is that of the largest."""
        figures = {}
        largest_first = sorted(self._audiences(), key=lambda each: -each.size)
        for audience in largest_first:
            found: Counter[str] = Counter()
            for scores in self._parts(audience):
                found.update(each.evidence for each in scores)
                judgement = self._judge_and_save(audience, scores)
                if audience is not largest_first[-1]:
                    self._written.update(each.account_id for each in scores)
                scores.clear()  # before the next part is read
            figures[audience.number] = self._figures(audience, found, judgement)  # any part is fair
        return [figures[number] for number in sorted(figures)]

    def _audiences(self) -> list[Audience]:
        with self._database.read() as connection:
            return audiences.of_batch(connection, self._batch.id)

    def _parts(self, audience: Audience) -> Iterator[list[OwnScore]]:
        with self._database.read() as connection:
            count = max(1, results.count_finished(connection, self._batch.id, audience.number))
        size = math.ceil(count / math.ceil(count / MOST_TOGETHER))
        for skip in range(0, count, size):
            with self._database.read() as connection:
                scores = results.own_scores(connection, self._batch.id, audience.number, most=size, skip=skip)
            yield scores

    def _judge_and_save(self, audience: Audience, scores: Sequence[OwnScore]) -> Judgement:
        members, reasons, judgement = self._judge(audience, scores)
        judged = zip(members.ids.tolist(), results_of(judgement, reasons), strict=True)
        unsaved = ((each, *result) for each, result in judged if result and each not in self._written)
        while rows := list(islice(unsaved, ROWS_A_WRITE)):
            with self._database.write_in_parts() as connection:
                results.save_judged(connection, self._batch.id, rows)
        return judgement

    def _judge(self, audience: Audience, scores: Sequence[OwnScore]) -> tuple[Members, list[str], Judgement]:
        scorer, scale = self._scorer, scale_of(self._batch)
        listed = [each for each in scores if each.by_the_model]
        others = [each for each in scores if not each.by_the_model and each.evidence in STATES_WITHOUT_A_LIST]
        with self._database.read() as connection:
            findings = [Finding(each.account_id, Evidence(each.evidence), 0) for each in others]
            members, reasons = without_lists(connection, findings, scale)
        members = Members.join([members, with_lists(listed, scale, scorer.base_rate)])
        members = with_friends(self._database, self._batch.id, members, listed)
        reasons += [each.reason for each in listed]
        # The share is among the accounts that exist, so the audience counts only as many of those.
        size = max(len(members), round(audience.size * len(members) / max(1, len(scores))))
        members = replace(members, size=size)
        moved_from = {each.account_id: each.without_labels for each in listed}
        unlabelled = np.array([moved_from.get(each) for each in members.ids.tolist()], dtype=np.float64)
        return members, reasons, judge_labelled(members, unlabelled, scorer.base_rate, scorer.audience_model)

    def _figures(self, audience: Audience, found: Counter[str], judgement: Judgement) -> AudienceFigures:
        kind = parse_seed(audience.name)
        # Closed accounts never fail, so they would speak for those that did.
        is_fair = is_mostly_read(self._batch._replace(pending=0, unread=0))
        return AudienceFigures(
            audience=audience.name,
            input=audience.input,
            of=kind.counted_as(self._batch.options) if isinstance(kind, Kind) else "accounts",
            size=audience.size,
            accounts=found.total(),
            deleted=found[Evidence.DELETED] + found[Evidence.DEACTIVATED],
            banned=found[Evidence.BANNED],
            only_young=is_fair and judgement.only_young,
            **share_figures(judgement.share if is_fair else None),
        )
