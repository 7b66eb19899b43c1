import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendprint.crawler.audiences.likers import ITEM_TYPES, Item
from friendprint.crawler.audiences.members import Community
from friendprint.crawler.seeds import AccountId, ScreenName, parse_seed

POST = Item("post", -123, 456)
PASTED = {
    AccountId(123): [
        "123",
        " 123\n",
        "ID123",
        "@id123",
        "[id123|Иван Петров]",
        "@id123 (Иван)",
        "vk.com/id123",
    ],
    AccountId(2**63 - 1): [str(2**63 - 1)],
    ScreenName("anna.k_1"): ["Anna.K_1", "@anna.k_1", "*anna.k_1", "https://vk.me/anna.k_1?from=search#top"],
    ScreenName("idea"): ["idea"],
    ScreenName("club27fans"): ["vk.com/club27fans"],
    ScreenName("mail.ru"): ["vk.com/mail.ru", "@mail.ru"],
    Community(123): ["-123", "club123", "public123", "event123", "[club123|Клуб]", "m.vk.com/public123/"],
    POST: [
        "wall-123_456",
        "<https://vk.ru/wall-123_456?utm_source=a>",
        "vk.com/feed?w=wall-123_456",
        "vk.com/id1?from=x&w=wall-123_456%2Fall",
        "vk.com/wall-1_1?w=wall-123_456",
    ],
    Item("photo", 123, 456): ["photo123_456", "vk.com/anna?w=wall1_1&z=photo123_456%2Falbum123_0"],
    Item("video", -123, 456): ["video-123_456", "vk.com/clip-123_456", "https://vkvideo.ru/video-123_456"],
    Item("comment", -123, 789): ["vk.com/wall-123_456?reply=789"],
}
NOT_SEEDS = [
    *("", " ", "0", "id0", "-0", "1.5", "1.23E+08", "1e5", "１２３", "Иван", "two words", "a@b.ru", "NaN"),
    *(str(2**63), f"club{2**63}", f"wall1_{2**63}", "9" * 5_000, "x" * 33, "wall-123", "topic-1_2"),
    *(
        "vk.com",
        "https://vk.com/",
        "vk.com/feed",
        "vk.com/im?sel=1",
        "vk.com/albums1",
        "vk.com/away.php?to=x",
    ),
    *(
        "example.com",
        "https://ok.ru/id1",
        "notvk.com/id1",
        "vk.com.example.com/id1",
        "vk.com@example.com/id1",
    ),
]

ids = st.integers(1, 2**63 - 1)
seeds = st.one_of(
    st.builds(AccountId, ids),
    st.builds(Community, ids),
    st.builds(ScreenName, st.from_regex(r"x[a-z0-9_.]{0,30}[a-z0-9]", fullmatch=True)),
    st.builds(Item, st.sampled_from(list(ITEM_TYPES.values())), ids | ids.map(int.__neg__), ids),
)


@pytest.mark.parametrize("seed", PASTED, ids=str)
def test_what_people_paste(seed):
    assert {text: parse_seed(text) for text in PASTED[seed]} == dict.fromkeys(PASTED[seed], seed)


def test_what_is_no_seed():
    assert [text for text in NOT_SEEDS if parse_seed(text)] == []


@given(
    seeds,
    st.sampled_from(["", "http://", "HTTPS://"]),
    st.sampled_from(["vk.com", "www.vk.ru", "m.vk.com", "vk.me", "vkontakte.ru"]),
    st.sampled_from(["", "/", "?utm_source=x&from=feed", "/?ref=1#a"]),
)
def test_a_seed_survives_its_own_text_and_any_link(seed, scheme, host, tail):
    assert parse_seed(str(seed)) == seed
    assert parse_seed(f"{scheme}{host}/{str(seed).removeprefix('@')}{tail}") == seed


@given(
    st.lists(st.sampled_from(["vk.com/", "id", "wall", "?w=", "%", "[", "|", "]", "@", *"-_.1a"]) | st.text())
)
def test_any_text_is_none_or_a_seed_that_round_trips(pieces):
    seed = parse_seed("".join(pieces))
    assert seed is None or parse_seed(str(seed)) == seed
