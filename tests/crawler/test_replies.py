"""Cutting a reply into the answers of its calls, however its JSON is written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.json import decode

from friendprint.crawler.vk.calls import Call
from friendprint.crawler.vk.client import NOT_VK, read_reply
from friendprint.crawler.vk.errors import Failure
from friendprint.crawler.vk.replies import User

CLOSED = {"method": "friends.get", "error_code": 30, "error_msg": "This profile is private"}
ANSWER = st.sampled_from([False, 0, None, "false", [False], {"items": [1, 2]}]) | st.text()


def calls(count):
    return [Call("friends.get", {}, bool, answer=None) for _ in range(count)]


@given(st.lists(ANSWER, min_size=2, max_size=5), st.sampled_from([None, 0, 2]), st.booleans())
def test_only_false_is_a_failed_call_and_the_others_keep_their_answers(answers, indent, ensure_ascii):
    reply = {"execute_errors": [CLOSED for each in answers if each is False], "response": answers}
    body = json.dumps(reply, indent=indent, ensure_ascii=ensure_ascii).encode()
    results = read_reply(body, calls(len(answers)), "secret")
    read = [f"error {each.code}" if isinstance(each, Failure) else decode(each) for each in results]
    assert read == ["error 30" if each is False else each for each in answers]


@pytest.mark.parametrize("count", [1, 2])
def test_a_reply_with_neither_answer_nor_error_is_not_vks(count):
    assert read_reply(b'{"status": "ok"}', calls(count), "secret") is NOT_VK


def test_a_broken_byte_in_a_name_costs_no_profile():
    body = b'{"response": [{"id": 5, "first_name": "\xd0", "followers_count": 3}]}'
    [answer] = read_reply(body, calls(1), "secret")
    assert decode(answer, type=list[User]) == [User(id=5, followers_count=3)]
