from tests.app.service.chaos import run_chaos
from tests.harness import crowd
from tests.servers import PostgreSQL, wait_until


def test_faults_of_every_kind_change_no_score_and_break_no_limit(tmp_path):
    findings = run_chaos(tmp_path, seed=1, rounds=1, accounts_a_fault=100)
    assert findings.scores == findings.clean_scores
    assert len(findings.scores) == 702
    assert findings.refusals[29] == findings.refusals[9] == 0
    assert findings.most_requests_a_second <= 3
    assert "waiting for the database" in findings.log
    assert not any(token in findings.log for token in ("anna", "boris", "vera", "dora"))


def test_processes_wait_for_a_database_and_a_redis_that_are_down(world, valkey, fleet):
    with PostgreSQL() as postgresql:
        _, user = world(crowd(3), database_url=postgresql.new_database(), redis_url=valkey.url)
        service = fleet(user)
        batch = service.submit([1, 2, 3])
        postgresql.stop()
        valkey.stop()
        service.start("crawl")
        service.start("worker")
        wait_until(lambda: "waiting for the database" in service.log_text())
        postgresql.start()
        service.wait_for(batch, lambda status: status.crawled == 3)
        wait_until(lambda: "waiting for Redis" in service.log_text())
        valkey.start()
        assert service.wait_for(batch).scored == 3
