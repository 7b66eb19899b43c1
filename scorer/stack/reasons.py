"""Says in words which signals moved an account's score."""

import math
from collections.abc import Sequence

from friendprint.scorer.stack.signal import Signal, Source

MOST_QUOTED = 3
NOTABLE_PUSH = 0.1  # in log-odds
MOST_ODDS = 1_000


def reason(signals: Sequence[Signal], counts: Sequence[int], pushes: Sequence[float], fewest: int) -> str:
    if not any(counts):
        return f"no {' or '.join(dict.fromkeys(f'{signal.source.noun}s' for signal in signals))}"
    sentences = []
    if max(counts) < fewest:
        sentences.append(
            f"only {_counted(signals[counts.index(max(counts))].source, max(counts))}, too few to judge"
        )
    strongest = sorted(zip(signals, counts, pushes, strict=True), key=lambda each: -abs(each[2]))
    for signal, count, push in strongest[:MOST_QUOTED]:
        if abs(push) >= NOTABLE_PUSH:
            odds = math.exp(min(abs(push), math.log(MOST_ODDS)))
            sentences.append(
                f"{signal.about} of its {_counted(signal.source, count)} makes "
                f"{'a bot' if push > 0 else 'a human'} {odds:,.{int(odds < 10)}f} times as likely"
            )
    first, *later = sentences or ["nothing points clearly either way"]
    return ". ".join([first, *(sentence[0].upper() + sentence[1:] for sentence in later)])


def _counted(source: Source, count: int) -> str:
    return f"{count:,} {source.noun}{'s' * (count != 1)}"
