"""What a night is compared with, when a wave ends, and how long its alert is tried."""

import time
from itertools import count, islice

import pytest

from friendprint.sandbox import Change, Changing, handwritten
from friendprint.scorer.shares import Measured, is_wave, usual_of
from friendprint.store.batches import watches
from tests.app.audits.known_shares import use_known_shares

WEEK = 7 * 86_400
WAVE, CALM, TOO_FEW, NOBODY = (20, 0.9), (20, 0.0), (1, 0.0), (0, 0.0)  # newcomers, and their share of bots


@pytest.fixture
def club(nights, monkeypatch):
    """Watches a community that gets these newcomers on day 1, day 2 and so on."""

    def start(*days):
        ids, changes, chances = count(2), [], {}
        for newcomers, share in days:
            changes.append(Change(came=list(islice(ids, newcomers))))
            chances |= dict.fromkeys(changes[-1].came, share)
        use_known_shares(monkeypatch, chances)
        watching = nights(handwritten({}, members={1: Changing([1], changes)}, newest_id=1_000))
        watching.add("club1")
        return watching

    return start


def test_the_usual_share_weighs_each_night_by_its_accounts_and_is_never_surer_than_300():
    assert usual_of([]) == (0.05, 100)
    # (5 + 20 + 0) bots in (100 + 50 + 100) accounts, and then 100 more in 250 more.
    assert usual_of([Measured(0.4, 50), Measured(0, 100)]) == pytest.approx((0.1, 250))
    assert usual_of([Measured(0.4, 300), Measured(0, 100)]) == pytest.approx((0.25, 300))


@pytest.mark.parametrize(
    ("accounts", "usual", "line"),
    [
        (50, Measured(0.2, 200), 0.6215),  # 0.2 + 3.5 * sqrt((0.1 + 3 * 0.2 * 0.8) * (1/50 + 1/200))
        (20, Measured(0.0, 100), 0.2711),  # 3.5 * sqrt(0.1 * (1/20 + 1/100))
        (5_000, Measured(0.05, 300), 0.25),  # chance explains 0.10, but a wave is a rise of 0.2 at least
    ],
)
def test_a_wave_begins_above_the_line(accounts, usual, line):
    assert not is_wave(Measured(line - 0.0002, accounts), usual)
    assert is_wave(Measured(line + 0.0002, accounts), usual)


def test_a_night_is_compared_with_the_calm_nights_before_it(club):
    watching = club((20, 0.2), (40, 0.125), WAVE, NOBODY, TOO_FEW, CALM)
    for _ in range(6):
        watching.next()
    assert [(each.judged, each.usual_share, each.wave) for each in watching.page.history[5::-1]] == [
        (20, 0.05, False),  # a new page starts with 5 bots in 100
        (40, 0.075, False),  # (5 + 4) / 120
        (20, 0.0875, True),  # (5 + 4 + 5) / 160
        (None, None, False),
        (None, None, None),
        (21, 0.0875, False),  # none of the last three nights counts
    ]
    [alert] = watching.alerts
    assert (alert.newcomers, alert.bot_share, alert.usual_share) == (20, 0.9, 0.0875)


def test_the_usual_share_is_that_of_the_pages_own_last_30_calm_nights_with_a_share(club):
    watching = club(CALM)
    with watching.database.write() as connection:
        watches.add(connection, "club2", "club2", 50)
        own, other = watches.find(connection)
        history = [(own, 0.5), (own, 0.25), *[(own, 0.0), (own, None)] * 29, (other, 0.5)]
        for watch, share in history:
            check = watches.open_check(connection, watch.id, None, 0)
            judged = None if share is None else 20
            watches.change_check(connection, check, finished_at=1, wave=False, bot_share=share, judged=judged)
    watching.next()
    [check] = watching.read(lambda connection: watches.checks(connection, watch_id=own.id, limit=1))
    assert check.usual_share == 0.0143  # (5 + 0.25 * 20) / (100 + 30 * 20)


@pytest.mark.parametrize(
    ("days", "alerts"),
    [
        ([WAVE, CALM, CALM, WAVE, WAVE], [1, 1, 1, 2, 2]),
        ([WAVE, NOBODY, NOBODY, WAVE], [1, 1, 1, 2]),
        ([WAVE, NOBODY, WAVE, NOBODY, WAVE], [1, 1, 1, 1, 1]),
        ([WAVE, TOO_FEW, TOO_FEW, WAVE], [1, 1, 1, 1]),
    ],
)
def test_a_wave_ends_after_two_calm_checks_in_a_row(club, days, alerts):
    watching, raised = club(*days), []
    for _ in days:
        watching.next()
        raised.append(len(watching.alerts))
    assert (raised, watching.page.history[0].wave) == (alerts, True)


def test_a_wave_ends_a_week_after_its_last_night_if_nothing_was_seen_since(club):
    gaps = 1, 6, 6, 7
    watching, raised = club(*(day for gap in gaps for day in [*[NOBODY] * (gap - 1), WAVE])), []
    for gap in gaps:
        watching.next(days=gap)
        raised.append((watching.page.history[0].wave, len(watching.alerts)))
    assert raised == [(True, 1), (True, 1), (True, 1), (True, 2)]


@pytest.mark.parametrize(
    ("age", "statuses", "tries", "delivered"),
    [
        (WEEK - 600, [500, 404, 200], 3, True),
        (WEEK + 600, [500], 1, False),
        (WEEK + 600, [200], 1, True),
    ],
)
def test_an_alert_that_fails_is_given_up_after_a_week(
    club, receiver, caplog, age, statuses, tries, delivered
):
    watching = club(WAVE)
    watching.next()
    with watching.database.write() as connection:
        [check] = watches.checks(connection, wave=True)
        watches.change_check(connection, check.id, finished_at=time.time() - age)
    receiver.statuses += statuses
    for _ in range(tries + 1):
        watching.user.call("watch", "run", webhook_url=receiver.url)

    [check] = [each for each in watching.page.history if each.wave]
    assert (len(receiver.posts), check.delivered_at is not None) == (tries, delivered)
    assert caplog.messages.count("an alert is given up") == (not delivered)
    assert len(watching.alerts) == 1  # it is still shown


def test_a_webhook_that_hangs_up_has_not_got_the_alert(club, receiver, monkeypatch, caplog):
    watching = club(WAVE)
    watching.next()
    with monkeypatch.context() as patched:
        patched.setattr(receiver.RequestHandlerClass, "send_response", lambda *_: None)
        patched.setattr(receiver.RequestHandlerClass, "end_headers", lambda _: None)
        watching.user.call("watch", "run", webhook_url=receiver.url)
    assert [each.error for each in caplog.records if each.message == "an alert was not delivered"] == [
        "FRIENDPRINT_WEBHOOK_URL did not answer (ServerDisconnectedError)"
    ]
    watching.user.call("watch", "run", webhook_url=receiver.url)
    assert len(receiver.posts) == 2
