"""A night that was not judged is not calm."""

import pytest

from friendprint.crawler.engine.work_loop import WorkLoop
from friendprint.crawler.errors import LeaseLost
from friendprint.errors import UserError
from friendprint.sandbox import Account, Change, Changing, Page, State, handwritten, with_pages
from friendprint.store.batches import batches
from tests.app.audits.pages import two_pages
from tests.harness import fast_rules
from tests.web.site import served, text_of


@pytest.fixture
def wave(nights, monkeypatch):
    """25 bots come on the first day, and one human on the second."""
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.back_off", lambda setbacks: 0.005)
    town = two_pages()
    changes = [Change(came=sorted(town.bots)[:25]), Change(came=[2])]
    watching = nights(with_pages(town, {-11: Page(audience=Changing([1], changes))}))
    watching.add("club11")
    return watching


def test_a_night_waits_while_friend_lists_fail_and_then_finds_its_wave(wave):
    wave.vk.faults.fail("friends.get", 10)
    assert wave.next() < 90
    assert (len(wave.page.history), wave.alerts) == (1, [])
    assert "VK keeps failing on every friends.get call" in wave.page.state

    wave.vk.faults.clear()
    wave.user.call("watch", "run")
    night = wave.page.history[0]
    assert (night.judged, night.wave, len(wave.alerts)) == (25, True, 1)
    assert wave.read(batches.matching)[0].depth == "quick"


def test_a_night_whose_calls_were_lost_is_not_calm_and_its_newcomers_are_judged_again(wave, monkeypatch):
    monkeypatch.setattr("friendprint.crawler.pool.outcomes.RATIONED_TRIES", 10**6)
    wave.vk.faults.fail("friends.get", 10)
    wave.user.call("watch", "add", "club11", "--calls", 70)
    wave.next()
    night = wave.page.history[0]
    assert (night.came, night.wave, night.problem) == (25, None, "the limit of calls was reached")
    assert "could not all be judged" in night.in_words

    wave.vk.faults.clear()
    wave.next()
    night = wave.page.history[0]
    assert (night.came, night.judged, night.wave, len(wave.alerts)) == (25, 25, True, 1)
    wave.next()
    assert wave.page.history[0].came == 1


def test_a_check_goes_on_after_a_lost_lease(wave, monkeypatch):
    run_batch, losses = WorkLoop.run_batch, [LeaseLost()]

    async def stalling(self, *arguments):
        if losses:
            raise losses.pop()
        return await run_batch(self, *arguments)

    monkeypatch.setattr(WorkLoop, "run_batch", stalling)
    wave.next()
    assert (losses, wave.page.history[0].wave) == ([], True)


def test_a_nameless_community_is_not_watched(nights):
    watching = nights(two_pages(), rules=fast_rules(nameless_communities=True))
    with pytest.raises(UserError, match="cannot be watched: not found"):
        watching.add("club987654")


def test_newcomers_who_are_only_young_are_neither_a_wave_nor_calm_and_show_no_share(nights):
    young = {600_000_000 + 2_500_000 * at: Account(state=State.CLOSED) for at in range(100)}
    pages = {-11: Page(audience=Changing([1], [Change(came=list(young))])), -12: Page(audience=list(young))}
    watching = nights(with_pages(handwritten(young), pages), newest_id=900_000_000)
    watching.add("club11", 400)
    watching.next()
    night = watching.page.history[0]
    assert (night.judged, night.bot_share, night.wave, night.problem) == (100, None, None, None)
    assert "young people" in night.in_words

    [page] = watching.user.audit(["club12"]).pages
    assert (page.conclusion, page.real_audience) == ("unclear", None)
    with served(watching.user) as site:
        assert '<p class="big muted">Unknown' in site.page(f"/batches/{page.batch}")
        assert '<p class="big muted">Unknown' in site.page(f"/api/batches/{page.batch}/export?format=html")
        assert "%" not in text_of(site.page(f"/audits/{page.batch}"))
