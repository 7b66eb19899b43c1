"""What a token can do, in the words of the analyst's tasks."""

from collections.abc import Mapping

from friendprint.crawler.pool.pauses import HOW_TO_ASK
from friendprint.crawler.probing import Outcome, Trial, can_do, jobs
from friendprint.crawler.vk.calls import EXECUTE
from friendprint.depths import PROFILE, USUAL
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


def tasks_by_answer(trials: Mapping[str, Trial]) -> dict[str, list[str]]:
    """Under each heading that has any."""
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
