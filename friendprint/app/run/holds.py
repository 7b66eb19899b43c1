"""What a held batch would cost, and the choices that its user has."""

from collections.abc import Mapping
from dataclasses import dataclass

from friendprint.crawler.budget import consent, forecast
from friendprint.crawler.budget.consent import Objection
from friendprint.crawler.seeds import ScreenName, parse_seed
from friendprint.crawler.vk.limits import Limits
from friendprint.scorer.shares import FEWEST_FOR_A_SHARE
from friendprint.store.batches import audiences
from friendprint.store.batches.audiences import ONE_BY_ONE
from friendprint.store.batches.batches import Batch
from friendprint.store.db.database import Connection
from friendprint.store.db.tables import Stage
from friendprint.words import N_, _, plural

# Suggests a sample by the precision that it buys. The model's own error soon outweighs that of sampling.

SIZES = (100, 200, 300, 500, 1_000, 2_000)
NEARLY_AS_NARROW = 1.1  # the interval's width, over that of the whole audience
EXAMPLE_SHARE = 0.2
MOST_NAMED = 5
WHY_HELD = {
    Objection.OVER_THE_MONTH: N_(
        "Going on would spend all of that, and the rest from the budgets of later months."
    ),
    Objection.EARLIER_MONTH: N_("It was started on an earlier month's budget."),
    Objection.OVER_ITS_ESTIMATE: N_("That is far more than its estimate."),
    None: N_("That fits now."),
}
LARGE_AUDIENCE = 10**7  # a sample of it costs the most to list, and is the least exact


def suggested_sample(most_that_fit: int) -> int:
    """The smallest sample that is nearly as precise as the whole audience and fits, or 0."""
    if most_that_fit < FEWEST_FOR_A_SHARE:
        return 0

    def width(size: int) -> float:
        low, high = _interval(size)
        return high - low

    narrow = NEARLY_AS_NARROW * width(LARGE_AUDIENCE)
    return min(most_that_fit, next((size for size in SIZES if width(size) <= narrow), SIZES[-1]))


def sample_advice(most_that_fit: int) -> str:
    if not (size := suggested_sample(most_that_fit)):
        return _("At this depth, no sample fits that is large enough to give a share.")
    low, high = _interval(size)
    advice = _(
        "A sample of {size:,} would fit, and would place a share of {share:.0%} between {low:.0%} and {high:.0%}.",
        size=size,
        share=EXAMPLE_SHARE,
        low=low,
        high=high,
    )
    return (
        " ".join([advice, _("A larger one adds little.")])
        if size == suggested_sample(LARGE_AUDIENCE)
        else advice
    )


def _interval(size: int) -> tuple[float, float]:
    from friendprint.scorer.audience import sample_interval  # the scorer is slow to import

    return sample_interval(size, LARGE_AUDIENCE, EXAMPLE_SHARE)


def audiences_among_accounts(connection: Connection, batch_id: int, *, only_names: bool = False) -> list[str]:
    """Name the communities and posts among the single accounts of a batch that is counted."""
    counted = {each.number: each for each in audiences.of_batch(connection, batch_id)}
    if not (single := counted.pop(ONE_BY_ONE, None)):
        return []
    named = (
        each for each in counted.values() if not only_names or isinstance(parse_seed(each.input), ScreenName)
    )
    return [
        plural(
            "{seed} is a community or a post, and adds {n:,} account to the {single:,} given one by one.",
            "{seed} is a community or a post, and adds {n:,} accounts to the {single:,} given one by one.",
            each.size,
            seed=each.input,
            single=single.size,
        )
        for each in sorted(named, key=lambda each: -each.size)[:MOST_NAMED]
    ]


@dataclass(frozen=True)
class Hold:
    calls: int  # that going on would take; the least, if the batch is not counted yet
    calls_left: int  # of this month's budget, after the batches under way
    can_sample: bool
    sample_size: int | None  # a suggestion
    explanation: str


def can_sample(connection: Connection, batch: Batch) -> bool:
    """Whether nothing is drawn or listed yet."""
    return batch.stage in (Stage.SIZING, Stage.DRAWING) and not audiences.has_members(connection, batch.id)


def hold_of(
    connection: Connection, batch: Batch, limits: Limits, own_tokens: Mapping[str, bool], now: float
) -> Hold:
    calls = batch.calls_needed or 0
    budget = consent.budget_of(connection, batch, calls, limits, own_tokens, now)
    objection, left = consent.objection_to(calls, budget._replace(any_month=False)), int(budget.left)
    sentences, sample = [_cost(batch, calls, left), _(WHY_HELD[objection])], None
    sentences += audiences_among_accounts(connection, batch.id)
    if not (may_sample := can_sample(connection, batch)):
        if objection is not Objection.OVER_THE_MONTH:
            sentences.append(_("Going on lets it finish, in a later month if need be."))
        sentences.append(_("If you cancel it, the accounts that are done stay, as a fair sample."))
    elif batch.stage != Stage.SIZING or not batch.unlisted:
        most = forecast.sample_that_fits(connection, batch, left)
        if (size := suggested_sample(most)) < forecast.accounts_to_crawl(connection, batch):
            sentences.append(sample_advice(most))
            sample = size or None
    return Hold(calls, left, may_sample, sample, " ".join(sentences))


def _cost(batch: Batch, calls: int, left: int) -> str:
    if batch.stage == Stage.SIZING and batch.unlisted:
        return plural(
            "It needs at least {n:,} call, and this month's budget has {left:,} left for it.",
            "It needs at least {n:,} calls, and this month's budget has {left:,} left for it.",
            calls,
            left=left,
        )
    return plural(
        "It needs about {n:,} call, and this month's budget has {left:,} left for it.",
        "It needs about {n:,} calls, and this month's budget has {left:,} left for it.",
        calls,
        left=left,
    )
