"""Reads what is stored about one account, for `explain` and for the account's page. It calls no VK."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from friendprint.app.evidence.comparisons import Comparison, compare, shares_of, shown_lists
from friendprint.app.evidence.contributions import Contribution, Traits, contributions, model_of_batch
from friendprint.app.results.rows import name_of, row_of
from friendprint.app.results.status import get_batch
from friendprint.app.scoring.stored_inputs import read_lists, stored_dataset
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed
from friendprint.errors import UserError
from friendprint.files.exports.formats import iso_time
from friendprint.files.result_row import ResultRow
from friendprint.store.accounts.friend_data import own_lists
from friendprint.store.batches import batches
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Evidence
from friendprint.store.scores import browsing, findings, scores
from friendprint.store.scores.results import PROFILE_MODELS
from friendprint.words import N_, N_forms, _, plural

MOST_RESULTS = 20
MOST_SCORES = 100

REBUILT = N_("Its list was rebuilt from open lists that name it. Such a list is never shown, even as plots.")
LIST_CHANGED = N_(
    "The list that was scored has since been replaced or removed. Scan the account again to see it."
)
MODEL_GONE = N_("The model behind this score is no longer at hand, nor are its traits and typical accounts.")
SCORED_BY = {
    "own list": N_forms(
        "Scored from its own list of {n:,} friend by {model}.",
        "Scored from its own list of {n:,} friends by {model}.",
    ),
    "supplied list": N_forms(
        "Scored from its supplied list of {n:,} friend by {model}.",
        "Scored from its supplied list of {n:,} friends by {model}.",
    ),
}


class NotScanned(UserError):
    """No batch has that account."""


@dataclass(frozen=True)
class PastScore:
    scored_at: datetime
    depth: str
    model: str
    verdict: str
    probability: float | None


@dataclass(frozen=True)
class BatchResult:
    batch: int
    result: ResultRow


@dataclass(frozen=True, kw_only=True)
class AccountEvidence:
    batch: int
    result: ResultRow
    name: str | None  # the screen name by which some batch was given it
    scored_by: str | None  # own list, supplied list, rebuilt list or profile
    contributions: list[Contribution] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    note: str | None = None  # why some of the evidence is missing
    history: list[BatchResult]  # its other results, the latest first
    score_history: list[PastScore]  # each change of its current score, the latest first

    @property
    def how_scored(self) -> str:
        row = self.result
        if self.scored_by in SCORED_BY and row.friends:
            return plural(*SCORED_BY[self.scored_by], row.friends, model=row.model)
        if self.scored_by == "rebuilt list":
            return _("Scored from its rebuilt list by {model}.", model=row.model)
        if self.scored_by == "profile":
            return _("Scored from its own id and profile by {model}.", model=row.model)
        return _("Scored by {model}.", model=row.model) if self.scored_by else ""


def find_account(connection: Connection, text: str) -> int:
    seed = parse_seed(text)
    if isinstance(seed, AccountId):
        return seed.id
    if not isinstance(seed, ScreenName):
        raise UserError(
            _("{text!r} is not an account. Give an id, a link to a profile or a screen name.", text=text)
        )
    # Profiles are stored without names, so a name is known only where a user gave it.
    for given, account_id in browsing.seeds_containing(connection, seed.name):
        if parse_seed(given) == seed:
            return account_id
    raise NotScanned(
        _("No account was scanned as {name}. Give its id, or run `friendprint scan {name}`.", name=seed)
    )


def read_evidence(connection: Connection, account_id: int, *, batch: int | None = None) -> AccountEvidence:
    """Read the evidence for an account's result in `batch` if it has one there, and otherwise for its latest."""
    found = findings.results_of(connection, account_id, most=MOST_RESULTS)
    if not found:
        raise NotScanned(
            _("Account {account} has not been scanned. Run `friendprint scan {account}`.", account=account_id)
        )
    if batch and batches.get(connection, batch):  # which may be older than all of those
        asked = findings.results_of(connection, account_id, most=1, batch_id=batch)
        found = asked + [each for each in found if each.batch_id != batch]
    latest, *history = (
        BatchResult(each.batch_id, row_of(each.entry, get_batch(connection, each.batch_id))) for each in found
    )
    bare = AccountEvidence(
        batch=latest.batch,
        result=latest.result,
        name=next(filter(None, (name_of(each.entry) for each in found)), None),
        scored_by=None,
        history=history,
        score_history=_score_history(connection, account_id),
    )
    if latest.result.probability is None:
        return bare
    traits, scored_in = None, get_batch(connection, latest.batch)
    if found[0].rebuilt:
        evidence = replace(bare, scored_by="rebuilt list", note=_(REBUILT))
    elif latest.result.model.startswith(PROFILE_MODELS):
        evidence = replace(bare, scored_by="profile")
    else:
        bare = replace(bare, scored_by=found[0].entry.evidence)
        evidence, traits = _with_friends(connection, scored_in, account_id, bare)
    return replace(evidence, contributions=contributions(found[0], scored_in, traits))


def as_object(evidence: AccountEvidence) -> dict[str, Any]:
    return _row(evidence.batch, evidence.result) | {
        "name": evidence.name,
        "scored_by": evidence.scored_by,
        "note": evidence.note,
        "contributions": evidence.contributions,
        "comparisons": {
            each.key: {"bars": each.scale.labels, "account": each.shares}
            | {reference.key: reference.shares for reference in each.references}
            for each in evidence.comparisons
        },
        "history": [_row(each.batch, each.result) for each in evidence.history],
        "score_history": [
            vars(each) | {"scored_at": iso_time(each.scored_at)} for each in evidence.score_history
        ],
    }


def _row(batch: int, row: ResultRow) -> dict[str, Any]:
    return row._asdict() | {"crawled_at": row.crawled_at and iso_time(row.crawled_at), "batch": batch}


def _score_history(connection: Connection, account_id: int) -> list[PastScore]:
    return [
        PastScore(
            datetime.fromtimestamp(past.scored_at, UTC),
            past.depth,
            past.model,
            past.verdict,
            past.probability,
        )
        for past in reversed(scores.history(connection, account_id)[-MOST_SCORES:])
    ]


def _with_friends(
    connection: Connection, batch: Batch, account_id: int, bare: AccountEvidence
) -> tuple[AccountEvidence, Traits | None]:
    lists = shown_lists(connection, batch, {account_id: bare.scored_by}, depth=batch.depth)
    if bare.scored_by == Evidence.NO_FRIENDS:  # scored by its posts alone
        lists = read_lists(connection, own_lists(), [account_id], depth=batch.depth)[0]
    if lists.lengths.tolist() != [bare.result.friends]:
        return replace(bare, note=_(LIST_CHANGED)), None
    model, shares = model_of_batch(batch), shares_of(lists)
    if model is None or model.name != bare.result.model:
        return replace(bare, comparisons=compare(shares, {}), note=_(MODEL_GONE)), None
    traits = Traits.of(model, stored_dataset(connection, lists))
    return replace(bare, comparisons=compare(shares, model.typical)), traits
