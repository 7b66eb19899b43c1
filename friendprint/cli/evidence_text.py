"""One account's evidence, for the terminal."""

from rich.table import Table
from rich.text import Text

from friendprint import words
from friendprint.app.evidence.account import AccountEvidence, PastScore
from friendprint.app.evidence.comparisons import Comparison
from friendprint.app.evidence.used_model import Contribution
from friendprint.cli.terminal import output, printable
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import PROFILE_URL, probability, utc

BAR_WIDTH = 12
COLOURS = {"humans": "blue", "bots": "red"}


def print_evidence(evidence: AccountEvidence, *, simulated: bool) -> None:
    row = evidence.result
    name = f"id{row.account_id} (simulated)" if simulated else f"{PROFILE_URL}{row.account_id}"
    output.print(f"{name}: {_verdict(row)}", style="bold")
    output.print(words.sentence(printable(row.reason)))
    if evidence.scored_by and row.friends:
        output.print(
            f"Scored from its {evidence.scored_by} of {words.count(row.friends, 'friend')} by {row.model}."
        )
    output.print(_origin(evidence.batch, row) + ".")
    if evidence.note:
        output.print(evidence.note)
    tables = [_contributions(evidence.contributions)] if evidence.contributions else []
    for table in [*tables, *map(_comparison, evidence.comparisons)]:
        output.print("", table, sep="", soft_wrap=False)
    if evidence.score_history:
        scores = (
            f"  {utc(past.scored_at)}, depth {past.depth}, {past.model}: {_verdict(past)}"
            for past in evidence.score_history
        )
        output.print("\nScore history", *scores, sep="\n")
    if evidence.history:
        lines = (
            f"  {_origin(each.batch, each.result)}: {_verdict(each.result)}" for each in evidence.history
        )
        output.print("\nOther results", *lines, sep="\n")
    if row.probability is not None:
        output.print("\nA score is evidence for a person to review, not grounds for a ban.")


def _verdict(row: ResultRow | PastScore) -> str:
    return (
        row.verdict
        if row.probability is None
        else f"{row.verdict}, probability {probability(row.probability)}"
    )


def _origin(batch: int, row: ResultRow) -> str:
    crawled = f", crawled {row.crawled_at:%Y-%m-%d}" if row.crawled_at else ""
    return f"Batch {batch}, depth {row.depth}{crawled}"


def _contributions(contributions: list[Contribution]) -> Table:
    table = Table("What moved the score", "log-odds", box=None, pad_edge=False)
    table.add_column("toward human", justify="right")
    table.add_column("toward bot")
    strongest = max(1.0, abs(contributions[0].log_odds))
    for each in contributions:
        push = each.log_odds / strongest
        bars = Text(_bar(-push), COLOURS["humans"]), Text(_bar(push), COLOURS["bots"])
        table.add_row(each.trait, f"{each.log_odds:+.2f}", *bars)
    return table


def _comparison(comparison: Comparison) -> Table:
    table = Table(comparison.scale.title, "This account", box=None, pad_edge=False)
    columns = [(comparison.shares, "")]
    for reference in comparison.references:
        table.add_column(reference.name)
        columns.append((reference.shares, COLOURS.get(reference.key, "")))
    # Four columns of bars must fit a terminal of 80 characters too.
    fullest = comparison.highest * max(1, len(columns) - 2)
    for index, label in enumerate(comparison.scale.labels):
        cells = (
            Text(f"{shares[index]:4.0%} {_bar(shares[index] / fullest)}", colour)
            for shares, colour in columns
        )
        table.add_row(label, *cells)
    return table


def _bar(share: float) -> str:
    return ("#" if output.options.ascii_only else "█") * round(share * BAR_WIDTH)
