"""Sums up what changed between two batches, in figures and in sentences."""

from collections import defaultdict
from dataclasses import dataclass

from friendprint.app.results.diff_changes import Run, common_runs, pairs
from friendprint.app.results.record import record_of
from friendprint.errors import UserError
from friendprint.scorer.shares import Measured, chance_deviation
from friendprint.store.batches import audiences
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection, Database
from friendprint.store.scores.results import Entry
from friendprint.words import N_, N_forms, _, plural

DEVIATIONS = 1.96  # for 95%
CHANGES = {
    "came": N_("Came"),
    "left": N_("Left"),
    "banned": N_("Banned"),
    "deleted": N_("Deleted"),
    "changed_verdict": N_("Changed verdict"),
}


@dataclass(frozen=True, kw_only=True)
class Side:
    size: int
    accounts: int  # that the batch has of it
    whole: bool  # false for a sample, and where VK listed only a part
    bot_share: float | None


@dataclass(frozen=True, kw_only=True)
class AudienceDiff:
    audience: str  # empty for the accounts that were given one by one
    before: Side
    after: Side
    in_both: int
    # Account ids. Only a whole run shows that an account is absent, so beside a sample these two are null.
    came: list[int] | None
    left: list[int] | None
    banned: list[int]
    deleted: list[int]
    changed_verdict: list[int]
    share_change: float | None
    chance: float | None  # how far the share moves by chance, 95 times in 100
    moved: bool | None  # by more than that; null if a share is missing, or the models or depths differ

    @property
    def changes(self) -> dict[str, list[int] | None]:
        """The accounts under the name of each change."""
        return {_(name): getattr(self, change) for change, name in CHANGES.items()}

    @property
    def share_sentence(self) -> str:
        if self.share_change is None:
            return _("There are too few accounts to compare the shares of bots.")
        shares = {"old": self.before.bot_share, "new": self.after.bot_share}
        if self.chance is None:
            return _(
                "The share of bots was {old:.1%} and is {new:.1%}. The two were found in different ways, "
                "so that does not show whether it moved.",
                **shares,
            )
        sentence = (
            _(
                "The share of bots moved from {old:.1%} to {new:.1%}, by more than chance ({chance:.1f} points)."
            )
            if self.moved
            else _(
                "The share of bots was {old:.1%} and is {new:.1%}, which is within chance ({chance:.1f} points)."
            )
        )
        return sentence.format(**shares, chance=100 * self.chance)

    @property
    def coverage_sentences(self) -> list[str]:
        sizes = _(
            "Its size was {old:,} and is {new:,}. Accounts in both runs: {both:,}.",
            old=self.before.size,
            new=self.after.size,
            both=self.in_both,
        )
        cannot_show_who_came = N_forms(
            "The first run has only {n:,} account, so it cannot show who came, and the other counts are of that one.",
            "The first run has only {n:,} accounts, so it cannot show who came, and the other counts are among those.",
        )
        cannot_show_who_left = N_forms(
            "The second run has only {n:,} account, so it cannot show who left, and the other counts are of that one.",
            "The second run has only {n:,} accounts, so it cannot show who left, and the other counts are among those.",
        )
        return [
            sizes,
            *_in_part(self.before, *cannot_show_who_came),
            *_in_part(self.after, *cannot_show_who_left),
        ]


@dataclass(frozen=True, kw_only=True)
class Diff:
    before: int
    after: int
    audiences: list[AudienceDiff]
    warnings: list[str]


def read_diff(database: Database, before_id: int, after_id: int) -> Diff:
    with database.read() as connection:
        runs = common_runs(connection, before_id, after_id)
        before, after = (run.batch for run in runs[0])
        warnings = _differences(connection, before, after) + _not_compared(connection, runs)
    alike = before.depth == after.depth and before.summary.model == after.summary.model
    compared = [_compare(database, *each, alike=alike) for each in runs]
    if not any(
        each.audience or each.in_both or not (each.before.whole and each.after.whole) for each in compared
    ):
        raise UserError(
            _(
                "Batches {before} and {after} have no account in common. "
                "Only two runs on one audience can be compared.",
                before=before_id,
                after=after_id,
            )
        )
    return Diff(before=before_id, after=after_id, audiences=compared, warnings=warnings)


