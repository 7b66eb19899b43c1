"""Works out the parts of a batch's summary: the counts of its rows, and the figures of its report."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from friendprint import words
from friendprint.app.evidence.comparisons import shares_of, shown_lists
from friendprint.app.evidence.contributions import Traits, model_of_batch
from friendprint.app.results.tally import tally_of_groups
from friendprint.app.scoring.stored_inputs import stored_dataset
from friendprint.scorer.audience.judgement import audience_model_for
from friendprint.scorer.audience.model import load_audience_model, shipped_figures
from friendprint.scorer.friend_lists import FriendLists
from friendprint.scorer.models.references import find_groups
from friendprint.scorer.models.trained import Trained, coded_novelty_warning
from friendprint.store.batches import batches, records
from friendprint.store.batches.batches import Batch
from friendprint.store.batches.summary import FriendFigures, ModelFacts
from friendprint.store.db.database import Connection, Database
from friendprint.store.db.tables import BatchState
from friendprint.store.scores import findings, results
from friendprint.store.scores.findings import SHOWABLE

# These bound the time and memory, whatever the size of the batch.
MOST_ACCOUNTS = 1_000
MOST_FRIENDS = 1_000_000
MOST_EXPLAINED = 10  # more than a report shows, since labels may clear some
RATES = ("roc_auc", "bots_called_bots", "bots_called_humans", "humans_called_bots", "humans_called_humans")


class Friends(NamedTuple):
    figures: FriendFigures
    sampled: list[int]
    members: list[list[int]]  # of each group


def recount(database: Database, batch_id: int) -> None:
    """Count a batch again after some rows were forgotten. The answers stay as they were judged."""
    with database.read() as connection:
        # The plots of a small batch would still describe a forgotten account's friends.
        counts = counts_of(connection, batch_id) | {"friends": None}
    with database.write() as connection:
        batches.change_summary(connection, batch_id, counts)


def counts_of(connection: Connection, batch_id: int) -> dict[str, Any]:
    groups = results.groups(connection, batch_id)
    tally, scored = tally_of_groups(groups), [group for group in groups if group.bar is not None]
    by_lists = sum(group.entries for group in scored if group.evidence in SHOWABLE)
    warning = coded_novelty_warning(sum(group.entries for group in scored if group.unusual), by_lists)
    return {
        **vars(tally),
        "scored": tally.scored,
        "by_lists": by_lists,
        "rebuilt": sum(group.entries for group in scored if group.rebuilt),
        "warnings": [warning] if warning else [],
    }


def facts_of(model: Trained) -> ModelFacts:
    on_strangers = audience_model_for(model) is load_audience_model()
    figures = shipped_figures() if on_strangers else model.figures
    return ModelFacts(
        name=model.name,
        figures={name: figures[name] for name in RATES},
        on_strangers=on_strangers,
        training={name: model.card.training.get(name) for name in ("source", "credit", "bots", "humans")},
        typical=model.typical,
    )


def figures_of(
    database: Database, batch: Batch
) -> tuple[ModelFacts | None, FriendFigures, list[tuple[int, int]]]:
    """Read or work out a report's figures, with the (group, account) of each member of a group.

    A batch that has ended without them, or has lost them to `forget`, keeps them from now on.
    """
    facts, figures = batch.summary.model_facts, batch.summary.friends
    if not figures:
        model = model_of_batch(batch)
        friends = describe_friends(database, batch, model)
        facts, figures = facts or (facts_of(model) if model else None), friends.figures
        if (
            not batch.summary.verdicts
            or batch.state not in (BatchState.DONE, BatchState.CANCELLED)
            or batch.crawled
        ):
            return facts, figures, [(at, each) for at, group in enumerate(friends.members) for each in group]
        with database.write() as connection:
            batches.change_summary(connection, batch.id, {"model_facts": facts, "friends": figures})
            records.save_groups(connection, batch.id, friends.members)
    with database.read() as connection:
        return facts, figures, records.group_members(connection, batch.id)


def describe_friends(database: Database, batch: Batch, model: Trained | None) -> Friends:
    """Describe the friends of a batch's accounts and suspects, from the lists as they are stored now."""
    with database.read() as connection:
        sampled = findings.sample(connection, batch.id, most=MOST_ACCOUNTS)
        suspected = findings.suspects(connection, batch.id, most=MOST_ACCOUNTS + 1)
        traits = list(_top_traits(connection, batch, model)) if model else []
    sample = _lists(database, batch, sampled)
    shares, described = shares_of(sample), sample.account_ids.tolist()
    del sample  # so that it is not in memory beside the suspects' lists
    suspects = _lists(database, batch, suspected[:MOST_ACCOUNTS])
    groups = find_groups(suspects)
    figures = FriendFigures(
        shares=shares,
        accounts=len(described),
        suspects=len(suspects),
        more_suspects=len(suspected) > len(suspects),
        groups=[(group.shared_by_a_pair, group.shared_part) for group in groups],
        traits=traits,
    )
    return Friends(figures, described, [group.account_ids for group in groups])


def _top_traits(
    connection: Connection, batch: Batch, model: Trained
) -> Iterator[tuple[int, dict[str, float], float | None]]:
    for entry in results.top_suspects(connection, batch.id, most=MOST_EXPLAINED):
        if entry.account_id and entry.model == model.name:
            lists = shown_lists(connection, batch, {entry.account_id: entry.evidence}, depth=batch.depth)
            if lists.lengths.tolist() == [entry.friends]:
                with words.language("en"):  # they are translated when they are shown
                    traits = Traits.of(model, stored_dataset(connection, lists))
                yield entry.position, traits.pushes, traits.before_holding


def _lists(database: Database, batch: Batch, accounts: Sequence[findings.Listed]) -> FriendLists:
    friends_before = accumulate((each.friends for each in accounts), initial=0)
    scored_by = {
        each.account_id: each.evidence
        for each, before in zip(accounts, friends_before, strict=False)
        if before < MOST_FRIENDS
    }
    with database.read() as connection:
        return shown_lists(connection, batch, scored_by, depth="quick")
