import json

import numpy as np
import pytest

from friendprint.app.evidence.account import LIST_CHANGED, find_account, read_evidence
from friendprint.errors import UserError
from friendprint.sandbox import Account, State, handwritten, made_up
from friendprint.store.accounts import friend_lists
from tests.harness import crowd


def test_explain_shows_the_stored_evidence_without_calling_vk(world):
    vk, user = world(made_up())
    (row,) = user.scan(["https://vk.com/A.Bot"]).rows
    requests = vk.stats.requests

    text = user.run("explain", f"vk.com/id{row.account_id}").stdout
    found = json.loads(user.run("explain", "@a.bot", "--json").stdout)

    assert vk.stats.requests == requests
    assert f"{row.verdict}, probability {row.probability:.2f}" in text
    for part in (row.reason[1:], "What moved the score", "Typical humans", "Typical bots", "Benford's law"):
        assert part in text
    assert row.model in text.partition("Score history")[2]
    assert [past["probability"] for past in found["score_history"]] == [row.probability]
    assert (found["account_id"], found["probability"]) == (row.account_id, row.probability)
    assert sum(each["log_odds"] for each in found["contributions"]) > 0
    ages = found["comparisons"]["id_age"]
    assert np.average(range(20), weights=ages["account"]) > np.average(range(20), weights=ages["humans"])


def test_a_name_finds_only_the_account_that_it_was_given_for(world, database_url):
    town = {1: Account(name="anna_k"), 2: Account(name="anna"), 3: Account()}
    _, user = world(handwritten(town, members={7: [3]}, community_names={"chess": 7}))
    user.scan(["vk.com/Anna_K", "@anna", "chess"])

    with user.database() as database, database.read() as connection:
        assert [find_account(connection, name) for name in ("anna_k", "ANNA", "id3")] == [1, 2, 3]
        for text, message in (("chess", "No account was scanned as @chess"), ("wall1_1", "not an account")):
            with pytest.raises(UserError, match=message):
                find_account(connection, text)
        with pytest.raises(UserError, match="has not been scanned"):
            read_evidence(connection, 2**63 - 1)


def test_the_latest_result_comes_first_and_a_replaced_list_is_not_passed_off(world, database_url):
    _, user = world(crowd(1) | {2: Account(state=State.BANNED)})
    user.scan([1, 2])
    user.scan([1], depth="sample")

    with user.database() as database, database.write() as connection:
        evidence, banned = read_evidence(connection, 1), read_evidence(connection, 2)
        friend_lists.save(connection, {1: friend_lists.StoredList([900], None, 0)})
        changed = read_evidence(connection, 1)

    assert (evidence.batch, [each.batch for each in evidence.history]) == (2, [1])
    assert "friends' posts" in [each.trait for each in evidence.contributions]
    assert (banned.result.reason, banned.scored_by, banned.comparisons) == ("banned", None, [])
    assert (changed.note, changed.comparisons) == (LIST_CHANGED, [])