def _compare(database: Database, before: Run, after: Run, *, alike: bool) -> AudienceDiff:
    changed: dict[str, list[int]] = defaultdict(list)
    in_both = scored_before = scored_after = scored_twice = 0
    for pair in pairs(database, before, after):
        if pair.change:
            changed[pair.change].append(pair.account_id)
        in_both += bool(pair.before and pair.after)
        scored_before += _is_scored(pair.before)
        scored_after += _is_scored(pair.after)
        scored_twice += _is_scored(pair.before) and _is_scored(pair.after)

    old, new = _side(before), _side(after)
    change = chance = None
    if old.bot_share is not None and new.bot_share is not None:
        change = round(new.bot_share - old.bot_share, 4)
        if alike and scored_before and scored_after:
            shares = Measured(old.bot_share, scored_before), Measured(new.bot_share, scored_after)
            chance = round(DEVIATIONS * chance_deviation(*shares, in_both=scored_twice), 4)
    return AudienceDiff(
        audience=before.audience.name,
        before=old,
        after=new,
        in_both=in_both,
        came=changed["came"] if old.whole else None,
        left=changed["left"] if new.whole else None,
        banned=changed["banned"],
        deleted=changed["deleted"],
        changed_verdict=changed["changed_verdict"],
        share_change=change,
        chance=chance,
        moved=None if change is None or chance is None else abs(change) > chance,
    )


def _is_scored(entry: Entry | None) -> bool:
    return entry is not None and entry.probability is not None


def _side(run: Run) -> Side:
    return Side(size=run.audience.size, accounts=run.accounts, whole=run.whole, bot_share=run.bot_share)


def _differences(connection: Connection, before: Batch, after: Batch) -> list[str]:
    """Warn of whatever besides the accounts can have changed the results."""
    found = []
    if before.depth != after.depth:
        found.append(_("The depths differ: {old}, then {new}.", old=before.depth, new=after.depth))
    old, new = record_of(connection, before), record_of(connection, after)
    if old and new:
        if old.model != new.model:
            found.append(_("The models differ: {old}, then {new}.", old=old.model, new=new.model))
        if old.base_rate != new.base_rate:
            found.append(
                _("The base rates differ: {old:.1%}, then {new:.1%}.", old=old.base_rate, new=new.base_rate)
            )
        if (old.labelled_bots, old.labelled_humans) != (new.labelled_bots, new.labelled_humans):
            found.append(_("The batches were scored with different labels."))
    if found:
        found.append(_("So a verdict can change though its account has not."))
    if before.created_at > after.created_at:
        found.append(
            _(
                "Batch {before} is newer than batch {after}, so this looks back in time.",
                before=before.id,
                after=after.id,
            )
        )
    return found


def _not_compared(connection: Connection, runs: list[tuple[Run, Run]]) -> list[str]:
    common = {run.audience.name for run, _other in runs}
    every = (each for run in runs[0] for each in audiences.of_batch(connection, run.batch.id))
    others = dict.fromkeys(each.name or _("listed accounts") for each in every if each.name not in common)
    if not others:
        return []
    return [_("Not compared, since only one batch has them: {audiences}.", audiences=", ".join(others))]


def _in_part(side: Side, one: str, many: str) -> list[str]:
    if not side.whole:
        return [plural(one, many, side.accounts)]
    if not (unlisted := max(0, side.size - side.accounts)):
        return []
    return [
        plural(
            "One run lacks {n:,} account that VK counted, which may only seem to have come or left.",
            "One run lacks {n:,} accounts that VK counted, which may only seem to have come or left.",
            unlisted,
        )
    ]
