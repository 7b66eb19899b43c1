"""Says what kind a token is and which jobs it can do, in a form that may be sent to anyone."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from friendprint.crawler.engine.caller import Caller
from friendprint.crawler.engine.preflight import Outcome, Trial, can_do, jobs, probe
from friendprint.crawler.errors import Blocked
from friendprint.crawler.pool.availability import ANY, HOW_TO_ASK, Cause, Pool, describe
from friendprint.crawler.pool.tokens import Token, with_numbering
from friendprint.crawler.vk.calls import EXECUTE
from friendprint.crawler.vk.errors import NOT_FOR_COMMUNITY_TOKENS
from friendprint.options import PROFILE, USUAL
from friendprint.words import N_, _, sentence

HEADINGS = {True: N_("It can:"), False: N_("It cannot:"), None: N_("VK did not say whether it can:")}
TASKS = {
    PROFILE: N_("judge an account by its own profile"),
    USUAL: N_("judge an account by its friend list, which is the usual scan"),
    "sample": N_("look closely at some of an account's friends (--depth sample)"),
    "full": N_("look closely at all of an account's friends (--depth full)"),
    "likers": N_("list who liked a post"),
    "commenters": N_("list who commented on a post"),
    "followers": N_("list a person's followers"),
    "members": N_("list a community's members"),
    "names": N_("find a page by its short name"),
    "with_posts": N_("read an account's posts (--with-posts)"),
}

OUR_BUDGET = N_("not tried in full, since our own monthly budget (FRIENDPRINT_MONTHLY_CALLS) is spent")
KINDS = {
    "user": N_("user token"),
    "service": N_("service token"),
    "community": N_("community token"),
    "unknown": N_("unknown token"),
}


@dataclass(frozen=True)
class Check:
    """One finding of `doctor`. Only `private` may hold a label, a host, a path or VK's own words."""

    name: str
    ok: bool
    text: str
    details: Mapping[str, object] = field(default_factory=dict)
    private: str | None = None  # the terminal's line, in place of the name and the text

    def line(self) -> str:
        marks = _("PROBLEM"), _("ok")
        return marks[self.ok].ljust(max(map(len, marks)) + 1) + (
            self.private or f"{_(self.name)}: {self.text}"
        )

    def shareable(self) -> dict[str, object]:
        return {"name": self.name, "ok": self.ok, "text": self.text, **self.details}


def failed(name: str, text: str, cause: object) -> Check:
    shared = _("{problem}; doctor without --json says why", problem=text)
    return Check(name, False, shared, private=f"{_(name)}: {text}: {cause}")


async def check_token(vk: Caller, token: Token, name: str) -> Check:
    """Find what a token can do. `name` stands in for its label. One that a crawler holds waits for a turn."""
    pool = vk.dispatcher.pool
    trials = await probe(vk, token)
    able = {key: can_do(job, trials) for key, job in jobs().items()}
    kind, stop = kind_of(pool, token, trials), pool.pause_on(token, ANY, time.time())

    def text(*, private: bool) -> str:
        label = token.label if private else name
        if stop:
            return describe(stop.cause, stop.method, label, stop.reason if private else "")
        parts = [*_summary(_(KINDS[kind]), able), *_reasons(trials, label, pool.halt if private else None)]
        if able[PROFILE] and able[USUAL] is False:
            parts.append(_("a scan with no --depth uses {depth}, for a weaker result", depth=PROFILE))
        if kind == "user" and token.is_service:
            parts.append(_("write it without service:, which only a service key needs"))
        return "; ".join(dict.fromkeys(parts))

    details = {
        "kind": kind,
        "stopped": stop.cause if stop else None,
        "jobs": able,
        "methods": {
            ability: {"outcome": trial.outcome, "error_code": trial.code or None}
            for ability, trial in trials.items()
        },
    }
    return Check(
        name,
        bool(able[USUAL]),
        text(private=False),
        details,
        with_numbering(f"{token.label}: {text(private=True)}", [token.label]),
    )


def kind_of(pool: Pool, token: Token, trials: Mapping[str, Trial]) -> str:
    causes = {trial.pause.cause for trial in trials.values() if trial.pause}
    owner = pool.owners.get(token.fingerprint)
    if Cause.COMMUNITY_TOKEN in causes or trials["wall.get"].code == NOT_FOR_COMMUNITY_TOKENS:
        return "community"
    if Cause.WRONG_KIND in causes or owner == token.fingerprint:
        return "service"
    return "user" if owner else "unknown"


def tasks_by_answer(trials: Mapping[str, Trial]) -> dict[str, list[str]]:
    """Sort the tasks under the headings for what the token can and cannot do."""
    found: dict[bool | None, list[str]] = {answer: [] for answer in HEADINGS}
    for key, job in jobs().items():
        found[can_do(job, trials)].append(_(TASKS.get(key, job.about)))
    return {_(HEADINGS[answer]): tasks for answer, tasks in found.items() if tasks}


def advice(trials: Mapping[str, Trial]) -> list[str]:
    outcomes = {trial.outcome for ability, trial in trials.items() if ability != EXECUTE}
    notes = []
    if can_do(jobs()[USUAL], trials) is False:
        notes.append(_("Without friend lists, a scan judges profiles alone, which is much weaker."))
    if Outcome.REFUSED in outcomes:
        notes.append(sentence(_(HOW_TO_ASK)))
        notes.append(
            _("A user token gets a new right only by a new sign-in that asks for it (login --scope).")
        )
    if Outcome.NOT_FOR_SERVICE_KEYS in outcomes:
        notes.append(_("A close look at friends needs a sign-in through VK ID, not a service key."))
    return notes


def _summary(kind: str, able: Mapping[str, bool | None]) -> Iterator[str]:
    def those(answer: bool | None) -> str:
        return ", ".join(_(job.about) for key, job in jobs().items() if able[key] is answer)

    if those(True):
        yield _("{kind}, supports {jobs}", kind=kind, jobs=those(True))
    else:
        yield kind if those(None) else _("{kind}, supports no job", kind=kind)
    if those(False) and (those(True) or those(None)):
        yield _("cannot do {jobs}", jobs=those(False))
    if those(None):
        yield _("not known now: {jobs}", jobs=those(None))


def _reasons(trials: Mapping[str, Trial], label: str, halt: Blocked | None) -> Iterator[str]:
    for ability, trial in trials.items():
        if trial.pause:
            yield describe(trial.pause.cause, trial.pause.method, label)
        elif trial.outcome is Outcome.BUDGET_SPENT:
            yield _(OUR_BUDGET)
        elif trial.code and trial.outcome is Outcome.NO_ANSWER:
            yield _("VK keeps failing on {method} (error {code})", method=ability, code=trial.code)
        elif trial.outcome is Outcome.NO_ANSWER:
            yield str(halt or _("VK gives no usable answer"))
    if any(trial.outcome is Outcome.REFUSED for ability, trial in trials.items() if ability != EXECUTE):
        yield _(HOW_TO_ASK)
