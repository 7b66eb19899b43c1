"""One account's evidence, for the terminal."""

from rich.table import Table
from rich.text import Text

from friendprint import words
from friendprint.app.evidence.account import AccountEvidence, PastScore
from friendprint.app.evidence.comparisons import Comparison
from friendprint.app.evidence.contributions import Contribution
from friendprint.app.results.rows import LABELS
from friendprint.cli.terminal import output, printable
from friendprint.files.result_row import ResultRow
from friendprint.reports.pages.rendering import probability, utc
from friendprint.words import _

BAR_WIDTH = 12
COLOURS = {"humans": "blue", "bots": "red"}


def print_evidence(evidence: AccountEvidence, *, simulated: bool) -> None:
    row = evidence.result
    name = _("id{account} (simulated)", account=row.account_id) if simulated else row.profile_url
    given = f", {evidence.name}" if evidence.name else ""
    output.print(f"{name}{given}: {_verdict(row)}", style="bold")
    if row.label:
        output.print(words.sentence(_(LABELS[row.label])), style="bold")
    output.print(words.sentence(printable(row.reason)))
    if evidence.scored_by and (row.friends or evidence.scored_by == "profile"):
        output.print(evidence.how_scored)
    output.print(_origin(evidence.batch, row) + ".")
    if evidence.note:
        output.print(evidence.note)
    tables = [_contributions(evidence.contributions, row)] if evidence.contributions else []
    for table in [*tables, *map(_comparison, evidence.comparisons)]:
        output.print("", table, sep="", soft_wrap=False)
    if evidence.score_history:
        scores = (
            "  "
            + _(
                "{time}, depth {depth}, {model}: {verdict}",
                time=utc(past.scored_at),
                depth=past.depth,
                model=past.model,
                verdict=_verdict(past),
            )
            for past in evidence.score_history
        )
        output.print("", _("Score history"), *scores, sep="\n")
    if evidence.history:
        lines = (
            f"  {_origin(each.batch, each.result)}: {_verdict(each.result)}" for each in evidence.history
        )
        output.print("", _("Other results"), *lines, sep="\n")
    if row.probability is not None:
        output.print("", _("A score is evidence for a person to review, not grounds for a ban."), sep="\n")


def _verdict(row: ResultRow | PastScore) -> str:
    return (
        _(row.verdict)
        if row.probability is None
        else _(
            "{verdict}, probability {probability}",
            verdict=_(row.verdict),
            probability=probability(row.probability),
        )
    )


def _origin(batch: int, row: ResultRow) -> str:
    if row.crawled_at:
        date = words.figure(row.crawled_at, words.DAY)
        return _("Batch {batch}, depth {depth}, crawled {date}", batch=batch, depth=row.depth, date=date)
    return _("Batch {batch}, depth {depth}", batch=batch, depth=row.depth)


def _contributions(contributions: list[Contribution], row: ResultRow) -> Table:
    table = Table(_("What moved the score"), _("log-odds"), box=None, pad_edge=False)
    table.add_column(_("toward human"), justify="right")
    table.add_column(_("toward bot"))
    strongest = max(1.0, abs(contributions[0].log_odds))
    for each in contributions:
        push = each.log_odds / strongest
        bars = Text(_bar(-push), COLOURS["humans"]), Text(_bar(push), COLOURS["bots"])
        table.add_row(each.trait, words.figure(each.log_odds, "+.2f"), *bars)
    total = _("From even odds to probability {probability}", probability=probability(row.probability or 0))
    table.add_row(total, words.figure(sum(each.log_odds for each in contributions), "+.2f"), style="bold")
    return table


def _comparison(comparison: Comparison) -> Table:
    table = Table(comparison.scale.title, _("This account"), box=None, pad_edge=False)
    columns = [(comparison.shares, "")]
    for reference in comparison.references:
        table.add_column(reference.name)
        columns.append((reference.shares, COLOURS.get(reference.key, "")))
    # Four columns of bars must fit a terminal of 80 characters too.
    fullest = comparison.highest * max(1, len(columns) - 2)
    for index, label in enumerate(comparison.scale.labels):
        cells = (
            Text(f"{words.figure(shares[index], '4.0%')} {_bar(shares[index] / fullest)}", colour)
            for shares, colour in columns
        )
        table.add_row(label, *cells)
    return table


def _bar(share: float) -> str:
    return ("#" if output.options.ascii_only else "█") * round(share * BAR_WIDTH)
