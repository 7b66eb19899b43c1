"""Two crawlers and two workers under seeded faults. The test runs it short and the benchmark long."""

import random
import signal
import time
from dataclasses import dataclass, field

from redis import Redis

from friendprint.app.results.rows import current_rows
from friendprint.app.results.status import get_batch
from friendprint.errors import StoreUnavailable
from friendprint.sandbox import Faults, Rules, Sandbox, made_up
from tests.fleet import Fleet
from tests.harness import User, check_counts, fast_rules, program_after
from tests.sending_times import most_in_a_second
from tests.servers import PostgreSQL, Valkey, wait_until

FAULTS = [
    "kill crawl",
    "kill worker",
    "freeze crawl",
    "freeze worker",
    "wipe Redis",
    "restart PostgreSQL",
    "revoke",
]
FROZEN_SECONDS = 14  # past the lease
MEMBERS_CAP = 3
RECOVERY_SECONDS = 60


@dataclass
class Findings:
    recoveries: list = field(default_factory=list)  # each fault, and the seconds until scores came again
    scores: dict = field(default_factory=dict)
    clean_scores: dict = field(default_factory=dict)
    refusals: dict = field(default_factory=dict)
    requests: int = 0
    most_requests_a_second: int = 0  # with one token
    log: str = ""


class Chaos:
    def __init__(self, service, vk, postgresql, valkey, dice):
        self.service, self.vk, self.postgresql, self.valkey, self.dice = service, vk, postgresql, valkey, dice
        self.departures = service.user.folder / "departures"
        self.running = {kind: [self.start(kind), self.start(kind)] for kind in ("crawl", "worker")}
        self.frozen = []
        self.revocable = ["dora"]

    def start(self, kind):
        code = f"from tests.sending_times import note_departures; note_departures({str(self.departures)!r})"
        return self.service.start(kind, program=program_after(code))

    def strike(self, fault):
        action, _, kind = fault.partition(" ")
        if action in ("kill", "freeze"):
            index = self.dice.randrange(2)
            process = self.running[kind][index]
            process.send_signal(signal.SIGKILL if action == "kill" else signal.SIGSTOP)
            if action == "kill":
                self.running[kind][index] = self.start(kind)
            else:
                self.frozen.append((time.monotonic() + FROZEN_SECONDS, process))
        elif action == "wipe":
            with Redis.from_url(self.valkey.url) as redis:
                redis.flushall()
        elif action == "restart":
            self.postgresql.stop()
            time.sleep(3)
            self.postgresql.start()
        elif self.revocable:
            self.vk.faults.revoke(self.revocable.pop())

    def finished(self, batches):
        """How many accounts have been scored so far. Thaws what is due."""
        for due, process in self.frozen:
            if due < time.monotonic():
                process.send_signal(signal.SIGCONT)
        self.frozen = [(due, process) for due, process in self.frozen if due >= time.monotonic()]
        try:
            return sum(self.service.read(get_batch, batch).done for batch in batches)
        except StoreUnavailable:
            return 0


def scores_in(database):
    return {row.account_id: row._replace(crawled_at=None) for row in current_rows(database)}


def run_chaos(folder, *, seed, rounds, accounts_a_fault):
    dice, findings = random.Random(seed), Findings()
    faults = [fault for _ in range(rounds) for fault in dice.sample(FAULTS, len(FAULTS))]
    population = made_up(seed, likers=accounts_a_fault * len(faults))
    seeds = list(population.seeds)
    probe = seeds.pop()  # submitted after each fault, so that there is always work to go on with
    limits = {
        "monthly_calls": 4 * len(seeds) + 6_000,
        "daily_caps": {"groups.getMembers": MEMBERS_CAP},
    }
    settings = limits | {"tokens": "anna,boris,vera,dora", "user_requests_per_second": None}

    with (
        PostgreSQL() as postgresql,
        Valkey() as valkey,
        Sandbox(
            population, rules=Rules(**limits), faults=Faults(latency=0.1, fail_rate=0.1, seed=seed)
        ) as vk,
        Fleet(User(folder, vk.url, postgresql.new_database(), redis_url=valkey.url, **settings)) as service,
    ):
        chaos = Chaos(service, vk, postgresql, valkey, dice)
        capped = service.submit(["club2"])  # never gets listed, so each new crawler meets a cap that is spent
        batches = [service.submit([123, 456], depth="sample")]
        for number, fault in enumerate(faults):
            # Each fault meets a batch in mid-crawl, and that batch must then be finished.
            batches.append(service.submit(seeds[number :: len(faults)]))
            service.wait_for(batches[-1], lambda status: status.calls)
            time.sleep(dice.uniform(0, 1.5))
            chaos.strike(fault)
            struck, before = time.monotonic(), chaos.finished(batches)
            batches.append(service.submit([probe]))
            wait_until(lambda before=before: chaos.finished(batches) > before, RECOVERY_SECONDS)
            findings.recoveries.append((fault, time.monotonic() - struck))
        wait_until(lambda: chaos.finished(batches) and not chaos.frozen)
        for batch in batches:
            service.wait_for(batch, seconds=300)
        service.wait_for(capped, lambda status: "cap is reached" in (status.waiting_for or ""))
        # Closed accounts have gained lists that name them since their own batches ended.
        assert service.user.run("rescore").returncode == 0
        check_counts(service.database)
        findings.scores, findings.log = scores_in(service.database), service.log_text()
        findings.refusals, findings.requests = vk.stats.refusals, vk.stats.requests
        findings.most_requests_a_second = most_in_a_second(chaos.departures)

    with Sandbox(population, rules=fast_rules()) as vk:
        user = User(folder, vk.url, f"sqlite:///{folder}/clean.db", monthly_calls=10**8)
        user.scan([123, 456], depth="sample")
        user.scan([*seeds, probe])
        with user.database() as database:
            findings.clean_scores = scores_in(database)
    return findings
